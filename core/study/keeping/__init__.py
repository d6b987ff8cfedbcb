"""Saving a study, and getting it back."""

"""Scoring a new file or one typed case."""

"""Handing the work on: saving, opening, scoring and exporting."""

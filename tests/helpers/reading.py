"""Short ways to read a table in a test."""

from pathlib import Path

from core.progress import Progress
from core.table.reading import Reader, ReadOptions, Source


def read(source, options=None, expected=(), **choices):
    """`source` is a path, or the text of a file."""
    source = Source(source) if isinstance(source, Path) else Source(text=source)
    return Reader(source).read(options or ReadOptions(**choices), Progress(), expected)


def shown(reading):
    """Each column's values as text, by name."""
    return {column.name: [column.spec.text(value) for value in column.values] for column in reading.table.columns}


def said(reading):
    return " ".join(note.text for note in reading.notes)

"""Cheap looks at a column, which spare most columns a pass over all their rows."""

import numpy as np

from core.arrays import Floats, Rows

SAMPLE_ROWS = 1000


def sample_of(rows: Rows, size: int = SAMPLE_ROWS) -> Rows:
    """The same few rows every time, in order."""
    if len(rows) <= size:
        return rows
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), size, replace=False))]


def filled(values: Floats) -> Floats:
    return values[values == values]


def are_whole(values: Floats) -> bool:
    return not (values > np.floor(values)).any()


def level_rows(values: Floats) -> Rows:
    """The rows of each level of a category."""
    return np.bincount(filled(values).astype(np.intp))


def count_distinct(values: Floats) -> int:
    ordered = np.sort(filled(values))
    return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(len(ordered))

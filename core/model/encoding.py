"""From a table's columns to the matrix that a tree reads."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.table.columns import Column, ColumnSpec, Kind

UNSEEN = -1.0  # The code of a level that training never saw.


def encode_column(column: Column, spec: ColumnSpec) -> Floats:
    """The column's values with levels numbered as in `spec`."""
    if spec.kind is not Kind.CATEGORY or column.spec.levels == spec.levels:
        return column.values
    code_of = {level: float(code) for code, level in enumerate(spec.levels)}
    code_of |= {typed: code_of[level] for typed, level in spec.spellings if level in code_of}
    codes = np.array([*(code_of.get(level, UNSEEN) for level in column.spec.levels), np.nan])
    return codes[np.nan_to_num(column.values, nan=-1).astype(np.intp)]


def encode(columns: Sequence[Column], specs: Sequence[ColumnSpec], row_count: int) -> Floats:
    """A (columns, rows) matrix."""
    matrix = np.empty((len(specs), row_count))
    for line, column, spec in zip(matrix, columns, specs, strict=True):
        line[:] = encode_column(column, spec)
    return matrix

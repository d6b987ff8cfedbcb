"""Cells as delimited text that no spreadsheet will split or take for a formula."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

# Each cell follows a NUL. A signed number, such as -1,200.50 or -5%, is not a formula; nor is a lone dash.
_FORMULA = re.compile(r"\0\s*(?:[=@]|[+-](?!(?:[$€£¥]?\.?\d[\d., ]*(?:[eE][+-]?\d+)?[%€]?)?(?:\0|\Z)))|\0[\t\r]")


def csv_cells(cells: Sequence[Any]) -> Sequence[str]:
    """One search of a whole column usually shows that no cell needs quotes or an apostrophe."""
    cells = cells.tolist() if isinstance(cells, np.ndarray) else cells
    try:
        joined = "\0" + "\0".join(cells)
    except TypeError:
        return csv_cells([cell if isinstance(cell, str) else as_text(cell) for cell in cells])
    if any(mark in joined for mark in "=@+-\t\r") and _FORMULA.search(joined):
        cells = ["'" + cell if _FORMULA.match("\0" + cell) else cell for cell in cells]
    if any(mark in joined for mark in ',";\r\n\t'):  # Some locales split at a semicolon.
        needs_quotes = re.compile(r'[,";\r\n\t]').search
        cells = ['"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell for cell in cells]
    return cells


def as_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0" if isinstance(cell, float) else " 00:00:00")

"""Telling codes that would pass for numbers by the way in which a whole column is spelled."""

import re

from core.arrays import Rows
from core.progress import Progress
from core.table.reading.grid import Grid
from core.table.reading.words import CHUNK, is_marker, tidy

_OCTET = r"(25[0-5]|2[0-4]\d|1?\d?\d)"
# 1E5 (programs write 1E+05), a telephone number, an IP address, a numbered choice.
_CODE = re.compile(rf"\d+E\d+|\+\d{{10,15}}|{_OCTET}(\.{_OCTET}){{3}}|\(\d\)")
_VERSION_NAME = re.compile(r"(?<![a-z])(version|ver|release|firmware)(?![a-z])|版本|バージョン|версия", re.IGNORECASE)
_VERSION = re.compile(r"\d+(\.\d+)*")
_NO_DECIMAL = re.compile(r"\d+\.(\d\d|\d+\..*)")  # Version 1.10 comes after 1.9.
_MONTH = re.compile(r"(19|20)\d\d\.([1-9]|1[0-2])")
_LATE_MONTH = re.compile(r"\d+\.1[0-2]")  # As a number, 2023.10 would be January.
FIRST_ROWS = 8  # These rule out nearly every column at once.


def code_example(grid: Grid, column: int, rows: Rows, name: str, progress: Progress) -> str | None:
    """One of the cells, if all of them are codes."""
    # What every cell must look like, and what tells at least one from a number.
    kinds = [(_VERSION, _NO_DECIMAL)] if _VERSION_NAME.search(name) else [(_CODE, _CODE), (_MONTH, _LATE_MONTH)]
    example, start, size = None, 0, FIRST_ROWS
    while start < len(rows):
        progress.check()
        cells = dict.fromkeys(tidy(grid.texts(column, rows[start : start + size])))
        words = [word for word in cells if word and not is_marker(word)]
        if not (kinds := [kind for kind in kinds if all(map(kind[0].fullmatch, words))]):
            return None
        example = example or next(filter(kinds[0][1].fullmatch, words), None)
        start, size = start + size, min(8 * size, CHUNK)
    return example

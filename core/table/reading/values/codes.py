"""Telling codes that would pass for numbers by the way in which a whole column is spelled."""

import re
from collections import Counter, defaultdict
from functools import partial

import numpy as np

from core.arrays import Floats, Rows
from core.progress import Progress
from core.table.reading.grid import Grid
from core.table.reading.words import CHUNK, in_chunks, is_marker, tidy

_OCTET = r"(25[0-5]|2[0-4]\d|1?\d?\d)"
# 1E5 (programs write 1E+05), a telephone number, an IP address, a numbered choice.
_CODE = re.compile(rf"\d+E\d+|\+\d{{10,15}}|{_OCTET}(\.{_OCTET}){{3}}|\(\d\)")
_VERSION_NAME = re.compile(r"(?<![a-z])(version|ver|release|firmware)(?![a-z])|版本|バージョン|версия", re.IGNORECASE)
_VERSION = re.compile(r"\d+(\.\d+)*")
_NO_DECIMAL = re.compile(r"\d+\.(\d\d|\d+\..*)")  # Version 1.10 comes after 1.9.
_MONTH = re.compile(r"(19|20)\d\d\.([1-9]|1[0-2])")
_LATE_MONTH = re.compile(r"\d+\.1[0-2]")  # As a number, 2023.10 would be January.
_ITEM = re.compile(r"(\d{1,3})(?:\.(0|[1-9]\d?))?")  # Item 3.10 of a list; no item is 3.05.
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


def item_example(grid: Grid, column: int, rows: Rows, values: Floats, progress: Progress) -> str | None:
    """A cell such as 3.10, if the column counts items within sections: 3.1, 3.2 and so on, past 3.9."""

    def counted(among: Rows) -> Counter[str]:
        cells = Counter(in_chunks(partial(grid.texts, column), among, progress))
        words = Counter[str]()
        for word, count in zip(tidy(list(cells)), cells.values(), strict=True):
            words[word] += count
        return Counter({word: count for word, count in words.items() if word and not is_marker(word)})

    if any(
        not 0 <= value < 1000 or value != round(value, 2) for value in values[:FIRST_ROWS].tolist() if value == value
    ):
        return None
    fractions = values - np.floor(values)
    at_a_tenth = rows[(fractions > 0.1 - 1e-9) & (fractions < 0.1 + 1e-9)]
    if not grid.may_end_in_zero(column, at_a_tenth).any():
        return None
    firsts = counted(at_a_tenth)
    # A tenth item is about as common as the first. A slip among measurements is not.
    tenths = [word for word in firsts if word.endswith(".10") and 0 < firsts[word[:-1]] <= 5 * firsts[word]]
    if not tenths:
        return None
    items = defaultdict[str, set[int]](set)
    for word in counted(rows):
        if not (item := _ITEM.fullmatch(word)):
            return None
        items[item[1]].add(int(item[2] or 0))
    long = [numbers for numbers in items.values() if max(numbers) >= 10]
    is_no_slip = sum(firsts[word] for word in tenths) > 1 or any(11 in numbers for numbers in long)
    return tenths[0] if is_no_slip and sum(map(len, long)) >= 0.7 * sum(map(max, long)) else None

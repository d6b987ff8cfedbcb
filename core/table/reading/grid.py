"""Every cell of a file or sheet, held compactly, before anything is known of its header or kinds."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints, Mask, Rows
from core.progress import Progress
from core.table.reading.words import SPACES, has_spaces, in_chunks, repeated, tidy

Text = bytes | bytearray  # UTF-8, with line feeds alone and no NUL.
Span = tuple[tuple[int, int], tuple[int, int]]  # The (row, column) of the first and the last cell.


@dataclass(frozen=True, eq=False)
class Cells:
    """Some rows of one column. A cell is a plain number, one of the distinct words, or empty."""

    numbers: Floats
    codes: Ints  # Positions in `typed`, or -1.
    typed: list[str]  # By first appearance.
    progress: Progress

    @cached_property
    def words(self) -> list[str]:
        return in_chunks(tidy, self.typed, self.progress)

    @cached_property
    def counts(self) -> Rows:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.typed))

    def values(self, of_words: Floats) -> Floats:
        """The plain numbers, with the given value for each word."""
        if not self.typed:
            return self.numbers
        return np.where(self.codes < 0, self.numbers, np.append(of_words, 0)[self.codes])

    def where(self, of_words: Mask | Sequence[bool]) -> Rows:
        return np.flatnonzero(np.append(of_words, False)[self.codes])


class Grid(ABC):
    """Both arrays are (columns, rows). No string is kept for a cell: a word is fetched from its row when needed."""

    separator: str | None = None
    decimal_mark: str | None = None  # By which plain numbers were parsed; None for a workbook's own numbers.
    merges: Sequence[Span] = ()
    uncalculated: Sequence[tuple[int, int]] = ()  # The (row, column) of formulas with no saved result.

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.numbers = np.empty((width, height))  # NaN unless the cell is a plain number.
        self.twins = np.empty((width, height), np.int32)  # For a word, a row that holds the same word; or -1.

    @abstractmethod
    def typed(self, column: int, rows: Rows) -> Sequence[object]:
        """The cells as the file has them."""

    @abstractmethod
    def texts(self, column: int, rows: Rows) -> list[str]:
        """The cells as text."""

    def maybe_grouped(self, column: int, rows: Rows) -> Mask:
        """Which plain numbers have three digits after their mark, so that it could stand between thousands."""
        return np.zeros(len(rows), bool)

    def may_end_in_zero(self, column: int, rows: Rows) -> Mask:
        """Which cells could be spelled like 1.10, told without fetching their text."""
        return self.twins[column, rows] >= 0

    def row(self, row: int) -> list[str]:
        return tidy([self.texts(column, np.array([row]))[0] for column in range(self.width)])

    def cells(self, column: int, rows: Rows, progress: Progress, as_words: Mask | None = None) -> Cells:
        """`as_words` marks plain numbers whose text is wanted after all."""
        is_run = len(rows) and rows[-1] - rows[0] == len(rows) - 1 and (rows[1:] > rows[:-1]).all()
        part = slice(rows[0], rows[-1] + 1) if is_run else rows
        numbers, twins = self.numbers[column, part], self.twins[column, part]
        if as_words is not None:
            twins, numbers = np.where(as_words, rows, twins), np.where(as_words, np.nan, numbers)
        at, codes = np.flatnonzero(twins >= 0), np.full(len(rows), -1, np.int32)
        if not len(at):
            return Cells(numbers, codes, [], progress)
        local, sources = pd.factorize(twins[at].astype(np.intp))
        words = in_chunks(partial(self.texts, column), sources, progress)
        firsts, index = np.arange(len(words)), dict[str, int]()  # A word may have a source in each block.
        again = repeated(words, progress)
        firsts[again] = in_chunks(lambda part: [index.setdefault(words[at], at) for at in part], again, progress)
        is_first = firsts == np.arange(len(words))
        codes[at] = (is_first.cumsum() - 1)[firsts][local]
        return Cells(numbers, codes, list(itertools.compress(words, is_first.tolist())) if index else words, progress)


def twins_of(words: np.ndarray | pd.Categorical, rows: Rows) -> Rows:
    """For each word, the last of `rows` that holds it; -1 for missing words and those of spaces alone."""
    codes, distinct = (words.codes, words.categories) if isinstance(words, pd.Categorical) else pd.factorize(words)
    last = np.empty(len(distinct) + 1, np.intp)
    last[codes] = rows
    last[-1], spelt = -1, distinct.tolist()
    if "" in spelt or has_spaces("".join(spelt)):
        last[:-1][[not word.strip(SPACES) for word in spelt]] = -1
    return last[codes]


def column_letters(column: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return letters

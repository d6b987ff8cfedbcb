"""What the columns of a grid usually hold, by which a row can be told to be data or not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Rows
from core.table.columns import ColumnSpec
from core.table.reading.files.delimited import TextGrid
from core.table.reading.grid import Grid
from core.table.reading.values.dates import date_form
from core.table.reading.values.numbers import number_form
from core.table.reading.words import is_marker, shape, tidy

SAMPLE_ROWS = 150
SAMPLE_COLUMNS = 80
MOST_CHECKED = 2000  # Odd rows that are looked at one by one. More than this are a habit of the file, not oddities.


def look(word: str) -> str:
    if not word or is_marker(word):
        return ""
    form = shape(word)
    return "date" if date_form(form) else "number" if number_form(form) else "text"


@dataclass(frozen=True)
class Votes:
    """How many cells of a row are unlike their column, and how many are like it."""

    misfits: int  # Such as text in a column of numbers.
    novelties: int  # Words that a column of repeating words has nowhere else.
    values: int
    repeats: int

    @property
    def is_wording(self) -> bool:
        return self.misfits + self.novelties > self.values + self.repeats


class Profile:
    def __init__(self, grid: Grid, expected: Sequence[ColumnSpec]) -> None:
        self.grid, self.expected, self.is_scoring = grid, expected, bool(expected)
        self.filled = np.empty(grid.numbers.shape, bool)
        for line, twins, numbers in zip(self.filled, grid.twins, grid.numbers, strict=True):
            line[:] = (twins >= 0) | ~np.isnan(numbers)
        self.sizes = self.filled.sum(axis=0, dtype=np.int16)  # Filled cells in each row.
        self.rows = np.flatnonzero(self.sizes)
        # Titles and notes have few cells, so the fuller rows show which columns belong to the table.
        spread = self.rows[np.linspace(0, len(self.rows) - 1, min(len(self.rows), SAMPLE_ROWS)).astype(int)]
        self.sample = spread[2 * self.sizes[spread] >= np.median(self.sizes[spread])] if len(spread) else spread
        if 4 * np.count_nonzero(self.sizes[self.sample] > 1) > len(self.sample):
            self.sample = self.sample[self.sizes[self.sample] > 1]
        self.columns = np.flatnonzero(3 * self.filled[:, self.sample].sum(axis=1) > len(self.sample))
        if not len(self.columns):
            self.columns = np.flatnonzero(self.filled.any(axis=1))
        self.watched = self.columns[:SAMPLE_COLUMNS].tolist()
        self._words: dict[int, tuple[str, ...]] = {}
        self.fetch(np.union1d(self.sample, self.rows[:SAMPLE_ROWS]))

    def fetch(self, rows: Rows) -> None:
        columns = [tidy(self.grid.texts(column, rows)) for column in self.watched]
        self._words.update(zip(rows.tolist(), zip(*columns, strict=True), strict=False))

    def words(self, row: int) -> tuple[str, ...]:
        """The row's cells in the watched columns."""
        if row not in self._words:
            self.fetch(np.array([row]))
        return self._words[row]

    def first_word(self, row: int) -> str:
        return tidy(self.grid.texts(int(self.filled[:, row].argmax()), np.array([row])))[0]

    def cover(self, row: int) -> float:
        return float(self.filled[self.columns, row].mean())

    def is_short(self, row: int) -> bool:
        """Whether a line of text has fewer fields than most."""
        return isinstance(self.grid, TextGrid) and self.grid.fields[row] < np.median(self.grid.fields[self.sample])

    def is_cut_short(self, row: int) -> bool:
        return isinstance(self.grid, TextGrid) and self.grid.ends_abruptly and row == self.grid.height - 1

    @cached_property
    def _counts(self) -> list[Counter[str]]:
        return [Counter(filter(None, words)) for words in zip(*map(self.words, self.sample.tolist()), strict=True)]

    @cached_property
    def looks(self) -> list[str]:
        """For each watched column: "number", "date", "levels" if its words repeat, or "text"."""
        looks = []
        for words, counts in zip(zip(*map(self.words, self.sample.tolist()), strict=True), self._counts, strict=True):
            found = Counter(filter(None, map(look, words[1:] or words)))
            usual = max(("number", "date"), key=found.__getitem__)
            repeated = sum(count for count in counts.values() if count > 1)
            is_typed = found[usual] > 0.6 * found.total()
            looks.append(usual if is_typed else "levels" if repeated > 0.6 * counts.total() else "text")
        return looks

    def votes(self, row: int) -> Votes:
        words = self.words(row)
        copies = self.copies[words]  # A header may come again on every page.
        misfits = novelties = values = repeats = 0
        for word, usual, counts in zip(words, self.looks, self._counts, strict=True):
            if usual == "levels" and word:
                repeats, novelties = repeats + (counts[word] > copies), novelties + (counts[word] <= copies)
            elif usual != "text" and (found := look(word)):
                values, misfits = values + (found == usual), misfits + (found != usual)
        return Votes(misfits, novelties, values, repeats)

    @cached_property
    def copies(self) -> Counter[tuple[str, ...]]:
        return Counter(map(self.words, self.sample.tolist()))

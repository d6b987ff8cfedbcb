"""Deciding from all of a column's cells whether it holds numbers, dates or categories, and reading it so."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Mask, Rows
from core.errors import UserError
from core.progress import Progress
from core.table.columns import SECONDS_PER_DAY, ColumnSpec, Kind
from core.table.reading.grid import Cells, Grid
from core.table.reading.notes import Notes
from core.table.reading.values.codes import code_example, item_example
from core.table.reading.values.conventions import Conventions
from core.table.reading.values.dates import Dates, from_numbers, parse_dates
from core.table.reading.values.levels import read_levels
from core.table.reading.values.numbers import CLOCK, LONG_ID, TRIANGLE, Numbers, parse_numbers
from core.table.reading.words import INFINITE, is_marker
from core.wording import counted, quoted

DATE_NAME = re.compile(
    r"(?<![a-z])(date|datum|dt|dob|fecha)(?![a-z])|(?-i:[a-z]Date)|日期|时间|時間|生日|дата", re.IGNORECASE
)
_CODE = re.compile(r"\d+[A-Za-z]|[A-Za-z]{1,2}\d+")
_DOTTED_CODE = re.compile(r"[A-Za-z]\d+\.\d+|\d+(\.\d+){2,}")
FEW_VALUES = 12  # Up to this many distinct values may as well be levels.
PLURALS = {Kind.NUMBER: "numbers", Kind.DATE: "dates", Kind.CATEGORY: "categories"}


@dataclass
class ColumnReader:
    grid: Grid
    column: int
    rows: Rows
    name: str
    expected: ColumnSpec | None
    conventions: Conventions
    notes: Notes
    progress: Progress

    def read(self, kind: Kind | None) -> tuple[ColumnSpec, Floats, Rows]:
        """The column, and the rows whose text had to become a blank. With no `kind`, the cells decide."""
        cells, give_up = self._cells, kind is None
        if kind in (None, Kind.NUMBER):
            numbers = parse_numbers(cells.words, self.progress, give_up)
            if numbers and (kind or self._are_numbers(numbers)):
                if kind or not self._are_disguised_dates(numbers):
                    return self._as_numbers(numbers)
                kind = Kind.DATE
        if kind in (None, Kind.DATE):
            dates = parse_dates(cells.words, self.progress, kind is None)
            if dates and (kind or self._are_dates(dates)):
                return self._as_dates(dates)
        if self._plain_count:
            cells = self.grid.cells(self.column, self.rows, self.progress, ~np.isnan(self._all_cells.numbers))
        return *read_levels(self.name, cells, self.expected, self.notes), self.rows[:0]

    @cached_property
    def _all_cells(self) -> Cells:
        return self.grid.cells(self.column, self.rows, self.progress)

    @cached_property
    def _plain_mark(self) -> set[str]:
        """The decimal mark that the plain numbers show beyond doubt, if they do."""
        for count in (100, len(self.rows)) if self.grid.decimal_mark else ():
            sizes = abs(self._all_cells.numbers[:count])
            at = np.flatnonzero(sizes > np.floor(sizes))
            doubtful = (sizes[at] >= 1) & (sizes[at] < 1000) & self.grid.maybe_grouped(self.column, self.rows[at])
            if not doubtful.all():
                return {str(self.grid.decimal_mark)}
        return set()

    @cached_property
    def _cells(self) -> Cells:
        """The cells, with those plain numbers as words whose spelling matters: long IDs, and 1.200."""
        cells = self._all_cells
        if self.grid.decimal_mark is None or np.isnan(np.fmax.reduce(cells.numbers)) or self._plain_mark:
            return cells
        sizes = abs(cells.numbers)
        doubtful = sizes >= 10 ** (LONG_ID - 1)
        is_plain_csv = self.grid.separator == "," and not self.notes.options.decimal_mark
        small = np.flatnonzero(sizes < (0 if is_plain_csv else 1000))
        doubtful[small] = self.grid.maybe_grouped(self.column, self.rows[small])
        return self.grid.cells(self.column, self.rows, self.progress, doubtful) if doubtful.any() else cells

    @cached_property
    def _plain_count(self) -> int:
        return int(np.count_nonzero(~np.isnan(self._cells.numbers)))

    def _strays(self, parsed: Mask) -> Mask:
        """The words that are neither values nor a usual way to write that there is none."""
        strays = ~parsed
        for position in np.flatnonzero(strays).tolist():
            word = self._cells.words[position]
            strays[position] = bool(word) and not is_marker(word) and not INFINITE.fullmatch(word)
        return strays

    def _are_numbers(self, numbers: Numbers) -> bool:
        cells = self._cells
        parsed = numbers.parsed
        count = self._plain_count + cells.counts[parsed].sum()
        if not count:
            return not any(cells.words)
        strays = self._strays(parsed) | self._odd_units(numbers)
        if TRIANGLE in numbers.units and any(word.startswith(("▼", "▽")) for word in cells.words):
            return False  # Then the triangles are arrows.
        example = cells.words[int(numbers.codes.argmax())] if numbers.codes.any() else None
        example = example or code_example(self.grid, self.column, self.rows, self.name, self.progress)
        values = cells.values(np.where(strays, np.nan, numbers.values(".")))
        if example := example or item_example(self.grid, self.column, self.rows, values, self.progress):
            if not strays.any():
                self._offer(f'"{self.name}" holds codes such as {example}, so every digit was kept.', Kind.NUMBER)
            return False
        if not strays.any() and CLOCK not in numbers.units:
            return True
        distinct = np.unique(values[~np.isnan(values)])
        if CLOCK in numbers.units and len(distinct) <= FEW_VALUES:
            return False
        words = [cells.words[position] for position in np.flatnonzero(strays)]
        stray_count = cells.counts[strays].sum()
        share = stray_count / (count + cells.counts[strays & ~parsed].sum())
        with_digits = sum(re.search(r"\d", word) is not None for word in words)
        is_measure = len(distinct) > min(FEW_VALUES, count / 2) or (distinct % 1).any()
        if stray_count > 1 and not (distinct % 1).any() and all(map(_CODE.fullmatch, words)):
            most_share = 0.0
        elif len(words) > 1 and all(map(_DOTTED_CODE.fullmatch, words)):  # Versions or diagnoses, unless rare slips.
            most_share = 0.01
        elif is_measure and (with_digits <= FEW_VALUES or share <= 0.001) and not (strays & parsed).sum() > 1:
            most_share = 0.6 if len(words) <= 3 and not with_digits and len(distinct) > FEW_VALUES else 0.2
        else:  # Among a few whole numbers, "5+" or "2b" is one more level.
            most_share = 0.1 if stray_count == 1 and not with_digits else 0.01 * (not with_digits)
        if most_share < share <= 0.5 or (share > 0.5 and len(numbers.units) > 1 and parsed.all()):
            what = f"the units {quoted(numbers.units)}" if (strays & parsed).any() else f"numbers with {quoted(words)}"
            self._offer(f'"{self.name}" mixes {what}, so it was read as categories.', Kind.NUMBER)
        return bool(share <= most_share)

    def _odd_units(self, numbers: Numbers) -> Mask:
        """The words with another unit than the column's usual one, since 500 g is not more than 2 kg."""
        odd = np.zeros(len(self._cells.words), bool)
        for mask in sorted(numbers.units.values(), key=lambda mask: self._cells.counts[mask].sum())[:-1]:
            odd |= mask
        return odd

    def _are_disguised_dates(self, numbers: Numbers) -> bool:
        """Whether the numbers are like 20240305, or a spreadsheet's day counts, and the name agrees."""
        values = self._cells.values(numbers.values("."))
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        is_named = DATE_NAME.search(self.name) is not None
        is_packed = low >= 19000101 and high <= 21001231
        is_serial = low >= 20_000 and high < 60_000 if is_named else low >= 40_000 and high < 49_000
        if numbers.units or not (is_packed or is_serial) or (np.isnan(from_numbers(values)) != np.isnan(values)).any():
            return False
        example, day = f"{low:.12g}", ColumnSpec("", Kind.DATE).text(from_numbers(np.array([low]))[0])
        if is_named and (is_packed or not re.search("时间|時間", self.name)):
            self._offer(f'"{self.name}" was read as dates: {example} is {day}.', Kind.NUMBER)
            return True
        self._offer(f'"{self.name}" was read as numbers, but could be dates: {example} would be {day}.', Kind.DATE)
        return False

    def _are_dates(self, dates: Dates) -> bool:
        parsed = dates.parsed
        count = self._cells.counts[parsed].sum()
        if not count:
            return False
        strays = self._strays(parsed)
        stray_count = self._cells.counts[strays].sum()
        words = [self._cells.words[position] for position in np.flatnonzero(strays)]
        # A date that has lost its format is a count of days, and lies near the others.
        day_counts = np.full(len(parsed), np.nan)
        day_counts[strays] = [float(word) if word.isdecimal() else np.nan for word in words]
        known = np.fmax.reduce(list(dates.by_order.values()))[parsed]
        days = from_numbers(self._cells.values(day_counts))
        near = np.count_nonzero(abs(days - days.clip(known.min(), known.max())) < 366 * SECONDS_PER_DAY)
        share = (stray_count + self._plain_count - near) / (count + stray_count + self._plain_count)
        if any(re.fullmatch(r"\d{4}[-/]\d\d", word) for word in words):  # Seasons such as 2012-13, not months.
            return False
        if 0.2 < share <= 0.5:
            if len(words) <= 3 and not self._plain_count and not re.search(r"\d", "".join(words)):
                return True
            self._offer(f'"{self.name}" mixes dates with other values, so it was read as categories.', Kind.DATE)
        return bool(share <= 0.2)

    def _as_numbers(self, numbers: Numbers) -> tuple[ColumnSpec, Floats, Rows]:
        cells, shown = self._cells, numbers.marks_shown | self._plain_mark
        mark = self.conventions.decimal_mark(self.name, cells.words, numbers, shown, self.expected, self.notes)
        of_words = np.where(self._odd_units(numbers), np.nan, numbers.values(mark or "."))
        if len(shown) > 1:
            self._offer(f'"{self.name}" has both points and commas as decimal marks; each was read as one.')
        values = cells.values(of_words)
        for unit, words in numbers.units.items():
            position = int(words.argmax())
            if np.isnan(of_words[position]):
                continue
            number = f"{of_words[position]:.12g}" + " hours" * (unit == CLOCK)
            text = f'In "{self.name}", {quoted([cells.words[position]])} was read as {number}, and others like it.'
            if unit == "%" and np.any(abs(np.delete(values, cells.where(words))) > 1):
                text += " Some cells have no percent sign, and were read as they stand: check them."
            self._offer(text)
        return self._finished(Kind.NUMBER, values, of_words, decimal_mark=mark)

    def _as_dates(self, dates: Dates) -> tuple[ColumnSpec, Floats, Rows]:
        cells = self._cells
        order = self.conventions.date_order(self.name, cells.words, dates, self.expected, self.notes)
        of_words = dates.by_order[order or "dmy"]
        if len(rest := np.flatnonzero(np.isnan(of_words))):
            numbers = parse_numbers([cells.words[position] for position in rest], self.progress)
            of_words[rest] = from_numbers(numbers.values(".")) if numbers else np.nan
        if dates.short_year is not None and (day := ColumnSpec("", Kind.DATE).text(of_words[dates.short_year])):
            self._offer(f'In "{self.name}", years have two digits: {cells.words[dates.short_year]} was read as {day}.')
        if dates.zoned:
            self._offer(f'In "{self.name}", times with a time zone were converted to UTC.')
        values = cells.values(of_words).copy()
        plain = ~np.isnan(cells.numbers)
        values[plain] = from_numbers(cells.numbers[plain])
        return self._finished(Kind.DATE, values, of_words, date_order=order)

    def _finished(
        self, kind: Kind, values: Floats, of_words: Floats, **conventions: str | None
    ) -> tuple[ColumnSpec, Floats, Rows]:
        cells = self._cells
        lost = np.flatnonzero(np.isnan(of_words) & np.array([bool(word) for word in cells.words], bool)).tolist()
        unreadable = self.rows[:0]
        if lost or kind is Kind.DATE:
            known = self.expected.blank_spellings if self.expected else ()
            odd = np.zeros(len(of_words), bool)
            odd[lost] = [not is_marker(cells.words[at]) and cells.typed[at] not in known for at in lost]
            lost_numbers = np.flatnonzero(np.isnan(values) & ~np.isnan(cells.numbers))
            unreadable = np.union1d(cells.where(odd), lost_numbers)
            words = [cells.words[position] for position in lost]
            words += self.grid.texts(self.column, self.rows[lost_numbers[:3]])
            if len(unreadable) and not self.expected and np.isnan(values).all():
                raise UserError(f'Column "{self.name}" holds no {PLURALS[kind]}, only cells like {quoted(words[:1])}.')
            if count := int(cells.counts[lost].sum()) + len(lost_numbers):
                why = f"not a {kind}" if count == 1 else f"not {kind}s"
                why = "infinite" if all(map(INFINITE.fullmatch, words)) else why
                text = f'In "{self.name}", {counted(count, "cell")} ({quoted(dict.fromkeys(words))})'
                self._offer(f"{text} {'is' if count == 1 else 'are'} {why}, and became blank.")
        blanks = tuple(cells.typed[position] for position in lost)
        return ColumnSpec(self.name, kind, blank_spellings=blanks, **conventions), values, unreadable  # type: ignore[arg-type]

    def _offer(self, text: str, kind: Kind = Kind.CATEGORY) -> None:
        if self.expected:
            self.notes.add(text)
        else:
            self.notes.add(text, f"Read as {PLURALS[kind]}", self.notes.options.with_kind(self.name, kind))

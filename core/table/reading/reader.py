"""Putting the steps together: file to grid, grid to header and rows, cells to columns."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from core.arrays import Rows
from core.errors import UserError
from core.progress import Progress
from core.table.columns import Column, ColumnSpec, Kind, Table, no_such_column
from core.table.reading.files.opening import open_grid
from core.table.reading.grid import Grid, column_letters
from core.table.reading.layout.body import data_rows
from core.table.reading.layout.header import Header, distinct_names, find_header
from core.table.reading.layout.profile import Profile
from core.table.reading.layout.totals import LABEL
from core.table.reading.matching import match_columns, name_keys
from core.table.reading.notes import Notes
from core.table.reading.options import Ambiguous, Note, Reading, ReadOptions, Source
from core.table.reading.values.conventions import Conventions, Postponed
from core.table.reading.values.kinds import PLURALS, ColumnReader
from core.wording import counted, quoted


class OpenFile:
    """The cells of a source, by one choice of sheet, encoding and separator."""

    def __init__(self, source: Source, options: ReadOptions, progress: Progress) -> None:
        notes = Notes(options)
        self.grid, self._used, self.sheets = open_grid(source, notes, progress)
        self._notes = notes.said
        self._title = f'Sheet "{self._used.sheet}" of {source.name}' if len(self.sheets) > 1 else source.name

    @np.errstate(over="ignore", invalid="ignore")  # Trial sums of huge numbers may overflow; they then match nothing.
    def read(self, options: ReadOptions, progress: Progress, expected: Sequence[ColumnSpec]) -> Reading:
        progress.report("Finding the table")
        grid, notes, profile = self.grid, Notes(options), Profile(self.grid, expected)
        if not len(profile.rows):
            raise UserError(f"{self._title} is empty: it has no filled cells.")
        header = find_header(profile, notes, set(name_keys([spec.name for spec in expected])))
        self._check_formulas(header, expected, notes)
        rows = data_rows(profile, header, notes, progress)
        if not len(rows):
            raise UserError(f"{self._title} has a header but no rows of data under it.")
        columns = [
            column for column, name in enumerate(header.names) if name or profile.filled[column].take(rows).any()
        ]
        headings = distinct_names(header.names, columns, notes)
        del profile
        if unknown := [name for name, _ in options.kinds if name not in headings and not expected]:
            raise no_such_column(unknown[0], headings)
        specs = match_columns(headings, expected, dict(options.matches))
        typed = _Columns(grid, rows, options, progress, is_scoring=bool(expected))
        table = typed.read(columns, headings, specs)
        used = replace(self._used, header_row=header.rows[0] + 1 if header.rows else 0, header_rows=len(header.rows))
        said = (*self._notes, *notes.said, *typed.notes)
        as_typed = (
            [grid.texts(column, np.array(header.rows))[0] for column in columns] if len(header.rows) == 1 else headings
        )
        return Reading(table, said, tuple(headings), rows + 1, used, self.sheets, typed.unreadable, tuple(as_typed))

    def _check_formulas(self, header: Header, expected: Sequence[ColumnSpec], notes: Notes) -> None:
        """A formula that no spreadsheet has calculated would pass for a blank or a zero."""
        grid = self.grid
        names = {
            column: (header.names[column] if column < grid.width else "") or column_letters(column)
            for row, column in grid.uncalculated
            if header.first_data_row <= row < grid.height and _is_in_data_row(grid, row)
        }
        wanted = set(name_keys([spec.name for spec in expected]))
        if needed := [name for name in names.values() if not expected or name_keys([name])[0] in wanted]:
            raise UserError(
                f"Column {quoted(needed)} holds formulas with no saved results. Open the workbook in Excel or "
                "LibreOffice, let it calculate, and save it."
            )
        if names:
            notes.add(f"Column {quoted(names.values())} holds formulas with no saved results.")


def _is_in_data_row(grid: Grid, row: int) -> bool:
    """A row of totals under the table is left out anyway, whether or not it was calculated."""
    return row < grid.height - 1 or not any(map(LABEL.fullmatch, grid.row(row)))


class _Columns:
    def __init__(self, grid: Grid, rows: Rows, options: ReadOptions, progress: Progress, is_scoring: bool) -> None:
        self.grid, self.rows, self.options, self.progress, self.is_scoring = grid, rows, options, progress, is_scoring
        self.conventions = Conventions(grid.separator)
        self.notes: list[Note] = []
        self.unreadable: dict[str, Rows] = {}

    def read(self, columns: list[int], headings: list[str], specs: list[ColumnSpec | None]) -> Table:
        taken = {spec.name for spec in specs if spec}
        names = [
            spec.name if spec else f"{heading} (in the file)" if heading in taken else heading
            for heading, spec in zip(headings, specs, strict=True)
        ]
        done: dict[int, tuple[Column, list[Note]]] = {}
        for all_seen in (False, True):
            self.conventions.all_seen = all_seen
            for place, (column, name, spec) in enumerate(zip(columns, names, specs, strict=True)):
                if place not in done:
                    self.progress.report("Reading the columns", len(done) / len(columns))
                    with suppress(Postponed):
                        done[place] = self._column(column, name, spec, is_first=place == 0)
        ordered = [done[place] for place in range(len(columns))]
        self.notes = [note for _, notes in ordered for note in notes]
        return Table(tuple(column for column, _ in ordered))

    def _column(self, column: int, name: str, expected: ColumnSpec | None, is_first: bool) -> tuple[Column, list[Note]]:
        notes = Notes(self.options)
        kind = expected.kind if expected else dict(self.options.kinds).get(name)
        if kind and not expected:
            text = f'"{name}" was read as {PLURALS[kind]}, as you chose.'
            notes.add(text, "Let the cells decide", self.options.with_kind(name, None))
        rows = self._filled_down(column, name, notes) if is_first and not self.is_scoring else self.rows
        reader = ColumnReader(self.grid, column, rows, name, expected, self.conventions, notes, self.progress)
        is_passenger = self.is_scoring and not expected  # Only copied to the output, so it must not stop the work.
        try:
            spec, values, unreadable = reader.read(kind)
        except Ambiguous:
            if not is_passenger:
                raise
            spec, values, unreadable = reader.read(Kind.CATEGORY)
        if len(unreadable):
            self.unreadable[name] = unreadable
        return Column(spec, values, partial(_typed, self.grid, column, rows)), [] if is_passenger else notes.said

    def _filled_down(self, column: int, name: str, notes: Notes) -> Rows:
        """The row to read each cell from. Reports often write a group's label on its first row only."""
        rows, is_word = self.rows, self.grid.twins[column].take(self.rows) >= 0
        if not is_word[0] or not 2 <= is_word.sum() <= len(rows) / 2 or is_word[-1]:
            return rows
        cells = self.grid.cells(column, rows, self.progress)
        if cells.counts.max() > 1 or not np.isnan(cells.numbers).all():
            return rows
        done = (f'In "{name}", each label was copied into the blank cells under it.', "Leave them blank")
        undone = (
            f'In "{name}", {counted(int((~is_word).sum()), "cell")} under a label stayed blank.',
            "Copy labels down",
        )
        return np.maximum.accumulate(rows * is_word) if notes.decide(f"fill:{name}", done, undone, False) else rows


def _typed(grid: Grid, column: int, rows: Rows, wanted: Rows) -> Sequence[object]:
    return grid.typed(column, rows[wanted])

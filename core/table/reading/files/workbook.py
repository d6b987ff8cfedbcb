"""A sheet of a workbook as a grid."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from typing import Any
from zipfile import ZipFile

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from core.arrays import Rows
from core.errors import Cancelled, UserError
from core.progress import Progress
from core.table.reading.files.binary import check_xlsb, xls_digits, xlsb_digits
from core.table.reading.files.survey import Survey, check_unpacked_size, survey_ods, survey_xlsx
from core.table.reading.files.waiting import wait_for
from core.table.reading.grid import Grid, twins_of
from core.table.reading.notes import Notes
from core.table.reading.options import ReadOptions
from core.wording import exact_digits, quoted

TABLE_CELLS = 400  # A sheet with this many cells is a table, not a cover or a page of notes.


class SheetGrid(Grid):
    def __init__(self, sheet: CalamineSheet, survey: Survey, progress: Progress) -> None:
        last_row, last_column = sheet.end or (-1, -1)
        super().__init__(last_row + 1, last_column + 1)
        self.numbers[:], self.twins[:] = np.nan, -1
        self._others: list[dict[int, object]] = [{} for _ in range(self.width)]  # Distinct words and dates, by row.
        self.merges, self.uncalculated = survey.merges, survey.uncalculated
        lines: Iterator[Any] = sheet.iter_rows(preserve_errors=True) if sheet.end else iter(())
        first = 0
        while block := list(islice(lines, max(20, 100_000 // max(1, self.width)))):
            progress.report("Reading the cells", first / self.height)
            for column, cells in enumerate(zip(*block, strict=True), self.width - len(block[0])):
                if digits := survey.digits.get(column):
                    cells = tuple(_padded(cell, digits) for cell in cells)
                self._store(column, first, cells)
            first += len(block)
        for (top, left), (bottom, _) in self.merges:
            if top < self.height and left < self.width:
                self.numbers[left, top : bottom + 1] = self.numbers[left, top]
                self.twins[left, top : bottom + 1] = self.twins[left, top]

    def typed(self, column: int, rows: Rows) -> list[object]:
        others = self._others[column]
        cells = zip(self.twins[column, rows].tolist(), self.numbers[column, rows].tolist(), strict=True)
        return [others[twin] if twin >= 0 else number if number == number else "" for twin, number in cells]

    def texts(self, column: int, rows: Rows) -> list[str]:
        return [_text(cell) for cell in self.typed(column, rows)]

    def _store(self, column: int, first: int, cells: tuple[Any, ...]) -> None:
        place = slice(first, first + len(cells))
        if set(map(type, cells)) <= {float, int}:
            self.numbers[column, place] = cells
        else:
            self.numbers[column, place] = [cell if type(cell) in (float, int) else np.nan for cell in cells]
        if len(rest := np.flatnonzero(~np.isfinite(self.numbers[column, place]))):
            words = np.array(
                [cell if type(cell) is str else _text(cell) for cell in map(cells.__getitem__, rest.tolist())],
                dtype=object,
            )
            twins = twins_of(words, rest + first)
            self.numbers[column, rest + first], self.twins[column, rest + first] = np.nan, twins
            for twin in set(twins.tolist()) - {-1}:
                cell = cells[twin - first]
                self._others[column][twin] = cell.value if isinstance(cell, CellError) else cell


def _padded(cell: Any, digits: int) -> object:
    is_short = type(cell) in (float, int) and 0 <= cell < 10 ** (digits - 1) and cell % 1 == 0
    return f"{int(cell):0{digits}}" if is_short else cell


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell.replace("\0", "")
        case bool():
            return str(cell).upper()
        case float():
            return exact_digits(cell)
        case CellError():
            return cell.value
        case datetime():
            return str(cell).removesuffix(" 00:00:00")
        case timedelta():
            minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
            return f"{'-' * (cell.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell)


def open_sheet(data: bytes, name: str, notes: Notes, progress: Progress) -> tuple[Grid, str, tuple[str, ...]]:
    """The chosen sheet, or else the first visible one that holds a table; its name; and the names of all."""
    with _explained(name, data):
        book = _Book(data, name, progress)
        if notes.options.sheet is not None:
            chosen = _named(book.sheets, notes.options.sheet)
            loaded = {chosen: book.load(chosen)}
        else:
            loaded, sizes = {}, {}
            for title in book.visible:
                sheet, _ = loaded[title] = book.load(title)
                sizes[title] = sheet.height * (sheet.width if sheet.width > 1 else 0.2)
                if sizes[title] >= TABLE_CELLS:
                    break
            chosen = next(title for title, size in sizes.items() if 2 * size >= max(sizes.values()))
        if others := [title for title in book.visible if title != chosen]:
            text = f'Sheet "{chosen}" was read. The workbook also has {quoted(others)}.'
            notes.add(text, f'Read "{others[0]}"', ReadOptions(sheet=others[0]))
        return SheetGrid(*loaded[chosen], progress), chosen, book.sheets


class _Book:
    def __init__(self, data: bytes, name: str, progress: Progress) -> None:
        self._data, self._progress = data, progress
        self._archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        self._parts = self._archive.namelist() if self._archive else []
        self._ods: dict[str, Survey] = {}
        if self._archive:
            check_unpacked_size(self._archive, name)
            check_xlsb(self._archive)
            if "content.xml" in self._parts:
                if b"encryption-data" in self._archive.read("META-INF/manifest.xml"):
                    raise PasswordError
                self._ods = survey_ods(self._archive, progress)
            elif "encrypted-package" in self._parts:
                raise PasswordError
            elif not any(part.lower().startswith("xl/") for part in self._parts):
                raise UserError(f"{name} is not a table: it is an archive or a document. Open a CSV file or workbook.")
        self._book = wait_for(
            lambda: CalamineWorkbook.from_filelike(io.BytesIO(data)), "Opening the workbook", progress
        )
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or self.sheets

    def load(self, title: str) -> tuple[CalamineSheet, Survey]:
        survey = self._ods.get(title, Survey(has_merges=not self._ods))
        if not self._archive:
            survey.digits = wait_for(lambda: xls_digits(self._data, title), "Checking the workbook", self._progress)
        elif "xl/workbook.xml" in self._parts:
            survey = survey_xlsx(self._archive, title, self._progress)
        elif "xl/workbook.bin" in self._parts:
            survey.digits = xlsb_digits(self._archive, title, self._progress)
        sheet = wait_for(
            lambda: self._book.get_sheet_by_name(title, load_merged_cells=survey.has_merges),
            "Unpacking the sheet",
            self._progress,
        )
        return sheet, replace(survey, merges=sheet.merged_cell_ranges) if survey.has_merges else survey


def _named(sheets: tuple[str, ...], wanted: str) -> str:
    known = {str(position): title for position, title in enumerate(sheets, 1)}
    known |= {title.strip().casefold(): title for title in sheets}
    if wanted.strip().casefold() not in known:
        raise UserError(f'There is no sheet "{wanted}". The sheets are: {", ".join(sheets)}.')
    return wanted if wanted in sheets else known[wanted.strip().casefold()]


@contextmanager
def _explained(name: str, data: bytes) -> Iterator[None]:
    try:
        yield
    except (UserError, Cancelled, MemoryError):
        raise
    except Exception as error:  # Damage surfaces as any error of the zip, XML and workbook readers.
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            raise UserError(
                f"{name} is password-protected. Open it in Excel and save a copy with no password."
            ) from None
        raise UserError(
            f"{name} is damaged, cut short or not a workbook. Open it in a spreadsheet program and save it again."
        ) from error

"""Writing a scored table: every row and column as typed, then the answers."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import BinaryIO

import numpy as np

from core.arrays import Rows
from core.errors import UserError
from core.export.csv_cells import as_text, csv_cells
from core.export.scoring.scored import Scored
from core.files import atomic_write, refuse_replacing
from core.progress import Progress
from core.table.columns import Kind
from core.wording import amount_words, percent_words

_CELLS_AT_ONCE = 200_000
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 40
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_MOMENT_FORMATS = {datetime: "yyyy-mm-dd hh:mm:ss", date: "yyyy-mm-dd", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


def check_destination(path: Path, *inputs: Path | None) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(f'Cannot write scores to "{path.name}". End its name with .csv or .xlsx.')
    refuse_replacing(path, *inputs)


def write_scored(scored: Scored, path: Path, progress: Progress) -> None:
    with atomic_write(path) as stream:
        (_write_csv if path.suffix.lower() == ".csv" else _write_xlsx)(scored, stream, progress)


def preview(scored: Scored) -> list[list[str]]:
    """Headings and the first rows as short text, with the answers in front."""
    rows, inputs = np.arange(min(len(scored), _PREVIEW_ROWS)), len(scored.reading.headings)
    answers, which = scored.answers(rows)
    short = amount_words if scored.model.target.is_regression else percent_words
    added = [
        [cell if isinstance(cell, str) else short(cell) for cell in np.array(cells, object)[which]] for cells in answers
    ]
    typed = [list(map(as_text, cells)) for cells in scored.typed(rows)]
    lines = [scored.headings[inputs:] + scored.headings[:inputs], *zip(*added, *typed, strict=True)]
    return [list(line[:_PREVIEW_COLUMNS]) for line in lines]


def _batches(scored: Scored, cells: int, progress: Progress) -> Iterator[Rows]:
    size = cells // len(scored.headings) + 1
    for start in range(0, len(scored), size):
        progress.report("Writing the scores", start / len(scored))
        yield np.arange(start, min(start + size, len(scored)))


def _write_csv(scored: Scored, stream: BinaryIO, progress: Progress) -> None:
    stream.write((",".join(csv_cells(scored.headings)) + "\r\n").encode("utf-8-sig"))  # The mark is for Excel.
    for rows in _batches(scored, _CELLS_AT_ONCE, progress):
        answers, which = scored.answers(rows)
        endings = np.array([",".join(line) + "\r\n" for line in zip(*map(csv_cells, answers), strict=True)], object)
        lines = zip(*map(csv_cells, scored.typed(rows)), endings[which].tolist(), strict=True)
        stream.write("".join(map(",".join, lines)).encode())


def _write_xlsx(scored: Scored, stream: BinaryIO, progress: Progress) -> None:
    from core.export.excel import workbook

    if len(scored) >= workbook.MOST_ROWS or len(scored.headings) > workbook.MOST_COLUMNS:
        raise UserError("The scores have more rows or columns than an Excel sheet holds. Write a .csv file instead.")
    is_number = [column.kind is Kind.NUMBER for column in scored.reading.table.columns]
    samples = [*scored.typed(head := np.arange(min(len(scored), 50))), *scored.answers(head)[0]]
    widths = [
        workbook.width_for(name, *map(as_text, cells)) for name, cells in zip(scored.headings, samples, strict=True)
    ]
    with workbook.open_workbook(stream, progress) as book:
        sheet = workbook.add_sheet(book, "Scores", scored.headings, widths)
        sheet.autofilter(0, 0, len(scored), len(widths) - 1)
        looks = {kind: book.add_format({"num_format": code}) for kind, code in _MOMENT_FORMATS.items()}
        for rows in _batches(scored, _CELLS_AT_ONCE // 20, progress):
            answers, which = scored.answers(rows)
            answers[-2] = [workbook.shortened(str(rule)) for rule in answers[-2]]
            endings = list(zip(*answers, strict=True))
            typed = [
                _numbers(cells) if flag else cells for cells, flag in zip(scored.typed(rows), is_number, strict=True)
            ]
            for row, ending, *line in zip((rows + 1).tolist(), which.tolist(), *typed, strict=True):
                for column, cell in enumerate((*line, *endings[ending])):
                    if isinstance(cell, str):
                        workbook.write_text(sheet, row, column, cell)
                    elif type(cell) in looks:
                        is_day = isinstance(cell, datetime) and cell.time() == time()
                        sheet.write_datetime(row, column, cell, looks[date if is_day else type(cell)])
                    else:
                        sheet.write(row, column, cell)


def _numbers(cells: Sequence[object]) -> list[object]:
    """Text becomes a number only where nothing is lost: not 007, 12% or a 16-digit ID."""
    return [
        float(cell)
        if isinstance(cell, str) and _PLAIN_NUMBER.fullmatch(cell) and (len(cell) < 16 or "." in cell)
        else cell
        for cell in cells
    ]

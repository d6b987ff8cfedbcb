"""Opening a source by what it holds, whatever its name says."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from core.errors import UserError
from core.progress import Progress
from core.table.reading.files.delimited import TextGrid
from core.table.reading.files.markup import is_markup, markup_to_csv
from core.table.reading.files.text import decode, find_separator
from core.table.reading.files.waiting import wait_for
from core.table.reading.grid import Grid
from core.table.reading.layout.profile import look
from core.table.reading.limits import MAX_FILE_BYTES
from core.table.reading.notes import Notes
from core.table.reading.options import NO_SEPARATOR, SEPARATORS, WIDE_COMMA, ReadOptions, Source
from core.table.reading.words import in_chunks

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def open_grid(source: Source, notes: Notes, progress: Progress) -> tuple[Grid, ReadOptions, tuple[str, ...]]:
    """The cells, the sheet, encoding and separator that gave them, and the workbook's sheets."""
    options = notes.options
    if source.path is None:
        data = (source.text or "").encode(errors="replace")
        options = replace(options, encoding="utf-8", separator=options.separator or ("\t" if b"\t" in data else None))
    else:
        data = _read_bytes(source.path, progress)
    if data.startswith(WORKBOOK_SIGNATURES):
        from core.table.reading.files.workbook import open_sheet

        grid, sheet, sheets = open_sheet(data, source.name, notes, progress)
        return _unwrapped(grid, notes, progress), ReadOptions(sheet=sheet), sheets
    if options.sheet is not None:
        raise UserError(f'{source.name} is a text file, so it has no sheet "{options.sheet}". Leave out --sheet.')
    text, encoding = decode(data, source.name, options.encoding, notes, progress)
    del data
    if is_markup(text):
        text, separator = markup_to_csv(text, source.name, notes, progress), ","
    else:
        separator = options.separator or find_separator(text)
    used = ReadOptions(encoding=encoding, separator=separator)
    if separator == WIDE_COMMA:
        text, separator = text.replace(separator.encode(), NO_SEPARATOR.encode()), NO_SEPARATOR
    if len(separator.encode()) != 1 or separator in '"\r\n':
        raise UserError(f"The separator must be one ordinary character, or one of: {', '.join(SEPARATORS.values())}.")
    return _unwrapped(TextGrid(text, separator, progress), notes, progress), used, ()


def _unwrapped(grid: Grid, notes: Notes, progress: Progress) -> Grid:
    """Excel puts each line of a CSV file into one cell if it expects another separator, and people save it so."""
    if grid.width != 1 or grid.height < 3 or notes.options.separator:
        return grid
    lines = [re.sub(r'"[^"]*"|, ', "q", line) for line in grid.texts(0, np.arange(min(grid.height, 100))) if line]
    for mark in "\t;,":
        if len(counts := {line.count(mark) for line in lines}) == 1 and 0 not in counts and look(lines[0]) == "text":
            text = f"Each row was a single cell, and was split at every {SEPARATORS[mark]}."
            notes.add(text, "Keep one column", replace(notes.options, separator=NO_SEPARATOR))
            lines = in_chunks(partial(grid.texts, 0), np.arange(grid.height), progress)
            return TextGrid("\n".join([*lines, ""]).encode(), mark, progress)
    return grid


def _read_bytes(path: Path, progress: Progress) -> bytes:
    progress.report(f"Opening {path.name}")
    try:
        if path.is_dir():
            raise UserError(f"{path} is a folder, not a table. Choose a file in it.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{path.name} is too large: the limit is {MAX_FILE_BYTES // 10**9} GB. Save a part of it.")
        return wait_for(path.read_bytes, f"Opening {path.name}", progress)
    except FileNotFoundError:
        raise UserError(f"The file {path} was not found. Check its name and folder.") from None
    except PermissionError:
        raise UserError(
            f"{path.name} is locked, or you have no permission to read it. Close it in other programs, or open a copy."
        ) from None
    except OSError as error:
        raise UserError(f"{path.name} could not be read: {error.strerror}. Check the drive and try again.") from None

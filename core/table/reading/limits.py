"""The largest inputs that are read. Past these, a file is refused before it can exhaust the memory."""

from core.errors import UserError

MAX_ROWS = 12_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 260_000_000
MAX_FILE_BYTES = 6 * 10**9
MAX_SHEET_CELLS = 60_000_000
MAX_UNPACKED_BYTES = 25 * 10**8


def check_size(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    for count, most, things in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, most_cells, "cells"),
    ):
        if count > most:
            raise UserError(f"The table is too large: it passes the limit of {most:,} {things}. Save a part of it.")

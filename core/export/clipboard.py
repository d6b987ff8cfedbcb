"""Cells as the tab-separated text that spreadsheets paste."""

from collections.abc import Sequence

from core.arrays import Rows
from core.errors import UserError
from core.export.csv_cells import csv_cells
from core.progress import Progress
from core.table.columns import Column

MOST_CELLS = 2_000_000
_CHUNK_CELLS = 20_000


def cells_as_text(columns: Sequence[Column], rows: Rows, headings: bool, progress: Progress) -> str:
    if len(columns) * len(rows) > MOST_CELLS:
        raise UserError(
            f"The clipboard takes at most {MOST_CELLS:,} cells, and {len(columns) * len(rows):,} are selected. "
            'Select fewer, or use "Score a file" to write every row with its prediction.'
        )
    lines = ["\t".join(csv_cells([column.name for column in columns]))] * headings
    step = max(1, _CHUNK_CELLS // len(columns))
    for start in range(0, len(rows), step):
        progress.report("Copying", start / len(rows))
        part = rows[start : start + step]
        cells = [csv_cells(list(map(column.spec.text, column.values[part].tolist()))) for column in columns]
        lines += map("\t".join, zip(*cells, strict=True))
    return "\n".join(lines)

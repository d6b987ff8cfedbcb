"""A reading as plain data: enough to check that a file was understood."""

import math
from typing import Any

import numpy as np

from core.table.columns import Column, Kind
from core.table.reading.options import SEPARATORS, Reading


def describe(reading: Reading) -> dict[str, Any]:
    used = reading.used
    return {
        "rows": len(reading.table),
        "columns": [_facts(column) for column in reading.table.columns],
        "notes": [note.text for note in reading.notes],
        "sheet": used.sheet,
        "sheets": reading.sheets,
        "encoding": used.encoding,
        "separator": SEPARATORS.get(used.separator or "", used.separator),
        "header_row": used.header_row,
    }


def _facts(column: Column) -> dict[str, object]:
    present = column.values[~np.isnan(column.values)]
    facts = {"name": column.name, "kind": str(column.kind), "missing": len(column.values) - len(present)}
    if column.kind is Kind.CATEGORY:
        return facts | {"levels": sorted(column.spec.levels)}
    if column.kind is Kind.NUMBER:
        with np.errstate(over="ignore", invalid="ignore"):
            total = float(present.sum())
        return facts | {"sum": total if math.isfinite(total) else None}
    days = [column.spec.text(value)[:10] for value in (present.min(), present.max())] if len(present) else [None] * 2
    return facts | {"min": days[0], "max": days[1]}

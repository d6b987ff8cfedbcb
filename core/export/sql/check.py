"""Running the exported SQL in SQLite on the open data, to count the rows on which it agrees with the app."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from core.arrays import Rows
from core.errors import UserError
from core.export.sql.query import tree_query
from core.model.model import Model
from core.progress import Progress
from core.table.columns import Column, Kind, Table

_ROWS_AT_ONCE = 50_000


def agreement_words(model: Model, table: Table, progress: Progress) -> str:
    try:
        agreed = count_agreeing(model, table, progress)
    except (sqlite3.Error, UserError) as error:
        progress.check()
        return f"The query could not be checked in SQLite: {error}"
    if agreed == len(table):
        return f"Checked in SQLite: all {agreed:,} rows get the same prediction as in the app."
    return f"Checked in SQLite: only {agreed:,} of {len(table):,} rows get the same prediction as in the app."


def count_agreeing(model: Model, table: Table, progress: Progress) -> int:
    """`table` is as it was read, before any shaping."""
    prediction = model.predict(model.recipe.prepare(table, model.used_features))
    columns = [table[spec.name] for spec in model.sources]
    names = ", ".join('"' + column.name.replace('"', '""') + '"' for column in columns) or "unused"
    query, agreed = tree_query(model, "sqlite", "data", progress), 0
    with closing(sqlite3.connect(":memory:")) as database:
        database.set_progress_handler(lambda: progress.flag[0], 100_000)
        database.execute(f"CREATE TABLE data ({names})")
        for start in range(0, len(table), _ROWS_AT_ONCE):
            progress.report("Checking the SQL", start / len(table))
            rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(table)))
            cells = [_stored(column, rows) for column in columns] or [[None] * len(rows)]
            database.execute("DELETE FROM data")
            database.executemany(f"INSERT INTO data VALUES ({', '.join('?' * len(cells))})", zip(*cells, strict=True))
            answers = [line[-1] for line in database.execute(query)]
            if model.target.is_regression:
                agreed += np.isclose(np.array(answers, float), prediction.estimates[rows, 0], 1e-12, 0).sum()
            else:
                agreed += (
                    np.array(answers, object) == np.array(model.target.classes, object)[prediction.classes[rows]]
                ).sum()
    return int(agreed)


def _stored(column: Column, rows: Rows) -> Sequence[object]:
    """As a database would hold them: numbers as numbers, dates as ISO text, and categories as they were typed."""
    values = column.values[rows].tolist()
    if column.kind is Kind.NUMBER:
        return values
    typed = column.typed(rows) if column.typed and column.kind is Kind.CATEGORY else values
    return [
        cell if isinstance(cell, str) else column.spec.text(value) for cell, value in zip(typed, values, strict=True)
    ]

"""The weekday, month and hour that every date column offers as predictors."""

from weakref import WeakKeyDictionary

import numpy as np

from core.progress import Progress
from core.table.columns import Column
from core.table.shaping.evaluating import compute
from core.table.shaping.expression import Expression, apply
from core.wording import MONTHS, WEEKDAYS

# Weekdays and months are categories, so that one branch can take December with January.
_NAMES = {"weekday": WEEKDAYS, "month": MONTHS, "hour": ()}
_known: WeakKeyDictionary[Column, list[tuple[Column, Expression]]] = WeakKeyDictionary()


def part_formula(part: str, date: str) -> Expression:
    number = apply(part, text=date)
    return apply("pick", number, texts=_NAMES[part]) if _NAMES[part] else number


def varying_parts(date: Column, progress: Progress) -> list[tuple[Column, Expression]]:
    """Kept for as long as the column lives, since every change of steps or target asks again."""
    if date not in _known:
        parts = []
        for part in _NAMES:
            formula = part_formula(part, date.name)
            column = compute(f"{date.name} ({part})", formula, {date.name: date}, len(date.values), progress)
            if np.fmin.reduce(column.values, initial=np.inf) < np.fmax.reduce(column.values, initial=-np.inf):
                parts.append((column, formula))
        _known[date] = parts
    return _known[date]

"""Which columns a tree is offered, and how they are numbered for it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from core.arrays import Rows
from core.errors import UserError
from core.settings import Settings
from core.study.checks import Advice
from core.table.columns import Column, ColumnSpec, Kind
from core.table.shaping import Shaped


def spoken_for(shaped: Shaped, settings: Settings) -> dict[str, str]:
    """The columns that have another job, and so cannot be predictors, with the reason."""
    jobs = {
        settings.group: "It keeps rows together.",
        settings.test_column: "It names the test rows.",
        settings.weight_column: "It holds the row weights.",
    }
    if shaped.target.name in jobs:
        raise UserError(f'"{shaped.target.name}" is the target, so it cannot also weigh, group or mark the rows.')
    if settings.group in (*settings.use, *settings.keep):
        del jobs[settings.group]
    reasons = shaped.barred | {name: reason for name, reason in jobs.items() if name}
    for name in set(settings.use) & {*reasons, shaped.target.name}:
        raise UserError(f'"{name}" cannot be a predictor. {reasons.get(name, "It is the target.")}')
    return reasons


def unused_columns(shaped: Shaped, candidates: list[str], advice: Advice, settings: Settings) -> dict[str, str]:
    """The candidates that the user or the checks leave out, with the reason."""
    ignored, kept, used, reasons = set(settings.ignore), set(settings.keep), set(settings.use), {}
    for name in candidates:
        date = shaped.date_of.get(name)
        if name in ignored or (used and name not in used):
            reasons[name] = "Left out by you."
        elif used or name in kept:
            continue
        elif date in ignored:
            reasons[name] = f'Left out by you, with "{date}".'
        elif date in advice.left_out and date not in kept:
            reasons[name] = advice.left_out[date]
        elif name in advice.left_out:
            reasons[name] = advice.left_out[name]
    return reasons


def feature_of(column: Column, train: Rows) -> ColumnSpec:
    """The column with the levels of the training rows alone, by first appearance there."""
    spec = column.spec
    if spec.kind is not Kind.CATEGORY or spec.ordered:
        return spec
    codes = pd.unique(column.values[train[:2000]])  # Most columns show all their levels at once.
    if np.count_nonzero(~np.isnan(codes)) < len(spec.levels):
        codes = pd.unique(column.values[train])
    levels = tuple(map(spec.levels.__getitem__, codes[~np.isnan(codes)].astype(np.intp).tolist()))
    seen = set(levels)
    return replace(spec, levels=levels, spellings=tuple(pair for pair in spec.spellings if pair[1] in seen))

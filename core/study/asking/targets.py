"""From a column to a target: classes or numbers, the class of interest, class weights and the cut-off."""

import math

import numpy as np
import pandas as pd

from core.arrays import Floats, Rows
from core.errors import UserError
from core.model.target import Target
from core.settings import Settings
from core.table.columns import Column, Kind

MOST_CLASSES = 500
_MOST_WHOLE_NUMBERS_AS_CLASSES = 10
_LARGEST_AMOUNT = 1e100  # Sums of squares must stay finite.
_AFFIRMATIVE = {"1", "yes", "y", "true", "t", "是", "有"}


def is_affirmative(text: str) -> bool:
    return text.casefold() in _AFFIRMATIVE


def task_of(column: Column, rows: Rows, asked: str | None) -> str:
    if column.kind is Kind.DATE:
        raise UserError(f'"{column.name}" holds dates, which a tree cannot predict. Choose another target.')
    if column.kind is Kind.CATEGORY:
        if asked == "regression":
            raise UserError(f'"{column.name}" holds categories, not numbers, so it can only be treated as classes.')
        return "classification"
    values = column.values[rows]
    if np.abs(values).max() > _LARGEST_AMOUNT:
        raise UserError(f'"{column.name}" holds infinite or absurdly large numbers. Mend them or leave those rows out.')
    distinct = pd.unique(values)
    few_whole = len(distinct) <= _MOST_WHOLE_NUMBERS_AS_CLASSES and (distinct % 1 == 0).all()
    return asked or ("classification" if len(distinct) == 2 or few_whole else "regression")


def classes_of(column: Column, rows: Rows) -> tuple[tuple[str, ...], Floats]:
    """The classes of these rows by first appearance, and every row's position among them; -1 for any other class."""
    codes, values = pd.factorize(column.values)
    distinct = pd.unique(codes[rows])
    if len(distinct) > MOST_CLASSES:
        way_out = (
            "Treat it as numbers"
            if column.kind is Kind.NUMBER
            else "It looks like an ID or free text. Merge its values"
        )
        raise UserError(
            f'"{column.name}" has {len(distinct):,} different values, and a tree predicts at most '
            f"{MOST_CLASSES} classes. {way_out}, or choose another target."
        )
    positions = np.append(np.full(len(values), -1.0), np.nan)
    positions[distinct] = np.arange(len(distinct))
    return tuple(column.spec.text(value) for value in values[distinct]), positions[codes]


def target_of(
    name: str, classes: tuple[str, ...], totals: Floats, singled_out: str | None, settings: Settings
) -> Target:
    """`totals` is the weight of each class in the training rows. A class that is named but absent is passed over."""
    if not classes:
        return Target(name)
    if settings.class_weight == ("balanced",):
        weights = tuple((totals.sum() / (len(classes) * totals)).tolist())
    else:
        typed = typed_class_weights(settings)
        weights = tuple(typed.get(label, 1.0) for label in classes)
    named = [classes.index(label) for label in (settings.focus, singled_out) if label in classes]
    focus, cutoff = named[0] if named else _usual_focus(classes, totals), settings.cutoff
    if cutoff is None and settings.miss_cost != settings.false_alarm_cost:
        cutoff = settings.false_alarm_cost / (settings.false_alarm_cost + settings.miss_cost)
    return Target(name, classes, weights, focus, cutoff if len(classes) == 2 else None)


def typed_class_weights(settings: Settings) -> dict[str, float]:
    weights = {}
    for item in settings.class_weight if settings.class_weight != ("balanced",) else ():
        label, _, number = item.rpartition("=")
        weight = pd.to_numeric(number.strip(), errors="coerce")
        if not (label and 0 < weight < math.inf):
            raise UserError(
                f'A class weight (--class-weight) is either "balanced" alone or CLASS=WEIGHT with a weight above 0, '
                f'not "{item}".'
            )
        weights[label.strip()] = float(weight)
    return weights


def _usual_focus(classes: tuple[str, ...], totals: Floats) -> int:
    """The rarest class, unless a "yes" is not much commoner."""
    for position, label in enumerate(classes):
        if len(classes) == 2 and is_affirmative(label) and totals[position] <= 0.7 * totals.sum():
            return position
    return int(totals.argmin())

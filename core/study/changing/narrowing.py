"""The filter that keeps the rows of one node."""

import numpy as np

from core.study.result import Result
from core.table.columns import SECONDS_PER_DAY, Column, Kind
from core.table.shaping.steps import Criterion, Filter
from core.tree.conditions import Condition, rule_of


def node_filter(result: Result, node: int) -> Filter:
    """It keeps the rows that arrive whole: a blank that C4.5 shares out among branches meets none of them."""
    criteria = []
    for condition in rule_of(result.model.tree, result.model.features, node):
        column = result.question.shaped.table[condition.column]
        criteria += _criteria(condition, column)
    return Filter(tuple(criteria))


def _criteria(condition: Condition, column: Column) -> list[Criterion]:
    name, or_blank = column.name, condition.blank and bool(np.isnan(column.values).any())
    if condition.only_blank:
        return [Criterion(name, "blank")]
    if condition.levels is None:
        on_dates = column.kind is Kind.DATE
        found = [Criterion(name, sign, (_written(cut, column),), or_blank, on_dates) for sign, cut in condition.bounds]
    else:
        among, levels = condition.level_test
        found = [Criterion(name, "in" if among else "not in", levels, or_blank)] if levels else []
    return found or ([] if condition.blank else [Criterion(name, "filled")])


def _written(cut: float, column: Column) -> str:
    """Midnight is spelt out where it matters, since a filter takes a bare date for the whole day."""
    text = column.spec.text(cut)
    is_unclear = column.kind is Kind.DATE and ":" not in text and (column.values % SECONDS_PER_DAY > 0).any()
    return f"{text} 00:00" if is_unclear else text

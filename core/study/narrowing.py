"""The filter that keeps the rows of one node."""

import math

import numpy as np

from core.study.result import Result
from core.table.columns import ColumnSpec, Kind
from core.table.shaping.steps import Criterion, Filter
from core.tree.conditions import Condition, rule_of


def node_filter(result: Result, node: int) -> Filter:
    """It keeps the rows that arrive whole: a blank that C4.5 shares out among branches meets none of them."""
    criteria = []
    for condition in rule_of(result.model.tree, result.model.features, node):
        column = result.question.shaped.table[condition.column]
        criteria += _criteria(condition, column.spec, condition.blank and bool(np.isnan(column.values).any()))
    return Filter(tuple(criteria))


def _criteria(condition: Condition, spec: ColumnSpec, or_blank: bool) -> list[Criterion]:
    name = condition.column
    if condition.only_blank:
        return [Criterion(name, "blank")]
    if condition.others_but is not None:
        admitted = set(condition.levels or ())
        others = tuple(level for level in condition.others_but if level not in admitted)
        found = [Criterion(name, "not in", others, or_blank)] if others else []
    elif condition.levels is not None:
        found = [Criterion(name, "in", condition.levels, or_blank)]
    else:
        on_dates = spec.kind is Kind.DATE
        found = [
            Criterion(name, ">" if is_low else "<=", (spec.text(cut),), or_blank, on_dates)
            for is_low, cut in ((True, condition.low), (False, condition.high))
            if math.isfinite(cut)
        ]
    return found or ([] if condition.blank else [Criterion(name, "filled")])

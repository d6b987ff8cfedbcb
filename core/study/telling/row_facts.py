"""What a result says about each row of its table, in the form of columns that sort and copy like any other."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Rows
from core.table.columns import Column, ColumnSpec, Kind
from core.tree.routing import route
from core.wording import count_words, counted

if TYPE_CHECKING:
    from core.study.asking.question import Question
    from core.study.result import Result

PREDICTED, USED_FOR = "Predicted", "Used for"
_TRAINING, _TEST, _NOT_USED = range(3)


def predicted_column(result: Result) -> Column:
    model, arrivals = result.model, result.arrivals
    if model.target.is_regression:
        return Column(ColumnSpec(PREDICTED, Kind.NUMBER), arrivals.mix(model.answers)[:, 0])
    # Whole rows take their node's class, which spares an array of rows by classes.
    classes = model.labels[arrivals.node] if arrivals.is_whole else model.answer(arrivals).classes
    return Column(ColumnSpec(PREDICTED, Kind.CATEGORY, model.target.classes), classes.astype(np.float64))


def use_column(question: Question) -> Column:
    uses = np.full(len(question.table), float(_NOT_USED))
    uses[question.partition.train], uses[question.partition.test] = _TRAINING, _TEST
    return Column(ColumnSpec(USED_FOR, Kind.CATEGORY, ("training", "test", "not used"), ordered=True), uses)


def rows_in_node(result: Result, node: int) -> tuple[Rows, str]:
    """The training and test rows that pass through a node, and the same in words."""
    shares, uses = result.arrivals.share_through(result.model.tree, node), use_column(result.question).values
    rows = np.flatnonzero((shares > 0) & (uses != _NOT_USED))
    test = int(np.count_nonzero(uses[rows] == _TEST))
    words = counted(len(rows), "training row")
    if test:
        words = f"{count_words(len(rows) - test)} training and {counted(test, 'test row')}"
    partly = int(np.count_nonzero(shares[rows] < 1 - 1e-9))
    return rows, f"{words} in this node" + (f", {partly:,} of them only in part" if partly else "")


def row_path(result: Result, row: int) -> list[int]:
    """The nodes that a row of the table passes through, from the root. A shared row takes several ways."""
    tree = result.model.tree
    ends = route(tree, result.question.matrix, np.array([row]))
    return list(dict.fromkeys(step for end in ends.node[np.argsort(ends.share)] for step in tree.path(end)))

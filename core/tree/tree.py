"""The one tree: flat arrays in breadth-first order, so children stand together and after their parent."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, Mask, Rows
from core.tree import walks

STAY = -1  # In place of a branch: the row takes this node's own answer.
SHARED = -2  # In place of a branch: the row goes down every branch, by weight.


class Stop(IntEnum):
    """Why a node is a leaf."""

    NONE = 0
    PURE = 1
    NO_COLUMNS = 2
    IDENTICAL_ROWS = 3
    NO_ROWS = 4
    NO_GAIN = 5
    MAX_DEPTH = 6
    MAX_LEAVES = 7
    ROWS_PER_LEAF = 8
    ROWS_TO_SPLIT = 9
    MIN_IMPURITY = 10
    MIN_DECREASE = 11
    WEIGHT_PER_LEAF = 12
    COLLAPSED = 13
    PRUNED = 14
    BY_HAND = 15
    RAISED = 16


STOP_WORDS = {
    Stop.PURE: "All its rows have the same answer.",
    Stop.NO_COLUMNS: "No columns are left to split on.",
    Stop.IDENTICAL_ROWS: "Its rows are identical in every column.",
    Stop.NO_ROWS: "No training rows came this way.",
    Stop.NO_GAIN: "No split gains enough to tell its rows apart.",
    Stop.MAX_DEPTH: "It is at the limit on depth.",
    Stop.MAX_LEAVES: "The tree reached the limit on leaves.",
    Stop.ROWS_PER_LEAF: "Any split would break the limit on rows per leaf.",
    Stop.ROWS_TO_SPLIT: "It has fewer rows than the limit on rows to split.",
    Stop.MIN_IMPURITY: "Its impurity is below the threshold.",
    Stop.MIN_DECREASE: "Its best split lowers impurity by less than the least decrease.",
    Stop.WEIGHT_PER_LEAF: "Any split would break the limit on weight per leaf.",
    Stop.COLLAPSED: "Its branches made no fewer errors on the training rows.",
    Stop.PRUNED: "Its branches were pruned.",
    Stop.BY_HAND: "It was pruned by hand.",
    Stop.RAISED: "It was a leaf already when its branch was raised and took in more rows.",
}


@dataclass(frozen=True, eq=False)
class Tree:
    """Each array has one entry per node, except `keys` and `key_branch`, of which each node owns `key_count`.

    On a number or date column the keys are rising upper bounds that end with infinity, and a value takes the branch
    of the first key that is not below it. On a category column they are rising level codes.
    """

    child_count: Ints  # 0 for a leaf.
    column: Ints  # -1 for a leaf.
    by_level: Mask
    blank_branch: Ints  # A branch, STAY or SHARED.
    other_branch: Ints  # For a level that is not among the keys: a branch or STAY.
    key_count: Ints
    stop: NDArray[np.uint8]
    rows: Floats  # Unweighted. Fractional where C4.5 shares a row.
    weight: Floats  # With row and class weights.
    class_rows: Floats  # (nodes, classes); no columns in a regression tree.
    class_weight: Floats  # (nodes, classes)
    mean: Floats  # Regression: the weighted mean.
    squares: Floats  # Regression: the weighted sum of squares around it.
    keys: Floats
    key_branch: Ints

    def __len__(self) -> int:
        return len(self.child_count)

    @property
    def is_regression(self) -> bool:
        return self.class_weight.shape[1] == 0

    @property
    def case_weight(self) -> float:
        return case_weight(self.weight[0], self.rows[0])

    @cached_property
    def is_leaf(self) -> Mask:
        return self.child_count == 0

    @cached_property
    def leaf_count(self) -> int:
        return int(self.is_leaf.sum())

    @cached_property
    def first_child(self) -> Ints:
        return starts(self.child_count) + np.int32(1)

    @cached_property
    def key_start(self) -> Ints:
        return starts(self.key_count)

    @cached_property
    def parent(self) -> Ints:
        """-1 for the root."""
        return np.repeat(np.arange(-1, len(self), dtype=np.int32), np.append(1, self.child_count))

    @cached_property
    def depth(self) -> Ints:
        return (self.sum_from_root(np.ones(len(self))) - 1).astype(np.int32)

    @cached_property
    def leaves_below(self) -> Ints:
        return self.sum_over_leaves(np.ones(len(self))).astype(np.int32)

    @cached_property
    def identity(self) -> NDArray[np.uint64]:
        """A hash of the splits that lead to each node: the same node has the same one in every pruning."""
        key_hash = (self.keys + self.key_branch).view(np.uint64)
        running = np.append(np.uint64(0), np.cumsum(key_hash ^ (key_hash >> np.uint64(29))))
        split_hash = running[self.key_start + self.key_count] - running[self.key_start]
        return walks.hash_paths(self.parent, self.first_child, split_hash + self.column.astype(np.uint64))

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.child_count[node]))

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = [int(node)]
        while nodes[-1]:
            nodes.append(int(self.parent[nodes[-1]]))
        return nodes[::-1]

    def sum_from_root(self, values: Floats) -> Floats:
        """For each node, the sum of its own value and its ancestors'."""
        return walks.sum_from_root(self.parent, values.astype(np.float64))

    def sum_over_leaves(self, values: Floats) -> Floats:
        """For each node, the sum of the values of the leaves under it."""
        return walks.sum_to_root(self.parent, np.where(self.is_leaf, values, 0.0))

    def sum_to_root(self, values: Floats) -> Floats:
        """For each node, the sum of its own (nodes, anything) values and its descendants'."""
        sums = np.array(values.T, np.float64, order="C")
        for line in sums:
            walks.sum_to_root(self.parent, line)
        return sums.T

    def sum_over_children(self, values: Floats) -> Floats:
        return np.bincount(self.parent[1:], values[1:], len(self)).astype(np.float64)

    def sum_to_left(self, totals: Floats) -> Floats:
        """Given each subtree's total, the total of all that stands to the left of each node."""
        before = np.cumsum(totals) - totals
        return self.sum_from_root(np.append(0, before[1:] - before[self.first_child[self.parent[1:]]]))

    def inherited(self, values: Floats) -> Floats:
        """The values, with each node that has no rows taking those of the nearest ancestor that has some."""
        source = np.arange(len(self))
        while (empty := (self.weight[source] <= 0) & (source > 0)).any():
            source[empty] = self.parent[source[empty]]
        return values.take(source, axis=0)

    def below(self, marked: Mask) -> Mask:
        """The nodes that have a marked ancestor."""
        return self.sum_from_root(marked.astype(np.float64)) > marked

    def cut(self, stops: Mask, reason: Stop | NDArray[np.uint8]) -> tuple["Tree", Rows]:
        """Make leaves of the marked nodes. Also gives, for each node of the smaller tree, its number here."""
        origin = np.flatnonzero(~self.below(stops))
        reasons = np.broadcast_to(np.asarray(reason, dtype=np.uint8), len(self))
        return self.take(origin, stops[origin] & ~self.is_leaf[origin], reasons[origin]), origin

    def take(self, nodes: Rows, to_leaf: Mask, reasons: NDArray[np.uint8]) -> "Tree":
        """The tree of these nodes, which must be in breadth-first order, with some of them turned into leaves."""
        part = {name: getattr(self, name)[nodes] for name in NODE_ARRAYS}
        for name, as_leaf in LEAF_VALUES.items():
            part[name][to_leaf] = as_leaf
        part["stop"][to_leaf] = reasons[to_leaf]
        own_keys = spans(self.key_start[nodes], part["key_count"])
        return replace(self, **part, keys=self.keys[own_keys], key_branch=self.key_branch[own_keys])


NODE_ARRAYS = tuple(spec.name for spec in fields(Tree) if spec.name not in ("keys", "key_branch"))
LEAF_VALUES = {
    "child_count": 0,
    "column": -1,
    "by_level": False,
    "blank_branch": STAY,
    "other_branch": STAY,
    "key_count": 0,
}


def case_weight(weight: float, rows: float) -> float:
    """The weight that counts as one case. Weights are counts of cases, unless they average under one."""
    return min(1.0, float(weight / rows))


def starts(lengths: Ints) -> Ints:
    """Where each of some consecutive runs begins."""
    return np.cumsum(lengths, dtype=np.int32) - lengths


def spans(begins: Ints, lengths: Ints) -> Rows:
    """The positions in each run, joined."""
    return np.repeat(begins - starts(lengths), lengths) + np.arange(lengths.sum())

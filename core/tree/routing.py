"""Sending rows down a tree. Every prediction and every recount goes through here."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Mask, Rows
from core.kernels import inner, int64, kernel
from core.threads import CORES, in_parallel
from core.tree.tree import SHARED, STAY, Tree

_ROWS_PER_THREAD = 20_000
# All that a plain two-way cut needs, side by side in memory. Any other node has NaN for its cut.
_STEP = np.dtype([("cut", np.float64), ("column", np.int32), ("first_child", np.int32)])


class Tests(NamedTuple):
    """The arrays of a tree that decide where a row goes."""

    first_child: Ints
    child_count: Ints
    column: Ints
    by_level: Mask
    blank_branch: Ints
    other_branch: Ints
    key_start: Ints
    key_count: Ints
    keys: Floats
    key_branch: Ints


def tests_of(tree: Tree) -> Tests:
    return Tests(*(getattr(tree, name) for name in Tests._fields))


@dataclass(frozen=True, eq=False)
class Arrivals:
    """Where rows come to rest, in the order of the rows. A row that C4.5 shares out arrives in several parts."""

    row_count: int
    position: Rows  # Among the rows that were sent.
    node: Ints  # A leaf, or an inner node that has no branch for the row.
    share: Floats

    @property
    def is_whole(self) -> bool:
        return len(self.node) == self.row_count

    def mix(self, answers: Floats) -> Floats:
        """Each row's answer, from a (nodes, outputs) array."""
        if self.is_whole:
            return answers.take(self.node, axis=0)
        parts = [np.bincount(self.position, self.share * output[self.node], self.row_count) for output in answers.T]
        return np.column_stack(parts)

    def main_node(self) -> Ints:
        """The node that holds the largest part of each row."""
        if self.is_whole:
            return self.node
        largest = np.maximum.reduceat(self.share, np.searchsorted(self.position, np.arange(self.row_count)))
        candidates = np.flatnonzero(self.share == largest[self.position])
        return self.node[candidates[np.searchsorted(self.position[candidates], np.arange(self.row_count))]]

    def share_through(self, tree: Tree, node: int) -> Floats:
        """How much of each row passes through a node."""
        under = tree.sum_from_root((np.arange(len(tree)) == node).astype(np.float64))
        return np.bincount(self.position, self.share * under[self.node], self.row_count).astype(np.float64)


def route(tree: Tree, matrix: Floats, rows: Rows | None = None) -> Arrivals:
    """Send rows of a (columns, rows) matrix down the tree; all of them by default."""
    rows = np.arange(matrix.shape[1]) if rows is None else np.ascontiguousarray(rows, np.intp)
    tests, matrix = tests_of(tree), np.ascontiguousarray(matrix)
    steps = np.empty(len(tree), _STEP)
    is_cut = ~tree.by_level & (tree.key_count == 2)
    steps["cut"] = np.append(tree.keys, np.nan)[np.where(is_cut, tree.key_start, -1)]
    steps["column"], steps["first_child"] = tree.column, tree.first_child
    parts = np.array_split(rows, min(CORES, len(rows) // _ROWS_PER_THREAD + 1))
    node = np.concatenate(in_parallel(lambda part: _descend_all(tests, steps, matrix, part), parts, len(parts)))
    if not (tree.blank_branch == SHARED).any():
        return Arrivals(len(rows), np.arange(len(rows)), node, np.ones(len(rows)))
    position, node_of_part, share = np.empty(0, np.intp), np.empty(0, np.int32), np.empty(0)
    count = len(rows)
    while count > len(position):  # The first try tells how much room the parts need.
        position, node_of_part, share = np.empty(count, np.intp), np.empty(count, np.int32), np.empty(count)
        count = _share_out(tests, tree.weight, matrix, rows, node, position, node_of_part, share)
    return Arrivals(len(rows), position, node_of_part, share)


@inner
def branch_for(tests: Tests, node: int, value: float) -> int:
    if value != value:
        return tests.blank_branch[node]
    low, count = int64(tests.key_start[node]), int64(tests.key_count[node])
    if not tests.by_level[node] and count == 2:
        return int64(value > tests.keys[low])
    end = high = low + count
    while low < high:
        middle = (low + high) >> 1
        if tests.keys[middle] < value:
            low = middle + 1
        else:
            high = middle
    if low == end or (tests.by_level[node] and tests.keys[low] != value):
        return tests.other_branch[node]
    return tests.key_branch[low]


@kernel
def _descend_all(tests: Tests, steps: np.ndarray, matrix: Floats, rows: Rows) -> Ints:
    """Follow each row until it rests or must be shared out."""
    reached = np.empty(len(rows), np.int32)
    moving, is_moving = np.empty(256, np.uint32), np.empty(256, np.uint32)
    for begin in range(0, len(rows), len(moving)):
        # Rows step down side by side, so that one row's wait for memory overlaps the others'.
        count = min(len(moving), len(rows) - begin)
        for slot in range(count):
            moving[slot], reached[begin + slot] = begin + slot, 0
        while count and steps[0].column >= 0:
            for slot in range(count):
                position = moving[slot]
                step = steps[np.uint32(reached[position])]
                value = matrix[np.uint32(step.column), np.uint64(rows[position])]
                branch = int64(value > step.cut)
                if np.isnan(value - step.cut):
                    branch = branch_for(tests, int64(reached[position]), value)
                    if branch < 0:
                        is_moving[slot] = False
                        continue
                reached[position] = child = step.first_child + branch
                is_moving[slot] = steps[np.uint32(child)].column >= 0
            still = np.uint64(0)
            for slot in range(count):
                moving[still] = moving[slot]
                still += is_moving[slot]
            count = int64(still)
    return reached


@kernel
def _share_out(
    tests: Tests, weight: Floats, matrix: Floats, rows: Rows, start: Ints, position: Rows, rest: Ints, share: Floats
) -> int:
    """Carry on from `start`, dividing blanks by the branches' weights. Gives the number of parts, written or not."""
    pending, pending_share = np.empty(len(weight), np.int64), np.empty(len(weight))
    count = 0
    for index in range(len(rows)):
        pending[0], pending_share[0], top = start[index], 1.0, 1
        while top:
            top -= 1
            node, part = pending[top], pending_share[top]
            branch = STAY
            if tests.child_count[node]:
                branch = branch_for(tests, node, matrix[tests.column[node], rows[index]])
            first, before = tests.first_child[node], top
            if branch >= 0:
                pending[top] = first + branch
                top += 1
            elif branch == SHARED:
                total = 0.0
                for child in range(first, first + tests.child_count[node]):
                    total += weight[child]
                for child in range(first + tests.child_count[node] - 1, first - 1, -1):
                    if weight[child] > 0:
                        pending[top], pending_share[top] = child, part * weight[child] / total
                        top += 1
            if top == before:
                if count < len(position):
                    position[count], rest[count], share[count] = index, node, part
                count += 1
    return count

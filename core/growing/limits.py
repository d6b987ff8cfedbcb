"""The limits that only cut a grown tree. Cutting gives the tree that growing with the limit would."""

import heapq
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask, Rows
from core.tree.impurity import risk
from core.tree.tree import Stop, Tree


@dataclass(frozen=True)
class Limits:
    algorithm: str
    criterion: str
    max_depth: int | None = None
    max_leaves: int | None = None
    min_samples_split: int = 2
    min_impurity: float = 0.0
    min_impurity_decrease: float = 0.0

    def apply(self, tree: Tree, locked: Mask | None = None) -> tuple[Tree, Rows]:
        """The cut tree and its nodes' old numbers. Locked nodes keep their splits."""
        free = np.ones(len(tree), bool) if locked is None else ~locked
        reasons = self._reasons_to_stop(tree, free)
        limited, origin = tree.cut(reasons > 0, reasons) if reasons.any() else (tree, np.arange(len(tree)))
        if self.algorithm != "c45":
            return limited, origin
        errors = risk(limited, "errors")  # C4.5 collapses the branches that save none, even when unpruned.
        no_better = limited.sum_over_leaves(errors) >= errors - 1e-3 * limited.case_weight
        collapsed, kept = limited.cut(no_better & free[origin], Stop.COLLAPSED)
        return collapsed, origin[kept]

    def _reasons_to_stop(self, tree: Tree, free: Mask) -> NDArray[np.uint8]:
        reasons = np.zeros(len(tree), np.uint8)
        if self.min_impurity or self.min_impurity_decrease or self.max_leaves:
            own = risk(tree, self.criterion)
            decrease = own - tree.sum_over_children(own)
            reasons[decrease + 1e-12 * own < self.min_impurity_decrease * tree.weight[0]] = Stop.MIN_DECREASE
            reasons[own < self.min_impurity * tree.weight * (1 - 1e-12)] = Stop.MIN_IMPURITY
        if self.min_samples_split > 2:
            reasons[tree.rows < self.min_samples_split - 1e-9] = Stop.ROWS_TO_SPLIT
        if self.max_depth is not None:
            reasons[tree.depth >= self.max_depth] = Stop.MAX_DEPTH
        reasons[~free] = Stop.NONE
        if self.max_leaves:
            may_split = ~tree.is_leaf & (reasons == Stop.NONE)
            is_split = _best_first(tree, np.where(free, decrease, np.inf), may_split, self.max_leaves)
            reasons[may_split & ~is_split] = Stop.MAX_LEAVES
        return reasons


def _best_first(tree: Tree, decrease: Floats, may_split: Mask, most_leaves: int) -> Mask:
    """The nodes that are split if the largest decrease always goes first."""
    is_split, leaves, waiting = np.zeros(len(tree), bool), 1, [(0.0, 0)] if may_split[0] else []
    while waiting:
        _, node = heapq.heappop(waiting)
        if leaves + tree.child_count[node] - 1 <= most_leaves or np.isinf(decrease[node]):
            is_split[node] = True
            leaves += int(tree.child_count[node]) - 1
            for child in tree.children(node):
                if may_split[child]:
                    heapq.heappush(waiting, (-decrease[child], child))
    return is_split

"""Which columns a tree leans on."""

import numpy as np

from core.arrays import Floats
from core.tree.impurity import risk
from core.tree.tree import Tree


def column_importance(tree: Tree, column_count: int, criterion: str | None) -> Floats:
    """Each column's share of the impurity that the tree's splits remove (Breiman et al. 1984, section 5.3.4)."""
    impurity = risk(tree, criterion or "entropy")
    removed = np.maximum(impurity - tree.sum_over_children(impurity), 0)
    total = np.bincount(tree.column[~tree.is_leaf], removed[~tree.is_leaf], column_count)
    return total / (total.sum() or 1.0)

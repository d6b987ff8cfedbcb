"""Which columns a tree leans on."""

import numpy as np

from core.arrays import Floats
from core.tree.tree import Tree


def column_importance(tree: Tree, column_count: int, criterion: str | None) -> Floats:
    """Each column's share of the impurity that the tree's splits remove (Breiman et al. 1984, section 5.3.4)."""
    if tree.is_regression:
        impurity = tree.squares
    else:
        shares = tree.class_weight / np.maximum(tree.weight, 1e-300)[:, None]
        surprise = 1 - shares if criterion == "gini" else -np.log2(np.maximum(shares, 1e-300))
        impurity = (tree.class_weight * surprise).sum(axis=1)
    removed = np.maximum(impurity - np.bincount(tree.parent[1:], impurity[1:], len(tree)), 0)
    total = np.bincount(tree.column[~tree.is_leaf], removed[~tree.is_leaf], column_count)
    return total / (total.sum() or 1.0)

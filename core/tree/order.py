"""The left-to-right order of a tree's nodes."""

import numpy as np

from core.arrays import Floats
from core.tree.tree import Tree


def sum_to_left(tree: Tree, totals: Floats) -> Floats:
    """Given each subtree's total, the total of all that stands to the left of each node."""
    before = np.cumsum(totals) - totals
    return tree.sum_from_root(np.append(0, before[1:] - before[tree.first_child[tree.parent[1:]]]))

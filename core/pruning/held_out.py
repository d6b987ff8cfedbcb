"""Pruning by rows that were set aside from growing. Leaves keep the answers of their training rows."""

import numpy as np

from core.arrays import Floats, Mask
from core.pruning.pruned import Pruned, cheapest, cut_where
from core.tree.impurity import majority
from core.tree.tally import Sample, tally
from core.tree.tree import Tree


def reduced_error(tree: Tree, set_aside: Sample, locked: Mask) -> Pruned:
    """The smallest of the most accurate prunings (Quinlan 1987; Elomaa and Kääriäinen 2001)."""
    as_leaf, resting = _errors(tree, set_aside)
    stops, as_split = cheapest(tree, as_leaf, locked, resting)
    return cut_where(tree, stops, locked, _sentence(tree, "with its best branches"), as_leaf, as_split)


def stop_by_validation(tree: Tree, set_aside: Sample, locked: Mask) -> Pruned:
    """Pre-pruning: a node is split only if that one split lowers the error."""
    as_leaf, resting = _errors(tree, set_aside)
    as_split = tree.sum_over_children(as_leaf) + resting
    return cut_where(
        tree, as_split >= as_leaf * (1 - 1e-11), locked, _sentence(tree, "when split once"), as_leaf, as_split
    )


def _errors(tree: Tree, set_aside: Sample) -> tuple[Floats, Floats]:
    sums = tally(tree, set_aside)
    if tree.is_regression:
        return sums.squared_errors(tree.inherited(tree.mean))
    return sums.class_losses(1.0 * (np.arange(tree.class_weight.shape[1]) != majority(tree)[:, None]))


def _sentence(tree: Tree, other_way: str) -> str:
    errors = "squared error is" if tree.is_regression else "errors are"
    return f"on the rows set aside, its {errors} {{}} as one leaf and {{}} {other_way}."

"""How mixed each node's rows are."""

import numpy as np

from core.arrays import Floats, Rows
from core.tree.tree import Tree


def entropy(weights: Floats) -> Floats:
    """In bits, along the last axis."""
    shares = _shares(weights)
    return 0.0 - _sum_of_classes(shares * np.log2(np.where(shares > 0, shares, 1)))


def risk(tree: Tree, criterion: str) -> Floats:
    """Weight times impurity. The criterion may also be "errors": the weight outside the largest class."""
    if tree.is_regression:
        return tree.squares
    if criterion == "errors":
        return np.maximum(tree.weight - tree.class_weight.max(axis=1), 0)
    if criterion == "gini":
        return tree.weight * (1 - _sum_of_classes(_shares(tree.class_weight) ** 2))
    return tree.weight * entropy(tree.class_weight)


def majority(tree: Tree) -> Rows:
    """Each node's heaviest class, the earlier on a tie."""
    weights = tree.inherited(tree.class_weight)
    return np.argmax(weights >= weights.max(axis=1, keepdims=True) * (1 - 1e-9), axis=1)


def _shares(weights: Floats) -> Floats:
    return weights / np.maximum(_sum_of_classes(weights), 1e-300)[..., None]


def _sum_of_classes(values: Floats) -> Floats:
    return np.einsum("...k->...", values)  # Several times as fast as `sum` along so short an axis.

"""What each node answers: its real rates or its mean."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.settings import Settings
from core.tree.tree import Tree


def node_answers(tree: Tree, class_weights: Sequence[float], settings: Settings) -> Floats:
    """(nodes, classes) of probabilities without the class weights, or (nodes, 1) of means."""
    if tree.is_regression:
        return tree.inherited(tree.mean)[:, None]
    real = tree.inherited(tree.class_weight) / np.asarray(class_weights)
    return real / real.sum(axis=1, keepdims=True)

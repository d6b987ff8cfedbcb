"""Pruning by a corrected count of the training errors."""

import numpy as np

from core.arrays import Mask
from core.pruning.pruned import Pruned, cheapest, cut_where
from core.tree.impurity import risk
from core.tree.tree import Tree


def pessimistic(tree: Tree, locked: Mask) -> Pruned:
    """Quinlan (1987). A branch without rows makes no claim, so it is not charged its half error."""
    cases, errors = tree.weight / tree.case_weight, risk(tree, "errors") / tree.case_weight
    as_leaf, as_subtree = errors + 0.5, tree.sum_over_leaves(errors + 0.5 * (cases > 0))
    margin = np.sqrt(np.maximum(as_subtree * (cases - as_subtree), 0) / np.maximum(cases, 1e-300))
    sentence = "as one leaf it makes {} corrected errors; its branches make {}, with a standard error of {}."
    return cut_where(tree, as_leaf <= as_subtree + margin + 1e-9, locked, sentence, as_leaf, as_subtree, margin)


def minimum_error(tree: Tree, m: float | None, locked: Mask) -> Pruned:
    """Cestnik and Bratko (1991); without `m`, Niblett and Bratko (1986)."""
    counts, cases = tree.class_weight / tree.case_weight, np.maximum(tree.weight / tree.case_weight, 1e-300)
    prior = np.ones(counts.shape[1]) if m is None else m * counts[0] / cases[0]
    own = 1 - (counts + prior).max(axis=1) / (cases + prior.sum())
    stops, as_split = cheapest(tree, own * cases, locked)
    sentence = "as one leaf its expected error rate is {}; that of its branches is {}."
    return cut_where(tree, stops, locked, sentence, own, as_split / cases)

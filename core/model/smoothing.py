"""What each node answers: its mean, or its classes' real rates. CART tempers those that rest on weak evidence."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.settings import Settings
from core.tree.impurity import entropy, majority
from core.tree.tree import Tree

TEXTBOOK_ROWS = 50  # A smaller table gets the tree that a textbook would draw.
# The likelihood-ratio statistic G at which a split is half believed: somewhat more than the best of many chance splits
# reaches. Chosen by experiment; see docs/evaluation.md.
_HALF_BELIEVED_RATES, _HALF_BELIEVED_MEANS = 20.0, 12.0
_MOST_STANDARD_ERRORS = 3.0
_CLEAR_LEAD = 0.05


def own_answers(tree: Tree, class_weights: Sequence[float]) -> Floats:
    """(nodes, classes) of rates without the class weights, or (nodes, 1) of means."""
    if tree.is_regression:
        return tree.inherited(tree.mean)[:, None]
    real = tree.inherited(tree.class_weight) / np.asarray(class_weights)
    return real / real.sum(axis=1, keepdims=True)


def node_answers(
    tree: Tree, class_weights: Sequence[float], settings: Settings, least_rows: int = TEXTBOOK_ROWS
) -> Floats:
    """The nodes' own answers, tempered for CART's classes and, if the settings say so, for numbers."""
    own = own_answers(tree, class_weights)
    if tree.is_regression:
        return _tempered_means(tree, own) if settings.leaf_answer == "tempered" else own
    if settings.algorithm != "cart" or tree.rows[0] < least_rows:
        return own
    deviance = 2 * np.log(2) * tree.rows * entropy(own)
    tempered = _tempered(tree, own, deviance - tree.sum_over_children(deviance), _HALF_BELIEVED_RATES)
    return _with_own_class(tree, tempered, own, np.asarray(class_weights))


def _tempered_means(tree: Tree, means: Floats) -> Floats:
    """No answer strays further from a node's mean than its rows allow, so rows that all agree keep their value."""
    unexplained = tree.sum_over_children(tree.squares) / np.maximum(tree.squares, 1e-300)
    tempered = _tempered(tree, means, -tree.rows * np.log(np.maximum(unexplained, 1e-300)), _HALF_BELIEVED_MEANS)
    with np.errstate(invalid="ignore", divide="ignore"):
        standard_error = np.where(tree.rows > 1, np.sqrt(tree.squares / tree.weight / (tree.rows - 1)), np.inf)
    reach = _MOST_STANDARD_ERRORS * standard_error[:, None]
    return tree.inherited(np.clip(tempered, means - reach, means + reach))


def _tempered(tree: Tree, own: Floats, evidence: Floats, half_believed: float) -> Floats:
    """Each node moves from its parent's answer toward its own, as far as the split between them is believed.

    A node's answer depends only on the splits above it, so pruning never changes it.
    """
    evidence = np.maximum(evidence, 0)
    belief = (evidence / (evidence + half_believed))[tree.parent, None]
    answers = own.copy()
    for begin, end in pairwise(np.searchsorted(tree.depth, np.arange(1, tree.depth[-1] + 2))):
        above = answers[tree.parent[begin:end]]
        answers[begin:end] = above + belief[begin:end] * (own[begin:end] - above)
    return answers


def _with_own_class(tree: Tree, answers: Floats, rates: Floats, class_weights: Floats) -> Floats:
    """Where tempering would change a node's class, go back toward its own rates until that class leads again."""
    own, votes = majority(tree), answers * class_weights
    nodes = np.flatnonzero(votes.argmax(axis=1) != own)
    own, votes, own_votes = own[nodes, None], votes[nodes], rates[nodes] * class_weights
    behind = np.maximum(votes - np.take_along_axis(votes, own, axis=1), 0)
    lead = np.maximum(np.take_along_axis(own_votes, own, axis=1) - own_votes, 0)
    back = (behind / np.maximum(behind + lead, 1e-300)).max(axis=1, keepdims=True)
    answers[nodes] += (back + _CLEAR_LEAD * (1 - back)) * (rates[nodes] - answers[nodes])
    return answers

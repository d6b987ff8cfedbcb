"""The loss that cross-validation minimises, and the size that it picks."""

import numpy as np

from core.arrays import Floats, Ints
from core.model.smoothing import TEXTBOOK_ROWS, node_answers
from core.model.target import Target
from core.settings import Settings
from core.tree.impurity import majority
from core.tree.tally import Tally
from core.tree.tree import Tree


def loss_label(settings: Settings) -> str:
    if settings.task == "regression":
        return "mean squared error"
    return "error rate" if _counts_errors(settings) else "Brier score"


def node_losses(tree: Tree, rows: Tally, target: Target, settings: Settings) -> tuple[Floats, Floats]:
    """The summed loss if each node answered: for the tallied rows that reach it, and for those that rest in it."""
    answers = node_answers(tree, target.class_weights, settings)
    if tree.is_regression:
        return rows.squared_errors(answers[:, 0])
    if _counts_errors(settings):
        wrong = np.arange(answers.shape[1]) != majority(tree)[:, None]
        return rows.class_losses(wrong * np.array(target.class_weights))
    return rows.class_losses((answers**2).sum(axis=1, keepdims=True) - 2 * answers + 1)


def most_leaves(tree: Tree, settings: Settings) -> int:
    """The ceiling on an automatic size."""
    if settings.size == "accurate":
        return tree.leaf_count
    return 25 if tree.is_regression else 20 * max(1, tree.class_weight.shape[1] - 2)


def standard_error(fold_losses: Floats, folds: int) -> Floats:
    """Of the mean over (folds of all repeats, sizes). Repeats reuse the rows, so they do not narrow it."""
    return fold_losses.std(axis=0, ddof=1) / np.sqrt(folds) if len(fold_losses) > 1 else np.zeros(fold_losses.shape[1])


def choose_size(tree: Tree, leaves: Ints, fold_losses: Floats, folds: int, settings: Settings) -> int:
    """The position among the rising `leaves` of the grown `tree`. With no folds, the largest under the ceiling."""
    allowed = int(np.searchsorted(leaves, most_leaves(tree, settings), side="right"))
    if not len(fold_losses):
        return allowed - 1
    losses = fold_losses[:, : max(allowed, 2)]
    mean = losses.mean(axis=0)
    best = int(np.argmax(mean <= mean.min() + 1e-12 * abs(mean[0])))
    gain_over_root = losses[:, :1] - losses[:, best : best + 1]
    if tree.rows[0] >= TEXTBOOK_ROWS and gain_over_root.mean() <= standard_error(gain_over_root, folds)[0]:
        return 0
    return int(np.argmax(mean <= mean[best] + standard_error(losses, folds)[best])) if settings.alpha == "1se" else best


def _counts_errors(settings: Settings) -> bool:
    return settings.prune == "ccp" and settings.cost == "errors"

"""The loss that cross-validation minimises, and the size that it picks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.evaluation.metrics import is_lopsided
from core.model.smoothing import TEXTBOOK_ROWS, node_answers
from core.model.target import Target
from core.settings import Settings
from core.tree.impurity import majority
from core.tree.tally import Tally
from core.tree.tree import Tree

_LOG_LOSS, _ERROR_RATE = "log loss", "error rate"
_LEAST_PROBABILITY = 1e-6
_ROWS_TO_RANK = 500
_NATS_PER_LEAF = 0.3  # Less than a useless leaf loses, so that it only settles near ties.


class Trial(NamedTuple):
    """The held-out rows' verdict on every size, under one weighting of them."""

    fold_losses: Floats  # (folds of all repeats, sizes)
    effective_rows: float  # How many rows of equal weight would hold as much evidence (Kish 1965).


def loss_label(settings: Settings) -> str:
    if settings.task == "regression":
        return "mean squared error"
    if settings.prune == "ccp" and settings.cost == "errors":
        return _ERROR_RATE
    # Log loss is quicker to see a rare class, but needs probabilities that are never 0: CART's tempered ones.
    return _LOG_LOSS if settings.algorithm == "cart" else "Brier score"


def node_losses(tree: Tree, rows: Tally, target: Target, settings: Settings) -> tuple[Floats, Floats]:
    """The summed loss if each node answered: for the tallied rows that reach it, and for those that rest in it."""
    # A fold has fewer rows than its table, and must not pass for a textbook's.
    answers = node_answers(tree, target.class_weights, settings, least_rows=0)
    if tree.is_regression:
        return rows.squared_errors(answers[:, 0])
    if loss_label(settings) == _ERROR_RATE:
        wrong = np.arange(answers.shape[1]) != majority(tree)[:, None]
        return rows.class_losses(wrong * np.array(target.class_weights))
    if loss_label(settings) == _LOG_LOSS:
        return rows.class_losses(-np.log(np.maximum(answers, _LEAST_PROBABILITY)))
    return rows.class_losses((answers**2).sum(axis=1, keepdims=True) - 2 * answers + 1)


def without_strays(class_rows: Floats) -> Floats:
    """The classes' rows, less any beyond the largest two that are a mere handful in a large table, such as a typo."""
    falling = np.sort(class_rows)[::-1]
    return falling[: max(2, int(np.count_nonzero(falling >= min(10, falling.mean() / 20))))]


def most_leaves(tree: Tree, settings: Settings) -> int:
    """The ceiling on an automatic size."""
    if settings.size == "accurate":
        return tree.leaf_count
    return 25 if tree.is_regression else 20 * max(1, len(without_strays(tree.class_rows[0])) - 2)


def standard_error(fold_losses: Floats, folds: int) -> Floats:
    """Of the mean over (folds of all repeats, sizes). Repeats reuse the rows, so they do not narrow it."""
    return fold_losses.std(axis=0, ddof=1) / np.sqrt(folds) if len(fold_losses) > 1 else np.zeros(fold_losses.shape[1])


def choose_size(tree: Tree, leaves: Ints, trials: Sequence[Trial], folds: int, settings: Settings) -> int:
    """The position among the rising `leaves` of the grown `tree`. With no folds, the largest under the ceiling.

    The first trial picks the size, and any of them may show that a tree beats one leaf.
    """
    allowed = int(np.searchsorted(leaves, most_leaves(tree, settings), side="right"))
    if not len(trials[0].fold_losses):
        return allowed - 1
    trials = [Trial(trial.fold_losses[:, : max(allowed, 2)], trial.effective_rows) for trial in trials]
    rows, losses = tree.rows[0], trials[0].fold_losses
    if rows >= TEXTBOOK_ROWS and not any(_beats_one_leaf(trial, rows, folds, settings) for trial in trials):
        return 0
    mean = losses.mean(axis=0)
    best = _first_least(mean)
    if settings.alpha == "1se":
        return int(np.argmax(mean <= mean[best] + standard_error(losses, folds)[best]))
    per_leaf = _leaning(tree, settings) * _nat(mean, rows, settings)
    return _first_least(mean + leaves[: len(mean)] * per_leaf) if best else 0


def _nat(mean_losses: Floats, rows: float, settings: Settings) -> float:
    """One nat of evidence in all the held-out rows, in the loss's units. A squared loss falls by twice its size."""
    return float(1.0 if loss_label(settings) == _LOG_LOSS else 2 * mean_losses.min()) / rows


def _beats_one_leaf(trial: Trial, rows: float, folds: int, settings: Settings) -> bool:
    """On pure noise the best of many sizes often wins by a hair, so it must also pay Schwarz's price."""
    losses, mean = trial.fold_losses, trial.fold_losses.mean(axis=0)
    gain = losses[:, :1] - losses[:, [_first_least(mean)]]
    # Tempered means lose less on a chance split, so they pay more.
    price = np.log(rows) * (0.75 if settings.leaf_answer == "tempered" else 0.5)
    return bool(gain.mean() > max(standard_error(gain, folds)[0], price * _nat(mean, trial.effective_rows, settings)))


def _first_least(values: Floats) -> int:
    return int(np.argmax(values <= values.min() + 1e-12 * abs(values[0])))


def _leaning(tree: Tree, settings: Settings) -> float:
    """Near its best the loss is flat. More leaves there rank a rare class better; otherwise they only add clutter."""
    if loss_label(settings) == _LOG_LOSS and tree.rows[0] >= _ROWS_TO_RANK and is_lopsided(tree.class_rows[0]):
        return -_NATS_PER_LEAF
    return _NATS_PER_LEAF if settings.size == "readable" else 0.0

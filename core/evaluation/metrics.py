"""Scores of predictions against the truth. Row weights count; class weights never do."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Rows
from core.evaluation.outcomes import Outcomes
from core.evaluation.ranking import auc, dot
from core.model.target import Target

Scores = dict[str, float | None]
_LOPSIDED = 2 / 3  # From this share of the commonest class, accuracy hides what a tree finds.
_LEAST_PROBABILITY = float(np.finfo(np.float64).eps)


class Metric(NamedTuple):
    name: str
    label: str

    @property
    def word(self) -> str:
        """The label as it stands inside a sentence."""
        return self.name if self.name == "accuracy" else self.label


LABELS = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "auc": "AUC",
    "log_loss": "Log loss",
    "r2": "R²",
    "rmse": "RMSE",
    "mae": "MAE",
}
MEANINGS = {
    "accuracy": "The share of rows that get the right class.",
    "balanced_accuracy": "The share of each class that is found, averaged over the classes.",
    "precision": "Of the rows predicted to be in a class, the share that are.",
    "recall": "Of the rows that are in a class, the share that are found.",
    "f1": "Precision and recall in one figure; 1 is perfect.",
    "auc": "How often a row of the class is rated above one that is not. 0.5 is chance, 1 is perfect.",
    "log_loss": "How far the probabilities are from what happened. Lower is better.",
    "r2": "The share of the variation that is explained. 0 is no better than the average, 1 is perfect.",
    "rmse": "Root mean squared error: the usual size of an error, with large ones counting more.",
    "mae": "Mean absolute error: the average size of an error.",
}


def is_lopsided(class_totals: Floats) -> bool:
    return bool(class_totals.max() >= _LOPSIDED * class_totals.sum())


def headline_metric(target: Target, guess: Floats) -> Metric:
    """The score that lists lead with, from the training rows' class shares or totals. Higher is better."""
    name = "r2" if target.is_regression else "auc" if is_lopsided(guess) else "accuracy"
    return Metric(name, LABELS[name])


def format_metric(name: str, value: float | None) -> str:
    if value is None:
        return "–"
    kind = name.removeprefix("guess_")
    if kind in ("accuracy", "balanced_accuracy", "precision", "recall"):
        return f"{value:.1%}"
    if kind in ("rmse", "mae"):
        return f"{value:,.0f}" if 1000 <= value < 1e15 else f"{value:#.4g}"
    return f"{round(value, 3) + 0.0:.3f}"  # Adding zero turns -0 into 0.


def measure(outcomes: Outcomes) -> Scores:
    """Every metric by name, and as guess_NAME what a tree of one leaf scores. None where one is undefined.

    Precision, recall and F1 are the focus's with two classes, and the mean over the classes with more.
    """
    if not outcomes.weights.sum():
        return {}
    return _measure_numbers(outcomes) if outcomes.target.is_regression else _measure_classes(outcomes)


def actual_classes(outcomes: Outcomes) -> Rows:
    """Each row's class, with those that training never saw after all the others."""
    return np.where(outcomes.actual < 0, len(outcomes.target.classes), outcomes.actual).astype(np.intp)


def confusion(outcomes: Outcomes) -> Floats:
    """Weight by (actual, predicted) class, with a last row for unseen classes if there are any."""
    count = len(outcomes.target.classes)
    cells = np.bincount(actual_classes(outcomes) * count + outcomes.classes, outcomes.weights, count * count + count)
    table = cells.astype(np.float64).reshape(count + 1, count)
    return table if table[count].any() else table[:count]


def rows_in_cell(outcomes: Outcomes, actual: int, predicted: int) -> Rows:
    """The table's rows behind one cell of the confusion matrix."""
    return np.unique(outcomes.rows[(actual_classes(outcomes) == actual) & (outcomes.classes == predicted)])


def _measure_classes(outcomes: Outcomes) -> Scores:
    target, weights, actual = outcomes.target, outcomes.weights, actual_classes(outcomes)
    count, total = len(target.classes), weights.sum()
    present = np.bincount(actual, weights, count + 1)
    called = np.bincount(outcomes.classes, weights, count + 1)
    right = np.bincount(actual, weights * (actual == outcomes.classes), count + 1)
    scored = np.arange(count + 1) == target.focus if count == 2 else present + called > 0

    def mean_ratio(top: np.ndarray, bottom: np.ndarray, over: np.ndarray) -> float | None:
        ratios = top[over] / np.where(bottom > 0, bottom, 1)[over]
        return float(ratios.mean()) if bottom[over].any() else None

    def log_loss(probabilities: np.ndarray, weight: np.ndarray) -> float:
        return dot(-np.log(np.maximum(probabilities, _LEAST_PROBABILITY)), weight) / float(total) + 0.0

    given = outcomes.estimates.take(np.arange(len(actual)) * count + np.minimum(actual, count - 1)) * (actual < count)
    area, commonest = auc(outcomes), np.argmax(outcomes.guess)
    return {
        "accuracy": float(right.sum() / total),
        "balanced_accuracy": mean_ratio(right, present, present > 0),
        "precision": mean_ratio(right, called, scored),
        "recall": mean_ratio(right, present, scored),
        "f1": mean_ratio(2 * right, present + called, scored),
        "auc": area[0] if area else None,
        "log_loss": log_loss(given, weights),
        "guess_accuracy": float(present[commonest] / total),
        "guess_balanced_accuracy": float((present[commonest] > 0) / np.count_nonzero(present)),
        "guess_auc": 0.5 if area else None,
        "guess_log_loss": log_loss(np.append(outcomes.guess, 0.0), present),
    }


def _measure_numbers(outcomes: Outcomes) -> Scores:
    actual, share = outcomes.actual, outcomes.weights / outcomes.weights.sum()
    variance = dot(share, (actual - dot(share, actual)) ** 2) if np.ptp(actual) else 0.0
    scores: Scores = {}
    for prefix, estimate in (("", outcomes.estimates[:, 0]), ("guess_", outcomes.guess)):
        errors = np.abs(actual - estimate)
        squared = dot(share, errors**2)
        scores[prefix + "r2"] = 1 - squared / variance if variance else None
        scores[prefix + "rmse"] = squared**0.5
        scores[prefix + "mae"] = dot(share, errors)
    return scores

"""The line above the picture: how large the tree is, and how it scores beside always guessing."""

import numpy as np

from core.arrays import Floats
from core.evaluation.metrics import Scores, format_metric, headline_metric, measure
from core.evaluation.outcomes import Outcomes
from core.evaluation.summary import Evaluation
from core.model.model import Model
from core.tree.wording import size_words

JOINT = "  ·  "


def headline(model: Model, outcomes: Outcomes | None, rows: str) -> str:
    """`rows` says where the outcomes come from: "test", "cross-validated" or "training"."""
    return _line(model, measure(outcomes), outcomes.guess, rows) if outcomes else size_words(model.tree, JOINT)


def saved_headline(model: Model, evaluation: Evaluation | None) -> str:
    if not (evaluation and evaluation.samples):
        return size_words(model.tree, JOINT)
    most_trusted = evaluation.samples[0]
    return _line(model, most_trusted.scores, model.answers[0], most_trusted.label.lower())


def _line(model: Model, scores: Scores, guess: Floats, rows: str) -> str:
    def shown(name: str) -> str:
        return format_metric(name, scores.get(name))

    if model.target.is_regression:
        parts = [f"R² {shown('r2')}", f"mean error {shown('mae')} (always guessing the average: {shown('guess_mae')})"]
    else:
        commonest = model.target.classes[int(np.argmax(guess))]
        parts = [f"AUC {shown('auc')}"] if headline_metric(model.target, guess).name == "auc" else []
        parts.append(f"accuracy {shown('accuracy')} (always guessing {commonest}: {shown('guess_accuracy')})")
    return f"{size_words(model.tree, JOINT)}{JOINT}{rows} {JOINT.join(parts)}"

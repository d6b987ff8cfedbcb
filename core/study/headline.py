"""The line above the picture: how large the tree is, and how it scores beside always guessing."""

import numpy as np

from core.evaluation.metrics import format_metric, headline_metric, measure
from core.evaluation.outcomes import Outcomes
from core.model.model import Model
from core.tree.wording import counted

JOINT = "  ·  "


def headline(model: Model, outcomes: Outcomes | None = None, rows: str = "") -> str:
    """`rows` says where the outcomes come from: "test", "cross-validated" or "training"."""
    parts = [counted(model.tree.leaf_count, "leaf", "leaves"), f"depth {model.tree.depth[-1]}"]
    if outcomes is None or not (scores := measure(outcomes)):
        return JOINT.join(parts)
    shown = {name: format_metric(name, value) for name, value in scores.items()}
    if model.target.is_regression:
        parts.append(f"{rows} R² {shown['r2']}")
        parts.append(f"mean error {shown['mae']} (always guessing the average: {shown['guess_mae']})")
    else:
        accuracy = f"{rows} accuracy"
        if headline_metric(model.target, outcomes.guess).name == "auc":
            parts.append(f"{rows} AUC {shown['auc']}")
            accuracy = "accuracy"
        commonest = model.target.classes[int(np.argmax(outcomes.guess))]
        parts.append(f"{accuracy} {shown['accuracy']} (always guessing {commonest}: {shown['guess_accuracy']})")
    return JOINT.join(parts)

"""A tree's scores, kept so that the next tree can be set against them."""

from dataclasses import dataclass

import numpy as np

from core.evaluation.metrics import Metric, format_metric
from core.evaluation.outcomes import Outcomes
from core.evaluation.uncertainty import Score, score
from core.study.choices import Choices
from core.study.judging.compare import method_name, metric_of
from core.study.result import Result
from core.wording import counted

CROSS_VALIDATED, TEST = "cross-validated", "test"


@dataclass(frozen=True, eq=False)
class Pin:
    choices: Choices
    name: str
    leaves: int
    metric: Metric
    scores: dict[str, Score]  # By kind of rows, with the fairest for choosing first.
    basis: dict[str, int]  # The same: a hash of the rows and their true answers.

    def describe(self, kind: str | None = None) -> str:
        kind = kind or next(iter(self.scores), None)
        figure = (
            f", {kind} {self.metric.word} {format_metric(self.metric.name, self.scores[kind].value)}" if kind else ""
        )
        return f"{self.name}, {counted(self.leaves, 'leaf', 'leaves')}{figure}"

    def shared_rows(self, other: "Pin") -> str | None:
        """The kind of rows on which both were scored alike."""
        alike = (kind for kind in self.scores if kind in other.scores and self.basis[kind] == other.basis[kind])
        return next(alike, None) if self.metric == other.metric else None


def pin(result: Result, cross_validation: Outcomes | None) -> Pin:
    model, scores, basis = result.model, {}, {}
    metric = metric_of(result.question)
    for kind, outcomes in ((CROSS_VALIDATED, cross_validation), (TEST, result.test)):
        if outcomes and (found := score(outcomes, metric.name)):
            rows, first = np.unique(outcomes.rows, return_index=True)
            truth = (rows, outcomes.actual[first], outcomes.weights[first])
            scores[kind], basis[kind] = found, hash((model.target.name, *(array.tobytes() for array in truth)))
    name = method_name(model.settings.algorithm, model.settings.prune) + (", edited" if result.choices.edits else "")
    return Pin(result.choices, name, model.tree.leaf_count, metric, scores, basis)


def against_pin(pinned: Pin, current: Pin) -> str:
    if current.choices == pinned.choices:
        return f"Pinned: {pinned.describe()}. Change the tree to compare."
    kind = pinned.shared_rows(current)
    both = f"Pinned: {pinned.describe(kind)}. Now: {current.describe(kind)}."
    if kind is None:
        return f"{both} They were not scored on the same rows and target, so they cannot be compared."
    if current.scores[kind].beats(pinned.scores[kind]):
        return f"{both} The new tree is better, beyond the noise."
    if pinned.scores[kind].beats(current.scores[kind]):
        return f"{both} The pinned tree is better, beyond the noise."
    return f"{both} That is a tie: the difference is within the noise."

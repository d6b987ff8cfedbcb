"""How far a score, or the gap between two, could move with other rows like these."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.evaluation.outcomes import Outcomes
from core.evaluation.ranking import auc, dot

SURE = 1.96  # Standard errors on each side of a 95% interval.


@dataclass(frozen=True, eq=False)
class Score:
    value: float
    # By row of the table: how far that row moves the score. Scores on the same rows are compared row by row.
    influence: NDArray[np.float32]

    @cached_property
    def error(self) -> float:
        return dot(self.influence, self.influence) ** 0.5

    @property
    def is_above_zero(self) -> bool:
        """Beyond the noise."""
        return self.value > SURE * self.error + 1e-9

    def beats(self, other: "Score") -> bool:
        """Whether one way of growing trees is better than another, beyond the noise.

        Other training rows would give other trees, which the scored rows cannot show: the variance is doubled for that
        (after Nadeau and Bengio 2003). A gap smaller than the score's own error is too small to matter.
        """
        gap, reach = self.value - other.value, SURE * 2**0.5
        if gap <= max(self.error, 1e-9):
            return False
        return gap > reach * (self.error + other.error) or gap > reach * (self - other).error  # The first is quick.

    def __sub__(self, other: "Score") -> "Score":
        influence = np.zeros(max(len(self.influence), len(other.influence)), np.float32)
        influence[: len(self.influence)] = self.influence
        influence[: len(other.influence)] -= other.influence
        return Score(self.value - other.value, influence)


def score(outcomes: Outcomes, metric: str) -> Score | None:
    """Accuracy, AUC or R² with its uncertainty; None where it is undefined."""
    total = outcomes.weights.sum()
    if not total:
        return None
    share, actual = outcomes.weights / total, outcomes.actual
    if metric == "accuracy":
        right = actual == outcomes.classes
        value = dot(share, right)
        influence = share * (right - value)
    elif metric == "r2" and np.ptp(actual[share > 0]):
        errors, spread = (actual - outcomes.estimates[:, 0]) ** 2, (actual - dot(share, actual)) ** 2
        value = 1 - dot(share, errors) / dot(share, spread)
        influence = share * ((1 - value) * spread - errors) / dot(share, spread)
    elif metric == "auc" and (area := auc(outcomes, with_influence=True)):
        value, influence = area
    else:
        return None
    # Repeats of cross-validation bring no new rows, so each row's parts are added before they are squared.
    return Score(value, np.bincount(outcomes.rows, influence).astype(np.float32))


def interval(found: Score, metric: str, rows: float) -> tuple[float, float]:
    """The 95% interval. For a share it is Wilson's, which stays wide when a few rows are all right."""
    value, error = found.value, found.error
    if metric == "r2":
        return value - SURE * error, min(1.0, value + SURE * error)
    variance = max(0.0, value * (1 - value))
    pull = SURE**2 / (variance / error**2 if min(error, variance) > 1e-9 else rows)
    reach = (pull * variance + pull**2 / 4) ** 0.5
    return (value + pull / 2 - reach) / (1 + pull), (value + pull / 2 + reach) / (1 + pull)

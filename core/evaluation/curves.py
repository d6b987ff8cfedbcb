"""The points of the evaluation charts. They are few, and pooled, so that a saved model holds no data rows."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.evaluation.outcomes import Outcomes
from core.evaluation.ranking import rank_class, running_share

_MOST_POINTS = 200
_CALIBRATION_GROUPS = 10
_GRID = 50
_BARS = 31


@dataclass(frozen=True)
class Curve:
    x: tuple[float, ...]
    y: tuple[float, ...]
    share: tuple[float, ...] = ()  # Of the rows behind each point, where points are groups of rows.

    def __post_init__(self) -> None:
        if not self.x or len(self.y) != len(self.x) or len(self.share) not in (0, len(self.x)):
            raise ValueError("A curve needs points, each with all its coordinates")


def curves(outcomes: Outcomes) -> dict[str, Curve]:
    """By name: fit and residuals for numbers; roc, gains and calibration of the focus against the other classes."""
    if outcomes.target.is_regression:
        return {"fit": _fit(outcomes), "residuals": _residuals(outcomes)}
    ranking = rank_class(outcomes, outcomes.target.focus)
    if not (ranking.cases.any() and ranking.others.any()):
        return {}
    weight = ranking.cases + ranking.others
    taken, caught = running_share(weight), running_share(ranking.cases)
    group = ((taken[:-1] + taken[1:]) / 2 * _CALIBRATION_GROUPS).astype(np.intp)
    return {
        "roc": _thinned(running_share(ranking.others), caught),
        "gains": _thinned(taken, caught),
        "calibration": _pooled(group, weight, ranking.probability * weight, ranking.cases),
    }


def _curve(*coordinates: Floats) -> Curve:
    return Curve(*(tuple(values.tolist()) for values in coordinates))


def _thinned(x: Floats, y: Floats) -> Curve:
    """A rising line with its points evenly spread along it."""
    if len(x) <= _MOST_POINTS:
        return _curve(x, y)
    kept = np.unique(np.searchsorted(x + y, np.linspace(0, x[-1] + y[-1], _MOST_POINTS)))
    return _curve(x[kept], y[kept])


def _pooled(group: np.ndarray, weight: Floats, weighted_x: Floats, weighted_y: Floats) -> Curve:
    total, x, y = (np.bincount(group, values).astype(np.float64) for values in (weight, weighted_x, weighted_y))
    filled = total > 0
    return _curve(x[filled] / total[filled], y[filled] / total[filled], total[filled] / total.sum())


def _fit(outcomes: Outcomes) -> Curve:
    """Predicted against actual, counted on a grid. An actual value is known only to its cell."""
    predicted, actual, weights = outcomes.estimates[:, 0], outcomes.actual, outcomes.weights
    low = min(predicted.min(), actual.min())
    step = (max(predicted.max(), actual.max()) - low) / _GRID or 1.0
    column, line = (((values - low) / step + 0.5).astype(np.intp) for values in (predicted, actual))
    return _pooled(column * (_GRID + 1) + line, weights, predicted * weights, (low + line * step) * weights)


def _residuals(outcomes: Outcomes) -> Curve:
    """A histogram of actual minus predicted, centred on zero. The outer bars also hold the farthest 1%."""
    residuals = outcomes.actual - outcomes.estimates[:, 0]
    reach = float(np.quantile(np.abs(residuals), 0.99, method="higher")) or 1.0
    bar = np.rint((np.clip(residuals / reach, -1, 1) + 1) * (_BARS // 2)).astype(np.intp)
    heights = np.bincount(bar, outcomes.weights, _BARS) / outcomes.weights.sum()
    return _curve(np.linspace(-reach, reach, _BARS), heights)

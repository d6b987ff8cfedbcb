from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

from core.evaluation.curves import curves
from tests.cases.outcomes import class_outcomes, number_outcomes


def test_roc_is_scikit_learns():
    outcomes = class_outcomes(weighted=True)
    x, y, _ = roc_curve(
        outcomes.actual, outcomes.estimates[:, 1], sample_weight=outcomes.weights, drop_intermediate=False
    )
    roc = curves(outcomes)["roc"]
    assert roc.x == pytest.approx(x)
    assert roc.y == pytest.approx(y)


def test_a_long_curve_is_thinned_and_keeps_its_area():
    outcomes = class_outcomes(rows=5000)
    given = np.clip(outcomes.estimates[:, 1] + np.random.default_rng(0).normal(0, 0.01, 5000), 0, 1)
    roc = curves(replace(outcomes, estimates=np.column_stack([1 - given, given])))["roc"]
    assert len(roc.x) <= 200
    assert np.trapezoid(roc.y, roc.x) == pytest.approx(roc_auc_score(outcomes.actual, given), abs=1e-3)


def test_gains_and_calibration_worked_by_hand():
    given, actual = np.array([0.8] * 4 + [0.1] * 6), np.array([1.0, 1, 1, 0, 1, 0, 0, 0, 0, 0])
    found = curves(replace(class_outcomes(rows=10), actual=actual, estimates=np.column_stack([1 - given, given])))
    assert (*found["gains"].x, *found["gains"].y) == pytest.approx((0, 0.4, 1, 0, 0.75, 1))
    assert (*found["calibration"].x, *found["calibration"].y) == pytest.approx((0.8, 0.1, 3 / 4, 1 / 6))


def test_charts_of_numbers_count_every_row_and_keep_none():
    outcomes = number_outcomes()
    fit, residuals = curves(outcomes).values()
    assert sum(fit.share) == pytest.approx(1) == sum(residuals.y)
    assert np.dot(fit.y, fit.share) == pytest.approx(outcomes.actual.mean(), abs=0.02)
    assert np.isin(fit.y, outcomes.actual).sum() <= 2  # The ends of the axis.

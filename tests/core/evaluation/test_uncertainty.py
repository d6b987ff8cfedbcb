from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from core.evaluation.metrics import measure
from core.evaluation.uncertainty import interval, score
from tests.cases.outcomes import class_outcomes, number_outcomes


@pytest.mark.parametrize(
    ("metric", "make"),
    [
        ("accuracy", lambda seed: class_outcomes(seed=seed, weighted=True)),
        ("auc", lambda seed: class_outcomes(seed=seed, weighted=True)),
        ("auc", lambda seed: class_outcomes(seed=seed, folds=5)),
        ("auc", lambda seed: class_outcomes((0.7, 0.2, 0.1), seed=seed)),
        ("r2", lambda seed: number_outcomes(seed=seed, weighted=True)),
    ],
)
def test_the_error_is_the_spread_of_the_score_over_new_samples(metric, make):
    found = [score(make(seed), metric) for seed in range(200)]
    assert found[0].value == pytest.approx(measure(make(0))[metric])
    assert np.mean([one.error for one in found]) == pytest.approx(np.std([one.value for one in found]), rel=0.15)


def test_repeats_of_the_same_rows_bring_no_certainty():
    once = class_outcomes()
    names = ("rows", "actual", "estimates", "classes", "weights")
    twice = replace(once, **{name: np.concatenate([getattr(once, name)] * 2) for name in names})
    assert score(twice, "accuracy").error == pytest.approx(score(once, "accuracy").error)


def test_scores_on_the_same_rows_are_compared_row_by_row():
    outcomes = class_outcomes()
    spoilt = outcomes.classes.copy()
    spoilt[np.flatnonzero(outcomes.actual == spoilt)[:8]] ^= 1
    better, worse = score(outcomes, "accuracy"), score(replace(outcomes, classes=spoilt), "accuracy")
    assert (better - worse).value < 1.96 * better.error  # Apart, the two could not be told from each other.
    assert (better - worse).is_above_zero
    assert not (better - better).is_above_zero


@pytest.mark.parametrize("right", [14, 20])
def test_the_interval_of_accuracy_is_wilsons(right):
    outcomes = replace(class_outcomes(rows=20), actual=np.ones(20), classes=(np.arange(20) < right).astype(int))
    expected = binomtest(right, 20).proportion_ci(method="wilson")
    assert interval(score(outcomes, "accuracy"), "accuracy", 20) == pytest.approx(tuple(expected), abs=1e-4)

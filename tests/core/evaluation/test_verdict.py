from dataclasses import replace

import numpy as np
import pytest

from core.evaluation.decision import cutoff_in_use, decision_words
from core.evaluation.metrics import measure
from core.evaluation.verdict import verdict
from core.model.target import Target
from tests.cases.outcomes import class_outcomes, number_outcomes


def judged(honest, training=None):
    return verdict(honest, measure(honest), measure(training or honest), leaves=5)


def test_a_rare_class_leads_with_what_the_top_rows_catch():
    given, actual = np.repeat([0.3, 0.02], [100, 900]), np.repeat([1.0, 0, 1, 0], [23, 77, 27, 873])
    outcomes = replace(class_outcomes((0.95, 0.05), 1000), actual=actual, estimates=np.column_stack([1 - given, given]))
    lead, *rest = judged(outcomes)
    assert lead.startswith('On 1,000 test rows, the top 10% of rows catch 46% of the "yes" cases, 4.6 times')
    assert "accuracy" not in " ".join(rest)


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.75, 0.25), (0.4, 0.3, 0.3)])
def test_skill_is_told_from_chance(shares):
    assert judged(class_outcomes(shares))[1].startswith("That is clearly better than guessing")
    praised = ["clearly better" in judged(class_outcomes(shares, skill=0, seed=seed))[1] for seed in range(60)]
    assert sum(praised) <= 4


def test_a_few_right_rows_prove_nothing():
    outcomes = replace(class_outcomes((0.5, 0.5), 3), actual=np.array([0.0, 1, 0]), classes=np.array([0, 1, 0]))
    assert "could be chance" in judged(outcomes)[1]


def test_overfitting_is_named():
    assert judged(number_outcomes(noise=2), number_outcomes(noise=0.1))[2].startswith("It overfits")
    assert judged(number_outcomes(), number_outcomes(seed=1))[2].startswith("It does not overfit")


def test_the_kind_of_rows_is_named_and_training_rows_give_no_verdict():
    assert judged(class_outcomes(folds=5))[0].startswith("Cross-validated on 400 rows")
    assert "not been checked" in verdict(None, {}, measure(class_outcomes()), 5)[0]


def test_costs_are_added_up_per_hundred_rows():
    actual, classes = np.repeat([1.0, 1, 0, 0], [15, 5, 10, 70]), np.repeat([1, 0, 1, 0], [15, 5, 10, 70])
    outcomes = replace(class_outcomes(rows=100), actual=actual, classes=classes)
    assert decision_words(outcomes, 10, 1) == (
        'Its mistakes cost 60 per 100 rows, against 80 for always answering "yes".',
    )
    assert "lower the cut-off" in decision_words(replace(outcomes, classes=0 * classes), 1, 1)[0]


def test_class_weights_move_the_cutoff():
    target = Target("answer", ("no", "yes"), (1.0, 4.0), focus=1)
    assert cutoff_in_use(target) == pytest.approx(0.2)
    assert target.decide(np.array([[0.81, 0.19], [0.79, 0.21]])).tolist() == [0, 1]

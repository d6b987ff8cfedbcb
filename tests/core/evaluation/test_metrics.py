from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as peer

from core.evaluation.metrics import confusion, format_metric, headline_metric, measure, rows_in_cell
from tests.cases.outcomes import class_outcomes, number_outcomes


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("shares", [(0.7, 0.3), (0.5, 0.3, 0.17, 0.03)])
def test_class_metrics_are_scikit_learns(shares, weighted):
    outcomes = class_outcomes(shares, weighted=weighted)
    actual, called, given = outcomes.actual, outcomes.classes, outcomes.estimates
    weights, two = {"sample_weight": outcomes.weights}, len(shares) == 2
    averaged = {"average": "binary" if two else "macro", "zero_division": 0, **weights}
    assert measure(outcomes) == pytest.approx(
        {
            "accuracy": peer.accuracy_score(actual, called, **weights),
            "balanced_accuracy": peer.balanced_accuracy_score(actual, called, **weights),
            "precision": peer.precision_score(actual, called, **averaged),
            "recall": peer.recall_score(actual, called, **averaged),
            "f1": peer.f1_score(actual, called, **averaged),
            "auc": peer.roc_auc_score(actual, given[:, 1] if two else given, multi_class="ovr", **weights),
            "log_loss": peer.log_loss(actual, given, **weights),
            "guess_accuracy": peer.accuracy_score(actual, 0 * called, **weights),
            "guess_balanced_accuracy": peer.balanced_accuracy_score(actual, 0 * called, **weights),
            "guess_auc": 0.5,
            "guess_log_loss": peer.log_loss(actual, np.tile(shares, (len(actual), 1)), **weights),
        }
    )
    assert confusion(outcomes) == pytest.approx(peer.confusion_matrix(actual, called, **weights))


@pytest.mark.parametrize("weighted", [False, True])
def test_number_metrics_are_scikit_learns(weighted):
    outcomes = number_outcomes(weighted=weighted)
    peers = {"r2": peer.r2_score, "rmse": peer.root_mean_squared_error, "mae": peer.mean_absolute_error}
    expected = {
        prefix + name: score(outcomes.actual, estimates, sample_weight=outcomes.weights)
        for prefix, estimates in (("", outcomes.estimates[:, 0]), ("guess_", np.full(400, 50.0)))
        for name, score in peers.items()
    }
    assert measure(outcomes) == pytest.approx(expected)


def test_cross_validated_auc_pairs_rows_within_their_fold():
    outcomes = class_outcomes(folds=5)
    parts = [(outcomes.actual[outcomes.fold == k], outcomes.estimates[outcomes.fold == k, 1]) for k in range(5)]
    pairs = [actual.sum() * (1 - actual).sum() for actual, _ in parts]
    expected = np.average([peer.roc_auc_score(*part) for part in parts], weights=pairs)
    assert measure(outcomes)["auc"] == pytest.approx(expected)


def test_folds_of_one_row_are_pooled_for_auc():
    outcomes = class_outcomes(rows=20, folds=20)
    assert measure(outcomes)["auc"] == pytest.approx(peer.roc_auc_score(outcomes.actual, outcomes.estimates[:, 1]))


def test_a_class_that_training_never_saw_is_an_error_with_a_row_of_its_own():
    outcomes = class_outcomes(rows=10)
    actual = outcomes.classes.astype(float)
    actual[3] = -1
    outcomes = replace(outcomes, actual=actual)
    assert measure(outcomes)["accuracy"] == pytest.approx(0.9)
    assert confusion(outcomes).shape == (3, 2)
    assert rows_in_cell(outcomes, 2, outcomes.classes[3]).tolist() == [3]


def test_undefined_metrics_are_none():
    one_class = replace(class_outcomes(), actual=np.zeros(400), classes=np.zeros(400, int))
    assert [measure(one_class)[name] for name in ("auc", "precision", "recall", "f1")] == [None] * 4
    assert measure(replace(number_outcomes(), actual=np.full(400, 0.1)))["r2"] is None
    assert measure(class_outcomes(rows=0)) == {}


def test_the_headline_follows_the_balance_of_the_classes():
    cases = [class_outcomes((0.55, 0.45)), class_outcomes((0.9, 0.1)), number_outcomes()]
    assert [headline_metric(case.target, case.guess).name for case in cases] == ["accuracy", "auc", "r2"]


def test_figures_are_written_in_their_own_units():
    cases = [("accuracy", 0.8123), ("r2", -1e-9), ("guess_rmse", 12345.6), ("auc", None)]
    assert [format_metric(*case) for case in cases] == ["81.2%", "0.000", "12,346", "–"]

import msgspec
import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.drawing.charts.evaluation_charts import chart_images
from core.evaluation.metrics import measure
from core.evaluation.summary import Evaluation
from core.progress import Progress
from tests.helpers.studies import PLAIN, choices_for, messy_frame, reference_frame, result_of, study_of


def evaluated(frame, **settings):
    study, choices = study_of(frame), choices_for(frame, **settings)
    result = study.result(choices, Progress())
    return result, result.evaluation(study.cross_validation(choices, Progress()))


@pytest.mark.parametrize(
    ("criterion", "peer"),
    [
        ("gini", DecisionTreeClassifier(max_depth=3)),
        ("entropy", DecisionTreeClassifier(max_depth=3, criterion="entropy")),
        ("squared-error", DecisionTreeRegressor(max_depth=3)),
    ],
)
def test_importance_is_scikit_learns(criterion, peer):
    frame = reference_frame("diabetes").iloc[:, : -1 if criterion == "squared-error" else None]
    shares = peer.fit(frame.iloc[:, :-1], frame.iloc[:, -1]).feature_importances_
    importance = result_of(frame, **PLAIN, criterion=criterion, max_depth=3).evaluation(None).importance
    assert dict(importance) == pytest.approx({name: share for name, share in zip(frame, shares, strict=False) if share})


def test_the_kinds_of_rows_are_labelled_and_kept_apart():
    result, evaluation = evaluated(reference_frame("credit-g"))
    assert evaluation.score_table()[0] == ["", "Test", "Cross-validated", "Training", "Guessing"]
    assert [np.sum(sample.confusion) for sample in evaluation.samples] == [250, 750, 750]
    assert evaluation.samples[0].scores == measure(result.test)
    assert evaluation.samples[2].scores == measure(result.training)


def test_repeats_of_cross_validation_count_each_row_once():
    _, evaluation = evaluated(reference_frame("iris"))
    assert evaluation.verdict[0].startswith("Cross-validated on 150 rows")
    assert np.sum(evaluation.samples[0].confusion, axis=1) == pytest.approx([50, 50, 50])


def test_costs_move_the_predictions_and_leave_the_rates():
    (plain, before), (costed, after) = (evaluated(reference_frame("credit-g"), miss_cost=cost) for cost in (1.0, 5.0))
    assert costed.model.answers == pytest.approx(plain.model.answers)
    assert after.samples[0].scores["recall"] > before.samples[0].scores["recall"] + 0.2
    assert after.verdict[-1].startswith("Its mistakes cost")


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_an_evaluation_is_plain_data_with_charts_that_keep_names_as_text(classes):
    frame = messy_frame(0, classes=classes).rename(columns={"smooth": "<b>$收入$"})
    _, evaluation = evaluated(frame, weight_column="w", prune="none", folds=3)
    assert msgspec.convert(msgspec.to_builtins(evaluation), Evaluation) == evaluation
    charts = chart_images(evaluation)
    assert len(charts) == (4 if classes else 3)
    assert "&lt;b&gt;$收入$" in charts[0][1]


@pytest.mark.parametrize("y", [["a"] * 6, [2.5] * 6, ["a"] * 5 + ["b"], [0.5, 1.5], ["a"]])
def test_tables_with_next_to_nothing_still_get_a_verdict_and_charts(y):
    frame = messy_frame(0, 60, blanks=0).head(len(y)).assign(y=y)
    _, evaluation = evaluated(frame)
    assert evaluation.verdict
    assert "nan" not in str(evaluation.score_table()) + str(evaluation.verdict) + str(chart_images(evaluation))

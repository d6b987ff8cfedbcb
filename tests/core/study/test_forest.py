import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from core.errors import Cancelled, UserError
from core.evaluation.forest import top_share
from core.progress import Progress
from core.study.judging.forest import ForestTrial
from tests.benchmarks.timing import generated
from tests.helpers.studies import WHOLE, choices_for, study_of


def question_of(frame, **settings):
    return study_of(frame).question(choices_for(frame, **settings), Progress())


@pytest.mark.parametrize(("classes", "peer"), [(2, RandomForestClassifier), (0, RandomForestRegressor)])
def test_the_forest_is_as_accurate_as_scikit_learns_and_finds_the_telling_column(classes, peer):
    question = question_of(generated(1500, 6, classes), test_share=0.7)
    x, y, train, test = question.matrix.T, question.actual, question.partition.train, question.partition.test
    report = ForestTrial(question).run(Progress())
    theirs = peer(random_state=0).fit(x[train], y[train]).score(x[test], y[test])
    assert report.score.value == pytest.approx(theirs, abs=0.03)
    assert report.columns[0][0] == "x0"
    assert report.columns[0][2] > 0.8 > 0.4 > report.columns[-1][2]


def test_a_stopped_forest_carries_on_to_the_same_answers():
    question = question_of(generated(120, 5), folds=2)
    trial, impatient = ForestTrial(question), Progress(lambda _, fraction: fraction and impatient.cancel())
    with pytest.raises(Cancelled):
        trial.run(impatient)
    resumed, unbroken = trial.outcomes(Progress()), ForestTrial(question).outcomes(Progress())
    assert np.array_equal(resumed.estimates, unbroken.estimates)
    assert sorted(resumed.rows) == list(range(120))


def test_a_forest_is_never_scored_on_its_own_rows():
    with pytest.raises(UserError, match="needs rows to be scored on"):
        ForestTrial(question_of(generated(100, 5), **WHOLE)).run(Progress())


def test_a_column_that_a_tree_never_uses_is_not_among_its_top():
    assert top_share(np.array([[0.4, 0.3, 0.2, 0.1], [0, 0, 0, 1.0]])).tolist() == [0.5, 0.5, 0.5, 0.5]

import json

import pytest

from core.cli.app import run
from core.errors import UserError
from core.evaluation.metrics import measure
from core.progress import Progress
from core.study.changing.edits import prune_here
from core.study.judging.compare import BEST, TIE, WORSE, compare
from core.study.judging.pinning import against_pin, pin
from tests.helpers.studies import TABLES, choices_for, messy_frame, reference_frame, study_of


def test_every_method_is_scored_as_adopting_it_would_and_without_the_test_rows():
    frame = messy_frame(0, 200)
    frame.insert(0, "held", [0] * 150 + [1] * 50)
    study, choices = study_of(frame), choices_for(frame, test_column="held", folds=2)
    comparison = compare(study, choices, Progress())
    assert len({entry.name for entry in comparison.entries}) == 24
    for entry in comparison.entries[::7]:
        assert entry.leaves == study.result(entry.choices, Progress()).model.tree.leaf_count
        assert entry.scores == measure(study.cross_validation(entry.choices, Progress()))
    frame.loc[150:, "y"] = "A"
    assert compare(study_of(frame), choices, Progress()).words == comparison.words


def test_differences_within_the_noise_are_ties():
    frame = reference_frame("credit-g")
    comparison = compare(study_of(frame), choices_for(frame, folds=3), Progress())
    value = {standing: [] for standing in (BEST, TIE, WORSE)}
    for entry, standing in comparison.standings.items():
        value[standing].append(entry.score.value)
    (best,) = value[BEST]
    assert best - 0.08 < min(value[TIE]) <= max(value[TIE]) <= best
    assert max(value[WORSE]) < best - 0.01


def test_comparing_needs_folds():
    frame = reference_frame("iris")
    with pytest.raises(UserError, match="--folds"):
        compare(study_of(frame), choices_for(frame, folds=0), Progress())


def test_a_pinned_tree_is_compared_only_on_the_same_rows():
    frame = reference_frame("diabetes")
    study, usual = study_of(frame), choices_for(frame, folds=3)

    def pinned(choices):
        return pin(study.result(choices, Progress()), study.cross_validation(choices, Progress()))

    first = pinned(usual)
    assert "pinned tree is better" in against_pin(first, pinned(usual.with_settings(max_depth=0)))
    assert "new tree is better" in against_pin(pinned(usual.with_settings(max_depth=0)), first)
    assert "a tie" in against_pin(first, pinned(usual.with_settings(size="accurate")))
    assert "cannot be compared" in against_pin(first, pinned(usual.with_settings(seed=1)))
    assert "test accuracy" in against_pin(first, pinned(prune_here(study.result(usual, Progress()), 1)))


def test_the_command_lists_the_methods_best_first(capsys):
    arguments = ["compare", str(TABLES / "cpu.csv"), "--target", "class", "--folds", "2"]
    assert run([*arguments, "--json", "--forest"]) == 0
    printed = json.loads(capsys.readouterr().out)
    scores = [method["score"] for method in printed["methods"]]
    assert (printed["metric"], len(scores), printed["methods"][0]["standing"]) == ("r2", 4, "best")
    assert scores == sorted(scores, reverse=True)
    assert printed["forest"]["score"] > 0.5
    assert run(arguments) == 0
    assert "CART, cost-complexity" in capsys.readouterr().out

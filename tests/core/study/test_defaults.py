"""What the default tree must do on any table. Its accuracy on public tables is in tests/benchmarks/accuracy."""

import numpy as np
import pandas as pd
import pytest

from core.evaluation.metrics import measure
from core.progress import Progress
from tests.helpers.studies import choices_for, reference_frame, result_of, study_of


def drawn(rows, seed, target):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, 4)).round(3), columns=list("abcd"))
    frame["level"] = random.choice(list("pqrst"), rows)
    return frame.assign(y=target(frame, random))


def by_chance(rate):
    return lambda frame, random: np.where(random.random(len(frame)) < rate(frame), "yes", "no")


@pytest.mark.parametrize(
    "target",
    [by_chance(lambda _: 0.5), by_chance(lambda _: 0.03), lambda frame, random: random.lognormal(size=len(frame))],
)
def test_noise_gives_the_root(target):
    results = [result_of(drawn(700, seed, target)) for seed in range(8)]
    assert sum(result.model.tree.leaf_count == 1 and result.found_no_pattern for result in results) >= 7


def test_uneven_weights_do_not_turn_noise_into_a_tree_nor_a_signal_into_the_root():
    def leaves(rows, seed, rate):
        frame = drawn(rows, seed, by_chance(rate))
        frame.insert(0, "w", np.random.default_rng(seed + 100).lognormal(0, 1.5, rows).round(3) + 0.01)
        return result_of(frame, weight_column="w").model.tree.leaf_count

    assert sum(leaves(80, seed, lambda _: 0.5) > 1 for seed in range(30)) <= 2
    assert all(leaves(450, seed, lambda frame: np.where(frame.a > 0, 0.85, 0.15)) > 1 for seed in range(5))


def test_a_single_leaf_takes_no_credit_for_the_splits_of_its_folds():
    credited = 0
    for seed in range(6):
        frame = drawn(1500, seed, by_chance(lambda frame: np.where(frame.a > 1.9, 0.5, 0.005)))
        study, choices = study_of(frame), choices_for(frame, algorithm="c45", prune="rep")
        if study.result(choices, Progress()).model.tree.leaf_count == 1:
            credited += 1
            assert measure(study.cross_validation(choices, Progress()))["auc"] == pytest.approx(0.5)
    assert credited


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_class_with_a_signal_gives_a_tree_and_counting_errors_says_why_it_does_not(seed):
    frame = drawn(5000, seed, by_chance(lambda frame: np.where(frame.a > 1, 0.07, 0.005)))
    assert (frame.y == "yes").mean() < 0.02
    result = result_of(frame)
    assert result.model.features[result.model.tree.column[0]].name == "a"
    assert measure(result.test)["auc"] > 0.65
    collapsed = result_of(frame, prune="pep")
    assert collapsed.model.tree.leaf_count == 1
    assert "counts errors" in collapsed.notes[0]


def test_a_planted_tree_is_found_without_extra_leaves():
    target = by_chance(lambda frame: np.where(frame.a > 0, np.where(frame.b > 0.3, 0.85, 0.4), 0.1))
    assert np.median([result_of(drawn(2000, seed, target)).model.tree.leaf_count for seed in range(5)]) == 3


@pytest.mark.parametrize(("classes", "ceiling"), [(0, 25), (2, 20), (3, 20), (5, 60)])
def test_readable_has_a_ceiling_and_most_accurate_gains_by_passing_it(classes, ceiling):
    def target(frame, _):
        amount = frame.a + frame.b + frame.c + frame.d
        return pd.qcut(amount, classes, labels=list("vwxyz")[:classes]) if classes else amount

    frame, metric = drawn(4000, 0, target), "accuracy" if classes else "r2"
    readable, accurate = (result_of(frame, size=size, folds=3) for size in ("readable", "accurate"))
    assert 0.7 * ceiling < readable.model.tree.leaf_count <= ceiling < accurate.model.tree.leaf_count
    assert measure(accurate.test)[metric] > measure(readable.test)[metric]


def test_stray_classes_do_not_make_a_table_one_of_many_classes():
    frame = drawn(3000, 0, by_chance(lambda frame: 1 / (1 + np.exp(-3 * (frame.a + frame.b + frame.c)))))
    frame.loc[:2, "y"] = ["maybe", "asked", "gone"]
    model = result_of(frame, folds=3).model
    assert len(model.target.classes) == 5
    assert model.settings.min_samples_leaf == 30
    assert model.tree.leaf_count <= 20


def test_a_small_table_gets_the_textbooks_settings():
    settings = result_of(reference_frame("watermelon-2")).model.settings
    assert (settings.criterion, settings.min_samples_leaf, settings.prune) == ("gini", 1, "none")

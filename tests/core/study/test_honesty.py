"""Test rows choose nothing, and scores do not flatter."""

import numpy as np
import pandas as pd
import pytest

from core.evaluation.metrics import measure
from core.progress import Progress
from core.settings import PRUNING_METHODS
from tests.helpers.studies import choices_for, messy_frame, outline, result_of, study_of


def noise(seed, rows, columns=6):
    random = np.random.default_rng(seed)
    return (
        pd.DataFrame(random.normal(size=(rows, columns)).round(3))
        .add_prefix("x")
        .assign(y=random.choice(["a", "b"], rows))
    )


def with_first(frame, **columns):
    return pd.concat([pd.DataFrame(columns), frame], axis=1)


@pytest.mark.parametrize(
    "settings",
    [
        *({"prune": method} for method in PRUNING_METHODS),
        {"algorithm": "id3"},
        {"algorithm": "c45"},
        {"class_weight": ("balanced",)},
    ],
    ids=str,
)
def test_scrambling_the_test_rows_changes_no_choice(settings):
    frame = with_first(messy_frame(0, 500, 3), held=(np.arange(500) % 4 == 0).astype(int))
    scrambled, held, random = frame.astype({"y": str}), frame.held == 1, np.random.default_rng(0)
    scrambled.loc[held, "y"] = random.choice(["C", "B", "unheard of"], held.sum())
    scrambled.loc[held, "smooth"] = random.normal(size=held.sum()).round(3)
    scrambled.loc[held, "several"] = random.choice(["v", "u", "new"], held.sum())
    found = []
    for table in (frame, scrambled):
        study, choices = study_of(table), choices_for(table, use=(), test_column="held", folds=4, **settings)
        result, validated = study.result(choices, Progress()), study.cross_validation(choices, Progress())
        question = result.question
        found.append(
            (
                outline(result.model),
                result.alpha,
                question.settings,
                question.target,
                question.features,
                question.left_out,
                measure(validated),
            )
        )
    assert found[0] == found[1]


def test_scrambling_the_test_rows_changes_no_suggestion():
    frame = with_first(messy_frame(0, 400, 0), held=np.arange(400) % 2)
    scrambled = frame.assign(y=frame.y.where(frame.held == 0, -frame.y * 100))
    first, second = (
        study_of(table).suggest_limits(choices_for(table, test_column="held"), Progress())
        for table in (frame, scrambled)
    )
    assert first == second
    assert 1 < first.settings.max_depth < 10


def test_a_fold_does_not_pick_the_size_that_it_scores():
    frame = messy_frame(1, 600)
    study, choices = study_of(frame), choices_for(frame, folds=5)
    curve, result = study.size_curve(choices, Progress()), study.result(choices, Progress())
    before = curve.best_alpha(result.grown.tree, result.question.settings, without_fold=2)
    curve.fold_losses[2] = np.linspace(0, 100, len(curve.leaves))
    assert curve.best_alpha(result.grown.tree, result.question.settings, without_fold=2) == before
    assert curve.best_alpha(result.grown.tree, result.question.settings) != before


def test_noise_gives_the_root_or_close_to_it_and_says_so():
    results = [result_of(noise(seed, rows)) for seed in range(6) for rows in (100, 1500)]
    roots = [result for result in results if result.model.tree.leaf_count == 1]
    assert len(roots) >= 10
    assert all(any("No pattern" in note for note in result.notes) for result in roots)


@pytest.mark.parametrize("with_ids", [False, True])
def test_tripled_noise_does_not_test_well(with_ids):
    frame = pd.concat([noise(0, 400)] * 3).sample(frac=1, random_state=0).reset_index(drop=True)
    frame = with_first(frame, row_id=np.arange(1200) + 1) if with_ids else frame
    unpruned = {"use": (), "prune": "none", "min_samples_leaf": 1}
    assert measure(result_of(frame, **unpruned).test)["accuracy"] < 0.62
    assert measure(result_of(frame, **unpruned, auto_group=False).test)["accuracy"] > 0.85


def test_repeats_that_chance_explains_are_not_grouped():
    frame = (noise(0, 2000, 5).iloc[:, :-1] > 0).astype(int).assign(y=lambda frame: frame.x0 ^ frame.x1)
    assert result_of(frame).question.partition.rule.groups is None


def test_copies_that_differ_only_in_an_unused_column_stay_together():
    frame = pd.concat([noise(0, 400)] * 3, ignore_index=True)
    frame = with_first(frame, loaded=np.random.default_rng(1).random(1200))
    result = result_of(frame, use=(), ignore=("loaded",), prune="none", min_samples_leaf=1)
    assert measure(result.test)["accuracy"] < 0.62


def test_many_sales_of_one_product_are_not_copies():
    random = np.random.default_rng(0)
    product, rate = random.integers(0, 100, 2000), random.choice([0.1, 0.9], 100)
    frame = pd.DataFrame({"price": random.random(100)[product], "mass": random.random(100)[product]})
    result = result_of(frame.assign(y=random.random(2000) < rate[product]))
    assert result.question.partition.rule.groups is None
    assert measure(result.test)["auc"] > 0.75


@pytest.mark.parametrize("settings", [{}, {"test_latest": "Time"}, {"group": "pen"}])
def test_an_unnamed_id_with_a_timetable_is_left_out_however_rows_are_held_out(settings):
    cow, time = np.divmod(np.arange(600), 10)
    frame = with_first(noise(0, 600), Time=time, pen=np.arange(600) % 7, Cow=cow).sample(550, random_state=0)
    assert "Cow" in result_of(frame.sort_index(), use=(), **settings).question.left_out


def test_named_test_rows_may_all_lack_a_target():
    frame = with_first(noise(0, 200), t=np.arange(200) % 2)
    frame.loc[frame.t == 1, "y"] = None
    result = result_of(frame, test_column="t")
    assert (len(result.question.partition.train), result.test) == (100, None)


def held_out_parts(frame, **settings):
    result = result_of(frame, prune="rep", **settings)
    partition, grown = result.question.partition, result.grown
    assert len(partition.folds) > 1
    return [
        (partition.train, partition.test),
        (grown.sample.rows, grown.set_aside.rows),
        *((fold.train, fold.held) for fold in partition.folds),
    ]


def test_a_group_is_never_on_both_sides():
    customer = np.random.default_rng(0).integers(0, 150, 800)
    for train, held in held_out_parts(with_first(noise(0, 800), customer=customer), group="customer"):
        assert len(held) > 0
        assert not set(customer[train]) & set(customer[held])


def test_the_future_never_trains_for_the_past():
    day = np.random.default_rng(0).integers(0, 200, 800)
    dates = (pd.Timestamp("2020-01-01") + pd.to_timedelta(day, "D")).strftime("%Y-%m-%d")
    for train, held in held_out_parts(with_first(noise(0, 800), day=dates), test_latest="day"):
        assert day[train].max() < day[held].min()


def test_random_test_rows_and_folds_mirror_the_classes():
    frame = noise(0, 1000).assign(y=np.where(np.arange(1000) < 80, "rare", "common"))
    for train, held in held_out_parts(frame):
        assert abs((held < 80).sum() - 0.08 * len(held)) <= 1
        assert not set(train) & set(held)


def test_a_small_table_trains_on_every_row_and_repeats_its_folds():
    frame = messy_frame(0, 300)
    study, choices = study_of(frame), choices_for(frame)
    result, validated = study.result(choices, Progress()), study.cross_validation(choices, Progress())
    assert result.test is None
    assert set(np.bincount(validated.rows)) == {len(result.question.partition.rounds)} != {1}
    agreeing, folds = study.root_agreement(choices, Progress())
    assert folds / 2 < agreeing <= folds == len(result.question.partition.folds)


def test_each_point_of_the_size_curve_gives_a_tree_of_that_size_without_regrowing():
    frame = messy_frame(2, 500, 0)
    study, choices = study_of(frame), choices_for(frame)
    curve, grown = study.size_curve(choices, Progress()), study.result(choices, Progress()).grown
    for index in range(0, len(curve.leaves), 3):
        result = study.result(curve.choices_at(choices, index), Progress())
        assert (result.model.tree.leaf_count, result.grown) == (curve.leaves[index], grown)
        assert measure(result.training)["rmse"] ** 2 == pytest.approx(curve.training[index])

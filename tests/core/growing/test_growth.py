"""What the settings promise about a grown tree."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from core.evaluation.metrics import measure
from core.growing.cuts import quantile_cuts, roundest_dates, roundest_numbers
from core.progress import Progress
from core.tree.splits import split_at
from core.tree.tree import Stop
from tests.helpers.studies import PLAIN, WHOLE, choices_for, messy_frame, outline, reference_frame, result_of, study_of

DAY = 86_400.0


@pytest.mark.parametrize(
    ("below", "above", "cut"),
    [
        (29_870, 30_140, 30_000),
        (15, 16, 15.5),
        (1.9, 3.0, 2.5),
        (-3, 4, 0),
        (0.1, 0.2, 0.15),
        (1, 1 + 2**-52, 1),
        (-1e308, 1e308, 0),
    ],
)
def test_a_cut_is_the_roundest_number_in_the_middle_of_the_gap(below, above, cut):
    assert roundest_numbers(np.array([below], float), np.array([above], float))[0] == cut


def test_a_cut_always_parts_its_neighbours():
    random = np.random.default_rng(0)
    below = random.normal(size=5000) * 10.0 ** random.integers(-300, 300, 5000)
    above = np.nextafter(below + np.abs(below) * 10.0 ** random.integers(-18, 3, 5000), np.inf)
    cuts = roundest_numbers(below, above)
    assert ((below <= cuts) & (cuts < above)).all()


def test_dates_are_cut_at_whole_days_or_hours():
    assert roundest_dates(np.array([3 * DAY, 0, 1000]), np.array([4 * DAY, 9 * DAY, 13_000])).tolist() == [
        3 * DAY,
        4 * DAY,
        7200,
    ]


def test_id3_ranges_hold_about_equal_rows():
    assert quantile_cuts(np.arange(1.0, 101), is_date=False).tolist() == [25.5, 50.5, 75.5]
    assert quantile_cuts(np.array([0, 0, 0, 1, np.nan]), is_date=False).tolist() == [0.5]


@pytest.mark.parametrize(
    ("stop", "columns", "settings"),
    [
        (Stop.PURE, {"x": [1, 2], "y": ["a", "b"]}, {}),
        (Stop.IDENTICAL_ROWS, {"x": [1, 1, 2], "y": ["a", "b", "b"]}, {}),
        (Stop.NO_COLUMNS, {"x": ["p", "p", "q"], "y": ["a", "b", "b"]}, {"algorithm": "id3"}),
        (Stop.NO_GAIN, {"x": list("ppqq"), "y": list("abab")}, {"algorithm": "id3"}),
    ],
)
def test_a_leaf_says_why_it_stopped(stop, columns, settings):
    assert stop in result_of(pd.DataFrame(columns), **PLAIN | settings).model.tree.stop


@pytest.mark.parametrize(
    ("stop", "settings"),
    [
        (Stop.MAX_DEPTH, {"max_depth": 2}),
        (Stop.MAX_LEAVES, {"max_leaves": 4}),
        (Stop.ROWS_PER_LEAF, {"min_samples_leaf": 50}),
        (Stop.ROWS_TO_SPLIT, {"min_samples_split": 100}),
        (Stop.MIN_IMPURITY, {"min_impurity": 0.3}),
        (Stop.MIN_DECREASE, {"min_impurity_decrease": 0.01}),
        (Stop.WEIGHT_PER_LEAF, {"min_weight_fraction_leaf": 0.1}),
    ],
)
def test_a_leaf_names_the_limit_that_stopped_it(stop, settings):
    tree = result_of(reference_frame("diabetes"), **PLAIN | settings).model.tree
    assert set(tree.stop[tree.is_leaf]) - {Stop.PURE} == {stop}


def test_an_empty_branch_is_a_leaf_with_its_parents_answer():
    model = result_of(reference_frame("watermelon-2"), **PLAIN, algorithm="id3").model
    (empty,) = np.flatnonzero(model.tree.stop == Stop.NO_ROWS)
    assert model.answers[empty].tolist() == model.answers[model.tree.parent[empty]].tolist()


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_a_depth_cut_from_a_grown_tree_equals_growing_to_that_depth(algorithm):
    frame, settings = messy_frame(2, 400), PLAIN | {"algorithm": algorithm, "max_features": 3}
    study = study_of(frame)
    study.result(choices_for(frame, **settings), Progress())
    cut = study.result(choices_for(frame, **settings, max_depth=2), Progress())
    assert cut.grown.unlimited.depth.max() > 2
    assert outline(cut.model) == outline(result_of(frame, **settings, max_depth=2).model)


@pytest.mark.parametrize("leaves", [2, 7, 15])
def test_a_limit_on_leaves_equals_growing_best_first(leaves):
    frame = reference_frame("diabetes")
    peer = (
        DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(frame.iloc[:, :-1], frame.iloc[:, -1]).tree_
    )
    tree = result_of(frame, **PLAIN, criterion="gini", max_leaves=leaves).model.tree
    assert sorted(tree.rows) == sorted(peer.n_node_samples)


@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_a_whole_weight_equals_repeating_the_row(algorithm):
    frame = (
        messy_frame(4, 150, 3)
        .drop(columns="smooth")
        .assign(w=lambda frame: np.ceil(frame.w), tied=lambda frame: frame.tied // 2)
    )
    repeated = frame.loc[frame.index.repeat(frame.w)].drop(columns="w")
    weighted, plain = (
        result_of(frame, **PLAIN, algorithm=algorithm, weight_column="w"),
        result_of(repeated, **PLAIN, algorithm=algorithm),
    )
    assert outline(weighted.model)[0] == outline(plain.model)[0]


@pytest.mark.parametrize("factor", [1e-6, 1e6])
def test_scaling_every_weight_changes_nothing(factor):
    frame = messy_frame(5, 300)
    models = [
        result_of(table, weight_column="w", prune="ccp", alpha=0.004, **WHOLE).model
        for table in (frame, frame.assign(w=frame.w * factor))
    ]
    assert outline(models[0]) == outline(models[1])


def test_the_seed_fixes_random_splits():
    frame = reference_frame("credit-g")
    first, again, other = (outline(result_of(frame, **PLAIN, splitter="random", seed=seed).model) for seed in (1, 1, 2))
    assert first == again != other


def test_blanks_alone_can_be_split_off():
    frame = pd.DataFrame({"x": [1, 2, 3, 4, None, None], "z": [1] * 6, "y": list("aaaabb")})
    model = result_of(frame, **PLAIN).model
    split = split_at(model.tree, model.features, 0)
    assert (split.cuts, split.blank, model.tree.rows.tolist()) == ((), 1, [6, 4, 2])


def test_a_chain_thousands_of_levels_deep_grows_and_prunes():
    frame = pd.DataFrame({"x": range(3000), "y": ["a", "b"] * 1500})
    result = result_of(frame, **PLAIN | {"prune": "ccp"}, alpha=0.0, criterion="gini")
    assert result.model.tree.depth.max() == 2999
    assert measure(result.training)["accuracy"] == 1


@pytest.mark.parametrize("levels", [50, 500])
def test_a_random_column_of_many_levels_does_not_win_by_chance(levels):
    frame = reference_frame("credit-g")

    def auc(table):
        choices = [choices_for(table, test_share=0.0, folds=5, seed=seed) for seed in range(2)]
        return np.mean([measure(study_of(table).cross_validation(one, Progress()))["auc"] for one in choices])

    noisy = frame.copy()
    noisy.insert(0, "noise", [f"level {code}" for code in np.random.default_rng(0).integers(0, levels, len(frame))])
    assert auc(noisy) >= auc(frame) - 0.03


def test_many_levels_with_several_classes_are_parted_by_their_classes():
    """Past 12 levels the search is a heuristic, which must still find an evident split."""
    random = np.random.default_rng(0)
    level = random.integers(0, 40, 4000)
    label = np.where(level % 2, random.choice(list("abc"), 4000), random.choice(list("de"), 4000))
    model = result_of(pd.DataFrame({"x": [f"level {code}" for code in level], "y": label}), **WHOLE).model
    sides = split_at(model.tree, model.features, 0).groups
    assert sorted(sorted(int(name.split()[1]) % 2 for name in side) for side in sides) == [[0] * 20, [1] * 20]

"""The compiled grower and router beside their naive twins, on random tables with ties, blanks and weights."""

import numpy as np
import pandas as pd
import pytest

from core.errors import Cancelled
from core.growing.grower import Grower
from core.growing.layout import BLANK_RANK, POSITION
from core.growing.recipe import Growth
from core.growing.sorting import sort_column
from core.progress import Progress
from core.tree.impurity import risk
from core.tree.tree import NODE_ARRAYS
from tests.helpers import naive
from tests.helpers.studies import PLAIN, choices_for, messy_frame, outline, result_of, study_of


def parts_of(result):
    question, tree = result.question, result.grown.unlimited
    rows = naive.rows_by_node(tree, question.matrix, dict(enumerate(question.row_weights)))
    by_level = [bool(spec.levels) for spec in question.features]
    return tree, question.matrix, by_level, rows, question.actual, len(question.target.classes)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("criterion", "classes"), [("gini", 2), ("gini", 4), ("entropy", 2), ("entropy", 3), ("squared-error", 0)]
)
def test_every_cart_split_is_the_best_of_all(criterion, classes, seed):
    least, weights = 1 + 3 * (seed // 2), {"weight_column": "w"} if seed % 2 else {}
    result = result_of(
        messy_frame(seed, 60, classes), **PLAIN | {"min_samples_leaf": least}, criterion=criterion, **weights
    )
    tree, matrix, by_level, rows, target, _ = parts_of(result)
    own = risk(tree, criterion)
    for node in range(len(tree)):
        assert tree.rows[node] == len(rows[node])
        assert own[node] == pytest.approx(naive.risk(rows[node], target, classes, criterion), abs=1e-9)
        best = naive.best_two_way_gain(matrix, by_level, rows[node], target, classes, criterion, least)
        if tree.is_leaf[node]:
            assert best is None or own[node] < 1e-9
        else:
            assert own[node] - own[tree.children(node)].sum() == pytest.approx(best, abs=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_every_c45_split_is_the_one_j48_describes(seed):
    frame = messy_frame(seed, 90, 2 + seed % 3, blanks=0.1 * (seed % 4))
    result = result_of(frame, **PLAIN | {"min_samples_leaf": 2}, algorithm="c45", weight_column="w")
    tree, matrix, by_level, rows, target, classes = parts_of(result)
    assert tree.leaf_count > 3
    for node in range(len(tree)):
        assert tree.class_weight[node] == pytest.approx(naive.class_weights(rows[node], target, classes))
        assert tree.column[node] == naive.c45_column(matrix, by_level, rows[node], target, classes, 2)


@pytest.mark.parametrize("seed", range(4))
def test_id3_takes_the_highest_gain_with_blanks_as_a_branch(seed):
    frame = messy_frame(seed, 90, 3).drop(columns="smooth").astype({"tied": str}).replace({"tied": {"nan": None}})
    frame["tied"] = "n" + frame.tied
    tree, matrix, _, rows, target, classes = parts_of(result_of(frame, **PLAIN, algorithm="id3", weight_column="w"))
    own = risk(tree, "entropy")
    for node in np.flatnonzero(tree.weight > 0):
        left = min(
            sum(
                naive.risk(
                    {row: rows[node][row] for row in rows[node] if line[row] == level}, target, classes, "entropy"
                )
                for level in set(line[list(rows[node])])
            )
            for line in np.nan_to_num(matrix, nan=-1)
        )
        assert left == pytest.approx(own[node] if tree.is_leaf[node] else own[tree.children(node)].sum(), abs=1e-4)


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_routing_gives_what_a_walk_down_the_tree_gives(algorithm):
    frame = messy_frame(1, 300, 3).assign(test=lambda frame: frame.index % 2, y=lambda frame: frame.pop("y"))
    frame.loc[frame.index[1::20], "several"] = "new"
    frame = frame[[*frame.columns.drop("y"), "y"]]
    result = result_of(frame, **PLAIN, algorithm=algorithm, test_column="test")
    model, matrix = result.model, result.question.matrix
    walked = [naive.answer(model.tree, model.answers, matrix[:, row]) for row in result.test.rows]
    assert result.test.estimates == pytest.approx(np.array(walked))


@pytest.mark.parametrize("spread", [1.0, 1e-13, 1e300, 0.0])
def test_sorting_ranks_every_value_exactly(spread):
    random = np.random.default_rng(0)
    values = 1 + spread * random.normal(size=3000).round(2)
    values[random.integers(0, 3000, 400)] = random.choice([np.nan, 0.0, -0.0, 5e-324, -5e-324, 1 + 2**-52], 400)
    line = np.empty(3000, np.int64)
    sort_column(values, np.arange(3000), False, line)
    ranks = pd.Series(values).rank(method="dense").sub(1).fillna(BLANK_RANK).to_numpy()
    assert (line >> 32).tolist() == ranks[line & POSITION].tolist() == sorted(ranks)
    assert sorted(line & POSITION) == list(range(3000))


def large_question():
    frame = messy_frame(3, 9000, 3)
    return study_of(frame).question(choices_for(frame, **PLAIN, weight_column="w"), Progress())


@pytest.mark.parametrize(
    "growth",
    [
        Growth("cart", "gini", max_features=2, splitter="random", seed=5),
        Growth("c45", "gain-ratio", 2),
        Growth("id3", "entropy"),
    ],
)
def test_threads_do_not_change_the_tree(growth):
    question = large_question()
    grower = Grower(question.matrix, question.features, question.partition.train, Progress())
    one, many = (grower.grow(growth, question.actual, 3, question.row_weights, Progress(), threads=n) for n in (1, 5))
    assert len(one) > 100
    for name in (*NODE_ARRAYS, "keys", "key_branch"):
        assert np.array_equal(getattr(one, name), getattr(many, name)), name


def test_cancelled_growth_gives_no_tree():
    question, progress = large_question(), Progress()
    grower = Grower(question.matrix, question.features, question.partition.train, progress)
    progress.cancel()
    with pytest.raises(Cancelled):
        grower.grow(Growth("cart", "gini"), question.actual, 3, question.row_weights, progress)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_passing_over_stretches_finds_what_trying_every_cut_finds(criterion):
    """Equal weights other than 1 take the scans that try every cut."""
    frame = messy_frame(7, 4000).assign(w=1.5)
    settings = PLAIN | {"criterion": criterion, "min_samples_leaf": 3}
    skipping, trying = result_of(frame.drop(columns="w"), **settings), result_of(frame, **settings, weight_column="w")
    assert skipping.model.tree.leaf_count > 300
    assert outline(skipping.model) == outline(trying.model)

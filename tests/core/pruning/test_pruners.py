"""Worked examples, brute force over all prunings, and a naive twin of error-based pruning."""

import numpy as np
import pandas as pd
import pytest

from core.model.encoding import encode
from core.progress import Progress
from core.pruning.complexity import Cost, Priced, sum_along
from core.pruning.error_based import error_based
from core.pruning.estimated import minimum_error, pessimistic
from core.pruning.held_out import reduced_error, stop_by_validation
from core.settings import PRUNING_METHODS
from core.tree.impurity import majority
from core.tree.tally import Sample
from tests.helpers import naive
from tests.helpers.frames import table_of
from tests.helpers.studies import PLAIN, WHOLE, messy_frame, reference_frame, result_of


def example(leaves=((9, 1), (4, 2), (1, 3))):
    rows = [
        (f"branch {index}", label) for index, counts in enumerate(leaves) for label in np.repeat(["a", "b"], counts)
    ]
    return result_of(pd.DataFrame(rows, columns=["x", "y"]), **PLAIN, algorithm="id3").grown


def at_root(pruned):
    return pruned.tree.leaf_count, [round(float(figure[0]), 4) for figure in pruned.figures]


def test_error_based_example_is_cut_only_thanks_to_the_tenth():
    grown = example()
    pruned = error_based(grown.tree, grown.sample, 0.25, True, grown.locked, Progress())
    assert at_root(pruned) == (1, pytest.approx([7.977, 7.906], abs=1e-3))
    assert pruned.words(0).startswith("Cut: as one leaf it is charged 7.977 errors, and its branches 7.906")


def test_the_twins_charge_is_the_published_one():
    assert [naive.charge(np.array(counts), 0.25) for counts in ([6, 0], [2, 0.5])] == pytest.approx(
        [1.238, 1.504], abs=1e-3
    )


def test_pessimistic_example():
    grown = example()
    assert at_root(pessimistic(grown.tree, grown.locked)) == (1, pytest.approx([6.5, 5.5, 1.997], abs=1e-3))


def test_minimum_error_examples():
    grown, two = example(), example(((9, 1), (4, 2)))
    assert at_root(minimum_error(grown.tree, None, grown.locked)) == (3, [0.3182, 0.2625])
    assert at_root(minimum_error(grown.tree, 2, grown.locked)) == (3, [0.3, 0.2442])
    assert at_root(minimum_error(two.tree, None, two.locked)) == (1, [0.2222, 0.2448])


@pytest.mark.parametrize(
    ("cost", "alpha"),
    [(Cost("errors", "root"), 0.1667), (Cost("gini", "weight"), 0.0608), (Cost("entropy", ""), 2.090)],
)
def test_the_price_at_which_the_example_goes(cost, alpha):
    assert Priced.of(example().tree, cost).steps == pytest.approx([0, alpha], rel=1e-3)


@pytest.mark.parametrize(
    ("first", "expected"),
    [("脐部", [(42.9, 11), (71.4, 3), (71.4, 3)]), ("色泽", [(28.6, 9), (57.1, 3), (57.1, 3)])],
)
def test_watermelon_accuracy_unpruned_pre_pruned_and_by_reduced_error(first, expected):
    """Zhou Zhihua (2016), section 4.3."""
    train, check = reference_frame("watermelon-2-train"), reference_frame("watermelon-2-validation")
    result = result_of(train[[first, *train.columns.drop(first)]], **PLAIN, algorithm="id3")
    features, tree, locked = result.model.features, result.grown.tree, result.grown.locked
    matrix = encode([table_of(check)[spec.name] for spec in features], features, len(check))
    target = check.iloc[:, -1].map(result.model.target.classes.index).to_numpy(float)
    sample = Sample(matrix, target, np.ones(len(check)), np.arange(len(check)))
    trees = tree, stop_by_validation(tree, sample, locked).tree, reduced_error(tree, sample, locked).tree
    found = [
        (round(100 * np.mean(majority(one)[sample.arrivals(one).node] == target), 1), one.leaf_count) for one in trees
    ]
    assert found == expected


def small_result(seed, **settings):
    algorithm, classes = [("cart", 2), ("cart", 0), ("id3", 3), ("c45", 2)][seed % 4]
    frame = messy_frame(seed, 150, classes, blanks=0.1 * (algorithm != "c45"))
    return result_of(frame, **PLAIN | settings, algorithm=algorithm, max_leaves=14, weight_column="w")


@pytest.mark.parametrize("seed", range(12))
def test_a_price_per_leaf_gives_the_smallest_of_the_cheapest_prunings(seed):
    grown = small_result(seed).grown
    options = naive.prunings(grown.tree)
    for cost in (Cost("gini", "weight"), Cost("entropy", ""), Cost("errors", "root")):
        prices = Priced.of(grown.tree, cost)
        sizes = sum_along(grown.tree, prices.leaf_from, prices.alphas, np.ones(len(grown.tree)))
        assert (np.diff(sizes) > 0).all()
        for alpha, size in zip(prices.alphas, sizes, strict=True):
            best = min(
                options, key=lambda leaves: (round(prices.cost[leaves].sum() + alpha * len(leaves), 9), len(leaves))
            )
            pruned = prices.prune(alpha, grown.locked)
            assert sorted(pruned.origin[pruned.tree.is_leaf]) == sorted(best)
            assert size == len(best)


@pytest.mark.parametrize("seed", range(12))
def test_reduced_error_gives_the_smallest_of_the_most_accurate_prunings(seed):
    result = small_result(seed, prune="rep")
    tree, aside = result.grown.tree, result.grown.set_aside
    assert len(aside.rows) == 45
    assert not set(aside.rows) & set(result.grown.sample.rows)

    def error(leaves):
        cut = tree.cut(np.isin(np.arange(len(tree)), leaves), 1)[0]
        node, target = aside.arrivals(cut).node, aside.target[aside.rows]
        return round(
            aside.weights[aside.rows]
            @ ((cut.mean[node] - target) ** 2 if tree.is_regression else majority(cut)[node] != target),
            9,
        )

    best = min(naive.prunings(tree), key=lambda leaves: (error(leaves), len(leaves)))
    assert sorted(result.pruned.origin[result.model.tree.is_leaf]) == sorted(best)


@pytest.mark.parametrize("raising", [True, False])
@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("seed", range(3))
def test_error_based_pruning_equals_its_twin(seed, algorithm, raising):
    result = result_of(
        messy_frame(seed, 200, 2 + seed),
        **PLAIN | {"prune": "ebp"},
        algorithm=algorithm,
        raising=raising,
        weight_column="w",
    )
    question, tree = result.question, result.model.tree
    rows, classes = dict(enumerate(question.row_weights)), len(question.target.classes)
    assert result.pruned.origin.tolist() == naive.error_based(
        result.grown.tree, question.matrix, rows, question.actual, classes, 0.25, raising
    )
    reached = naive.rows_by_node(tree, question.matrix, rows)
    assert tree.weight == pytest.approx([sum(reached[node].values()) for node in range(len(tree))])


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("method", [method for method in PRUNING_METHODS if method != "none"])
def test_every_method_prunes_every_algorithm_and_says_why(method, algorithm):
    """Minimum error gets an m, since its 1986 form never cuts a split into pure leaves."""
    result = result_of(
        reference_frame("credit-g"),
        **WHOLE | {"folds": 3},
        algorithm=algorithm,
        prune=method,
        min_samples_leaf=1,
        m=8.0,
    )
    tree = result.model.tree
    assert tree.leaf_count < result.grown.tree.leaf_count
    for node in range(len(tree)):
        verdict = (
            "Cut:"
            if result.model.pruned_leaves[node]
            else ""
            if tree.is_leaf[node]
            else ("Kept:", "Raised, then kept:")
        )
        assert result.pruning_words(node).startswith(verdict)

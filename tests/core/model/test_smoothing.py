import numpy as np
import pytest
from scipy.stats import chi2_contingency

from core.tree.impurity import majority
from tests.helpers.studies import PLAIN, messy_frame, reference_frame, result_of


def raw_rates(tree):
    return tree.inherited(tree.class_rows) / tree.inherited(tree.rows)[:, None]


def test_each_node_moves_from_its_parent_as_far_as_the_split_is_believed():
    model = result_of(reference_frame("diabetes"), **PLAIN, max_depth=3).model
    tree, expected = model.tree, raw_rates(model.tree)
    for node in np.flatnonzero(~tree.is_leaf):
        children = list(tree.children(node))
        g = chi2_contingency(tree.class_rows[children], correction=False, lambda_="log-likelihood").statistic
        expected[children] = expected[node] + g / (g + 20) * (expected[children] - expected[node])
    kept_class = expected.argmax(axis=1) == majority(tree)
    assert kept_class.sum() > 10
    assert model.answers[kept_class] == pytest.approx(expected[kept_class])


@pytest.mark.parametrize("class_weight", [(), ("balanced",), ("A=7",)])
@pytest.mark.parametrize("classes", [2, 5])
def test_smoothing_never_changes_a_class(classes, class_weight):
    model = result_of(messy_frame(classes, 400, classes), **PLAIN, class_weight=class_weight).model
    assert model.labels.tolist() == majority(model.tree).tolist()
    assert model.answers.sum(axis=1) == pytest.approx(1)
    assert model.answers.min() >= 0
    assert model.answers[0] == pytest.approx(raw_rates(model.tree)[0])  # Class weights never pass for real rates.


@pytest.mark.parametrize(("table", "algorithm"), [("vote", "id3"), ("vote", "c45"), ("weather-nominal", "cart")])
def test_published_algorithms_and_textbook_tables_keep_their_raw_rates(table, algorithm):
    model = result_of(reference_frame(table), algorithm=algorithm).model
    assert model.answers == pytest.approx(raw_rates(model.tree))


def test_pruning_leaves_the_answers_of_the_remaining_nodes_alone():
    whole, pruned = (result_of(reference_frame("diabetes"), prune=method) for method in ("none", "pep"))
    assert len(pruned.model.tree) < len(whole.model.tree)
    assert pruned.model.answers == pytest.approx(whole.model.answers[pruned.pruned.origin])

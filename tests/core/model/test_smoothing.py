import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, norm, sem

from core.evaluation.metrics import measure
from core.progress import Progress
from core.tree.impurity import majority
from core.tree.routing import route
from tests.helpers.studies import PLAIN, choices_for, messy_frame, reference_frame, result_of, study_of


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


def targets_by_node(result):
    tree, question = result.model.tree, result.question
    reached = [set(tree.path(leaf)) for leaf in route(tree, question.matrix).node]
    return [question.actual[[node in path for path in reached]] for node in range(len(tree))]


@pytest.mark.parametrize("table", ["cpu", "car-test-frame"])
def test_a_mean_moves_from_its_parent_by_the_likelihood_ratio_and_stays_within_its_noise(table):
    result = result_of(reference_frame(table), task="regression")
    tree, targets = result.model.tree, targets_by_node(result)
    means = np.array([values.mean() for values in targets])
    moved = means.copy()
    for node in np.flatnonzero(~tree.is_leaf):
        children = list(tree.children(node))
        whole, apart = targets[node] - means[node], np.concatenate([targets[at] - means[at] for at in children])
        g = 2 * (norm.logpdf(apart, scale=apart.std()).sum() - norm.logpdf(whole, scale=whole.std()).sum())
        moved[children] = moved[node] + g / (g + 12) * (means[children] - moved[node])
    reach = 3 * np.array([sem(values) for values in targets])
    assert len(tree) >= 5 and not np.allclose(moved, means)
    assert result.model.answers[:, 0] == pytest.approx(np.clip(moved, means - reach, means + reach))


def test_rows_that_all_agree_are_predicted_exactly():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"plan": random.choice(["free", "flat", "metered"], 120), "use": random.random(120).round(2)})
    frame["bill"] = frame.plan.map({"free": 0, "flat": 19.9}).fillna((900 * frame.use).round(2))
    result, fixed = result_of(frame), frame.plan != "metered"
    assert result.model.settings.leaf_answer == "tempered"
    assert result.training.estimates[fixed, 0] == pytest.approx(frame.bill[fixed].to_numpy(), abs=1e-6)


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        (200, {"leaf_answer": "mean"}),
        (200, {"alpha": 10.0}),
        (200, {"prune": "none"}),
        (200, {"prune": "rep", "leaf_answer": "tempered"}),
        (40, {"prune": "ccp"}),
    ],
)
def test_plain_means_stay_where_a_peer_or_a_textbook_gives_them(rows, settings):
    model = result_of(reference_frame("cpu").head(rows), **settings).model
    assert len(model.tree) > 1
    assert model.answers[:, 0].tolist() == model.tree.mean.tolist()


def test_every_size_on_the_curve_keeps_the_tempered_answers_and_has_the_charted_error():
    frame = reference_frame("cpu")
    study, choices = study_of(frame), choices_for(frame)
    curve = study.size_curve(choices, Progress())
    results = [study.result(curve.choices_at(choices, index), Progress()) for index in range(0, len(curve.leaves), 7)]
    largest = study.result(curve.choices_at(choices, -1), Progress()).model
    assert not np.allclose(largest.answers[:, 0], largest.tree.mean)
    for result, charted in zip(results, curve.training[::7], strict=True):
        assert result.model.answers == pytest.approx(largest.answers[result.pruned.origin])
        assert np.mean((result.training.estimates[:, 0] - result.training.actual) ** 2) == pytest.approx(charted)


def test_tempered_means_do_better_on_new_rows():
    gains = []
    for seed in range(6):
        frame = messy_frame(seed, 1150, classes=0).assign(w=lambda frame: (frame.index >= 150).astype(int))
        tempered, plain = (result_of(frame, test_column="w", leaf_answer=kind).test for kind in ("tempered", "mean"))
        gains.append(measure(tempered)["r2"] - measure(plain)["r2"])
    assert np.mean(gains) > 0.01

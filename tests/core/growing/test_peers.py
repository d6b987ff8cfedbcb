"""The trees that Weka, rpart and scikit-learn grow on the reference tables."""

import json

import numpy as np
import pytest

from core.pruning.complexity import sum_along
from core.study.fitting.models import priced
from core.tree.splits import split_at
from tests.helpers.studies import PLAIN, REFERENCE, reference_frame, result_of


def recorded(pattern):
    files = sorted((REFERENCE / "expected").glob(pattern))
    cases = {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in files}
    return pytest.mark.parametrize("case", [pytest.param(case, id=name) for name, case in cases.items()])


def grown(case, **settings):
    frame = reference_frame(case["table"]).drop(columns=case["ignored_columns"])
    task = "regression" if case["target"]["kind"] == "numeric" else "classification"
    return result_of(frame, task=task, **PLAIN | settings)


def assert_same_tree(case, result, same_cuts):
    """Down to any node where the peer had a tie or missed a better subset. Says whether there was none."""
    model, tree, pending, whole = result.model, result.model.tree, [(case["tree"], 0)], True
    while pending:
        theirs, node = pending.pop()
        assert tree.weight[node] == pytest.approx(theirs["weight"], abs=1e-6)
        if "counts" in theirs:
            counts = [theirs["counts"].get(name, 0) for name in model.target.classes]
            assert tree.class_weight[node] == pytest.approx(counts, abs=1e-6)
        else:
            assert tree.mean[node] == pytest.approx(theirs["prediction"])
        if theirs.get("tied") or theirs.get("better_subset_exists"):
            whole = False
            continue
        assert tree.is_leaf[node] == ("children" not in theirs)
        if tree.is_leaf[node]:
            continue
        split, children = split_at(tree, model.features, node), list(tree.children(node))
        assert split.column == theirs["column"]
        if "groups" in theirs:
            ours = [set(group) for group in split.groups]
            children = [children[ours.index(set(group))] for group in theirs["groups"]]
        elif same_cuts:
            assert split.cuts == (theirs["threshold"],)
        pending += zip(theirs["children"], children, strict=True)
    if whole:
        assert (tree.leaf_count, tree.depth.max()) == (case["leaves"], case["depth"])
    return whole


def assert_same_predictions(case, result):
    outcomes = result.training
    if result.model.target.is_regression:
        assert outcomes.estimates[:, 0] == pytest.approx(case["predictions"])
    else:
        assert [result.model.target.classes[index] for index in outcomes.classes] == case["predictions"]


def assert_same_path(path, result):
    prices = priced(result.question, result.grown)
    leaves, costs = (
        sum_along(prices.tree, prices.leaf_from, prices.alphas, values)[::-1]
        for values in (np.ones(len(prices.tree)), prices.cost)
    )
    assert leaves.tolist() == [step["leaves"] for step in path]
    assert prices.steps == pytest.approx([step["alpha"] for step in path], abs=1e-9)
    assert costs == pytest.approx([step["cost"] for step in path], abs=1e-9)


@recorded("*.j48-*")
def test_c45_grows_the_tree_of_j48(case):
    options = case["options"].split()
    prune = "none" if "-U" in options else "ebp"
    result = grown(case, algorithm="c45", prune=prune, raising="-S" not in options, min_samples_leaf=int(options[-1]))
    assert assert_same_tree(case, result, same_cuts=True)
    assert_same_predictions(case, result)
    for ours, theirs in zip(result.training.estimates, case.get("probabilities", ()), strict=False):
        assert ours == pytest.approx([theirs.get(name, 0) for name in result.model.target.classes], abs=1e-9)


@recorded("*.id3.*")
def test_id3_grows_the_tree_of_weka(case):
    result = grown(case, algorithm="id3")
    if assert_same_tree(case, result, same_cuts=True):
        assert_same_predictions(case, result)


@recorded("*.rpart-*")
def test_cart_grows_and_prunes_as_rpart(case):
    options = case["options"]
    limits = {"min_samples_split": options["minsplit"], "min_samples_leaf": options["minbucket"]}
    criterion = "gini" if options["method"] == "class" else "squared-error"
    result = grown(case, criterion=criterion, prune="ccp", cost="errors", alpha=0.0, **limits)
    if assert_same_tree(case, result, same_cuts=False):
        assert_same_predictions(case, result)
        assert_same_path(case.get("exact_path") or case["path"], result)


@recorded("*.sklearn-*")
def test_cart_grows_and_prunes_as_scikit_learn(case):
    options = dict(case["options"])
    options["criterion"] = options["criterion"].replace("_", "-")
    if "class_weight" in options:
        options["class_weight"] = ("balanced",)
    if "ccp_alpha" in options:
        options |= {"prune": "ccp", "alpha": options.pop("ccp_alpha")}
    result = grown(case, **options)
    if assert_same_tree(case, result, same_cuts=False):
        assert_same_predictions(case, result)
        if "path" in case:
            assert_same_path(case["path"], result)

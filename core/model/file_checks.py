"""What must hold of a loaded model. Kernels check no bounds, so every index is checked here first."""

from datetime import datetime

import numpy as np

from core.model.model import Model
from core.model.target import Target
from core.settings import check_ranges
from core.table.columns import EPOCH, Kind
from core.tree.splits import Split
from core.tree.tree import LEAF_VALUES, NODE_ARRAYS, SHARED, STAY, Stop, Tree

_FIRST_DATE, _LAST_DATE = ((moment - EPOCH).total_seconds() for moment in (datetime.min, datetime(9999, 12, 31, 23)))


def require(holds: object, subject: str) -> None:
    if not np.all(holds):  # type: ignore[call-overload]
        raise ValueError(f"its {subject} are not valid")


def check_model(model: Model) -> None:
    """Raise ValueError or UserError unless the model is whole. Each check relies on those before it."""
    check_ranges(model.settings)
    _check_target(model.target)
    _check_sizes(model)
    _check_links(model.tree, len(model.features))
    _check_keys(model)
    _check_figures(model)


def check_split(split: Split) -> None:
    require(not (split.cuts and split.groups), "edits")
    require(np.isfinite(split.cuts).all() and (np.diff(split.cuts) > 0).all(), "edits")
    require(SHARED <= split.blank <= (len(split.groups) or len(split.cuts) + 1), "edits")
    require(STAY <= split.other < split.branch_count, "edits")


def _check_target(target: Target) -> None:
    count = len(target.classes)
    require(len(set(target.classes)) == len(target.class_weights) == count, "classes")
    require(0 <= target.focus < max(count, 1), "classes")
    weights = np.array(target.class_weights)
    require((np.isfinite(weights) & (weights >= 0)).all() and (weights.any() or not count), "class weights")
    require(target.cutoff is None or (count == 2 and 0 <= target.cutoff <= 1), "cut-off and classes")


def _check_sizes(model: Model) -> None:
    tree, classes = model.tree, len(model.target.classes)
    nodes = tree.child_count.size
    for name in NODE_ARRAYS:
        require(getattr(tree, name).shape == ((nodes, classes) if name.startswith("class_") else (nodes,)), "nodes")
    require(model.medians.shape == model.edited.shape == model.pruned_leaves.shape == (nodes,), "nodes")
    require(model.answers.shape == (nodes, max(classes, 1)), "answers")
    require(tree.key_count >= 0, "splits")
    require(tree.keys.shape == tree.key_branch.shape == (tree.key_count.sum(dtype=np.int64),), "splits")
    require(len({spec.name for spec in model.features}) == len(model.features), "columns")


def _check_links(tree: Tree, column_count: int) -> None:
    require(tree.child_count >= 0, "branches")
    require(tree.child_count.sum(dtype=np.int64) == len(tree) - 1, "branches")
    inner = ~tree.is_leaf
    require(tree.first_child[inner] > np.flatnonzero(inner), "branches")
    for name, value in LEAF_VALUES.items():
        require(getattr(tree, name)[tree.is_leaf] == value, "leaves")
    require((tree.column[inner] >= 0) & (tree.column[inner] < column_count), "columns")
    require((tree.blank_branch >= SHARED) & (tree.blank_branch < tree.child_count), "branches")
    require((tree.other_branch >= STAY) & (tree.other_branch < tree.child_count), "branches")
    require(tree.stop <= max(Stop), "leaves")


def _check_keys(model: Model) -> None:
    tree, keys = model.tree, model.tree.keys
    kinds = np.array([*(spec.kind.value for spec in model.features), ""])[tree.column]
    require(tree.by_level == (kinds == Kind.CATEGORY.value), "splits")
    ranged = ~tree.is_leaf & ~tree.by_level
    require(tree.key_count[~tree.is_leaf] >= 1, "splits")
    require(tree.child_count[ranged] == np.maximum(tree.key_count, tree.blank_branch + 1)[ranged], "splits")

    owner = np.repeat(np.arange(len(tree)), tree.key_count)
    place = np.arange(len(keys)) - tree.key_start[owner]
    require((tree.key_branch >= 0) & (tree.key_branch < tree.child_count[owner]), "splits")
    require((keys[1:] > keys[:-1]) | (place[1:] == 0), "splits")

    is_code = tree.by_level[owner]
    level_counts = np.array([len(spec.levels) for spec in model.features], np.int64)[tree.column[owner]]
    require(((keys == np.floor(keys)) & (keys >= 0) & (keys < level_counts))[is_code], "levels")
    require([len(set(spec.levels)) == len(spec.levels) for spec in model.features], "levels")

    is_last = place == tree.key_count[owner] - 1
    require((np.where(is_last, keys == np.inf, np.isfinite(keys)) & (tree.key_branch == place))[~is_code], "cuts")
    dates = keys[(kinds[owner] == Kind.DATE.value) & ~is_last]
    require((dates >= _FIRST_DATE) & (dates <= _LAST_DATE), "cuts")


def _check_figures(model: Model) -> None:
    tree = model.tree
    for counts in (tree.rows, tree.weight, tree.class_rows, tree.class_weight, model.pruned_leaves):
        require(np.isfinite(counts) & (counts > -1e-6), "counts")  # A difference of sums may round below zero.
    require(tree.rows[0] > 0, "counts")
    require(np.isfinite(model.answers), "answers")
    require(model.target.is_regression or abs(model.answers.sum(axis=1) - 1) < 1e-6, "answers")

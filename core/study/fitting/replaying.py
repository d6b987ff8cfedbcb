"""Carrying out hand edits on a grown tree."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats, Mask
from core.growing.limits import Limits
from core.progress import Progress
from core.settings import picked
from core.study.asking.question import Question
from core.study.choices import Edit
from core.study.fitting.nursery import Grown, Nursery, growth_of
from core.table.columns import Kind
from core.tree.grafting import grafted, stump
from core.tree.splits import Route, Split, split_at
from core.tree.tally import Sample, recounted
from core.tree.tree import Tree


def applicable(edits: tuple[Edit, ...], question: Question) -> tuple[Edit, ...]:
    """The edits whose columns are all still predictors of the same kind."""
    has_levels = {spec.name: spec.kind is Kind.CATEGORY for spec in question.features}
    return tuple(
        edit for edit in edits if all(has_levels.get(split.column) == bool(split.groups) for split, _ in edit.settled)
    )


def node_at(tree: Tree, route: Route) -> int | None:
    node = 0
    for _, branch in route:
        if branch >= tree.child_count[node]:
            return None
        node = tree.children(node)[branch]
    return node


def marks(tree: Tree, edits: Sequence[Edit]) -> Mask:
    return np.isin(np.arange(len(tree)), [node for edit in edits if (node := node_at(tree, edit.route)) is not None])


def rows_through(tree: Tree, node: int, sample: Sample) -> tuple[Sample, Floats]:
    """The sample's rows that reach a node, weighted by how much of each does, and that share by table row."""
    presence = np.zeros(len(sample.weights))
    presence[sample.rows] = sample.arrivals(tree).share_through(tree, node)
    return replace(sample, rows=np.flatnonzero(presence), weights=sample.weights * presence), presence


def replay(question: Question, grown: Grown, edits: tuple[Edit, ...], nursery: Nursery, progress: Progress) -> Grown:
    """Put each edit's splits in place, growing anew below any that the tree did not have."""
    tree = grown.unlimited
    for edit in edits:
        node = 0
        for split, branch in edit.settled:
            if tree.is_leaf[node] or not _is_same(split_at(tree, question.features, node), split):
                tree = grafted(tree, {node: _grown_from(split, tree, node, question, grown.sample, nursery, progress)})
            node = tree.children(node)[branch]
    locked = tree.sum_to_root(marks(tree, edits)[:, None].astype(np.float64))[:, 0] > 0
    limited, origin = picked(Limits, question.settings).apply(tree, locked)
    cuts = marks(limited, [edit for edit in edits if edit.split is None])
    return replace(grown, tree=limited, unlimited=tree, locked=locked[origin], cut_by_hand=cuts)


def _is_same(one: Split, other: Split) -> bool:
    """Whatever the order of levels within a group."""
    same_groups = list(map(set, one.groups)) == list(map(set, other.groups))
    return same_groups and replace(one, groups=()) == replace(other, groups=())


def _grown_from(
    split: Split, tree: Tree, node: int, question: Question, sample: Sample, nursery: Nursery, progress: Progress
) -> Tree:
    own, presence = rows_through(tree, node, sample)
    top, growth, below = stump(tree, question.features, split, own, presence), growth_of(question), {}
    grower, depth = nursery.grower(question, progress), question.settings.max_depth
    depth_left = None if depth is None else max(depth - int(tree.depth[node]) - 1, 0)
    for child in top.children(0):
        if top.weight[child] > 0:
            branch, share = rows_through(top, child, own)
            below[child] = subtree = grower.grow(
                growth.for_part(tree.weight[0], top.weight[child]),
                sample.target,
                len(question.target.classes),
                branch.weights,
                progress,
                depth_left,
                tree_rows=sample.rows,
            )
            if share[branch.rows].min() * presence[branch.rows].min() < 1:  # The grower counts each row as whole.
                below[child] = recounted(subtree, branch, presence * share)
    return grafted(top, below)

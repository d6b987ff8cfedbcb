"""Building small trees by hand and joining trees together."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from core.arrays import Floats, Ints, Rows
from core.table.columns import ColumnSpec
from core.tree.splits import Split
from core.tree.tally import Sample, recounted
from core.tree.tree import LEAF_VALUES, NODE_ARRAYS, SHARED, Stop, Tree, starts
from core.tree.walks import breadth_first


def stump(like: Tree, features: Sequence[ColumnSpec], split: Split, sample: Sample, presence: Floats) -> Tree:
    """One split and its leaves, with the counts of these rows."""
    column = [spec.name for spec in features].index(split.column)
    keys, key_branch = split.keys(features[column])
    arrays = {
        name: np.zeros_like(getattr(like, name)[:1]).repeat(1 + split.branch_count, axis=0) for name in NODE_ARRAYS
    }
    root = (split.branch_count, column, bool(split.groups), split.blank, split.other, len(keys))
    for (name, as_leaf), at_root in zip(LEAF_VALUES.items(), root, strict=True):
        arrays[name][0], arrays[name][1:] = at_root, as_leaf
    arrays["stop"][1:] = Stop.NO_ROWS
    tree = recounted(Tree(**arrays, keys=keys, key_branch=key_branch), sample, presence)
    # Blanks are shared out by the weights of the other rows, so they need a second count.
    return recounted(tree, sample, presence) if split.blank == SHARED else tree


def grafted(tree: Tree, subtrees: dict[int, Tree]) -> Tree:
    """The tree with some of its nodes, and all below them, replaced."""
    parts = [tree, *subtrees.values()]
    offsets = starts(np.array([len(part) for part in parts], np.int32))
    pooled = Tree(**{spec.name: np.concatenate([getattr(part, spec.name) for part in parts]) for spec in fields(Tree)})
    first_child = np.concatenate([part.first_child + offset for part, offset in zip(parts, offsets, strict=True)])
    source = np.arange(len(pooled))
    source[list(subtrees)] = offsets[1:]
    return relinked(pooled, source, first_child)[0]


def relinked(pooled: Tree, source: Rows, first_child: Ints) -> tuple[Tree, Rows]:
    """The tree that hangs from node 0 when each node's place is taken by its `source`, and its nodes' old numbers."""
    nodes = source[breadth_first(first_child[source], pooled.child_count[source])]
    tree = pooled.take(nodes, np.zeros(len(nodes), bool), pooled.stop[nodes])
    return replace(tree, stop=np.where(tree.is_leaf, tree.stop, np.uint8(Stop.NONE))), nodes

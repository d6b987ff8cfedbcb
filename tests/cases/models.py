"""Seeded models of any shape, made without a grower, with names that are hard to draw."""

from dataclasses import replace

import numpy as np

from core.model.model import Model
from core.model.target import Target
from core.settings import Settings
from core.table.columns import ColumnSpec, Kind
from core.tree.tree import STAY, Stop, Tree
from core.tree.walks import sum_to_root

AWKWARD = (
    "$10-$20",
    "<15",
    "R&D",
    "每月付款的长期合同客户",
    "A level that goes on and on and on and never ends",
)
FEATURES = (
    ColumnSpec("Age", Kind.NUMBER),
    ColumnSpec("Total charges over the whole life of the contract, in dollars", Kind.NUMBER),
    ColumnSpec("开户日期", Kind.DATE),
    ColumnSpec("Band", Kind.CATEGORY, (*AWKWARD, *(f"level {index}" for index in range(5000)))),
)


def random_model(seed=0, nodes=31, classes=("No", "Yes"), widths=(2,), chain=False, balance=1.0):
    """About this many nodes, whose splits have one of these numbers of branches. With no classes, a regression tree."""
    random = np.random.default_rng(seed)
    child_count, level = [], 1
    while level:
        counts = random.choice(widths, level) * (random.random(level) < (0 if chain else 0.75))
        counts[random.integers(level)] = random.choice(widths)
        counts[len(child_count) + level + np.cumsum(counts) - counts >= nodes] = 0
        child_count += counts.tolist()
        level = counts.sum()
    child_count = np.array(child_count, np.int32)
    size, is_leaf = len(child_count), child_count == 0
    parent = np.repeat(np.arange(-1, size, dtype=np.int32), np.append(1, child_count))
    column = np.where(is_leaf, -1, np.where(child_count > 2, 3, random.integers(0, 4, size))).astype(np.int32)
    branch = np.concatenate([np.arange(count) for count in child_count[~is_leaf]] or [[]]).astype(np.int32)
    cuts = np.where(branch == 0, random.integers(1, 2000, len(branch)) * 43_200.0, np.inf)
    cuts[np.repeat(column, child_count) < 2] /= 86_400

    def totals(per_leaf):
        return sum_to_root(parent, np.where(is_leaf, per_leaf, 0.0))

    leaf_rows, leaf_means = random.integers(5, 400, size), random.normal(100, 30, size)
    mix = random.dirichlet([0.7, *[0.7 * balance] * (len(classes) - 1)], size)
    class_rows = np.column_stack([totals(part) for part in random.multinomial(leaf_rows, mix).T])[:, : len(classes)]
    rows = totals(leaf_rows)
    mean = totals(leaf_rows * leaf_means) / rows
    tree = Tree(
        child_count=child_count,
        column=column,
        by_level=column == 3,
        blank_branch=np.where(is_leaf, STAY, random.integers(-1, 2, size)).astype(np.int32),
        other_branch=np.full(size, STAY, np.int32),
        key_count=child_count,
        stop=np.where(is_leaf, Stop.NO_GAIN, Stop.NONE).astype(np.uint8),
        rows=rows,
        weight=rows,
        class_rows=class_rows,
        class_weight=class_rows,
        mean=mean,
        squares=totals(leaf_rows * (leaf_means**2 + 100)) - rows * mean**2,
        keys=np.where(np.repeat(column == 3, child_count), branch, cuts),
        key_branch=branch,
    )
    return Model(
        tree=tree,
        features=FEATURES,
        target=Target("Outcome", classes, (1.0,) * len(classes), focus=min(1, len(classes))),
        settings=Settings(),
        answers=class_rows / rows[:, None] if classes else mean[:, None],
        medians=mean - 2,
        edited=np.zeros(size, bool),
        pruned_leaves=np.zeros(size, np.int32),
    )


def pruned(model, *nodes):
    """The model with these nodes made into leaves."""
    tree, origin = model.tree.cut(np.isin(np.arange(len(model.tree)), nodes), Stop.PRUNED)
    gone = np.where(tree.is_leaf & ~model.tree.is_leaf[origin], model.tree.leaves_below[origin], 0)
    kept = {name: getattr(model, name)[origin] for name in ("answers", "medians", "edited")}
    return replace(model, tree=tree, pruned_leaves=gone.astype(np.int32), **kept)

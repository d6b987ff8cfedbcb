"""Picking depth and leaf size by cross-validation."""

from dataclasses import replace

import numpy as np

from core.progress import Progress
from core.study.asking.question import Question
from core.study.fitting.nursery import Nursery
from core.study.fitting.validating import losses_along

_LEAF_SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_MOST_SIZES_TRIED = 6
_DEPTHS = np.arange(1, 21, dtype=np.float64)


def suggested_limits(question: Question, nursery: Nursery, progress: Progress) -> tuple[int, int]:
    """The depth and rows per leaf whose unpruned trees do best, on other folds than those that will score them."""
    partition = replace(question.partition, fold_count=question.partition.fold_count or 5).redrawn()
    sizes = [size for size in _LEAF_SIZES if size <= max(1, len(partition.train) // 20)][-_MOST_SIZES_TRIED:][::-1]
    losses = np.zeros((len(_DEPTHS), len(sizes)))
    for index, size in enumerate(sizes):
        trial = question.under(
            replace(question.settings, min_samples_leaf=size, max_depth=int(_DEPTHS[-1]), prune="none")
        )
        for fold, grown in zip(partition.folds, nursery.grown(trial, partition.folds, progress), strict=True):
            tree = grown.tree
            losses[:, index] += losses_along(
                trial, tree, grown.sample.of(fold.held), -tree.depth.astype(float), -_DEPTHS
            )
    depth, size = np.argwhere(losses <= losses.min() * (1 + 1e-9))[0]  # A tie goes to the smaller tree.
    return int(_DEPTHS[depth]), sizes[size]

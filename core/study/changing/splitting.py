"""The splits that a node could have, with the figures that a textbook's table gives for them."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.growing.grower import Grower
from core.growing.recipe import Growth
from core.model.smoothing import own_answers
from core.progress import Progress
from core.study.fitting.nursery import growth_of
from core.study.fitting.replaying import rows_through
from core.study.result import Result
from core.tree.grafting import stump
from core.tree.impurity import entropy, risk
from core.tree.splits import Split, split_at
from core.tree.tally import Sample
from core.tree.tree import SHARED, Tree


@dataclass(frozen=True, eq=False)
class ScoredSplit:
    split: Split
    impurity: float  # Of the branches, averaged by weight, in the tree's criterion.
    decrease: float
    gain: float  # In bits; NaN for a target of numbers, as is the gain ratio.
    gain_ratio: float
    score: float  # In the tree's criterion, before C4.5's charge for a cut and CART's for many levels.
    branch_rows: Floats
    branch_answers: Floats  # (branches, classes) of shares, or (branches, 1) of means.


class NodeSplitter:
    def __init__(self, result: Result, node: int) -> None:
        self._result, self._node, self._question = result, node, result.question
        self.sample, self._presence = rows_through(result.model.tree, node, result.grown.sample)

    def rivals(self, progress: Progress) -> list[ScoredSplit]:
        """The best split of each column that has one, best first. The node's own split stands for its column.

        Where the limits on a leaf allow no split at all, they are lifted.
        """
        tree = self._result.model.tree
        growth = replace(growth_of(self._question), max_features=None, splitter="best", level_handicap=False)
        limited = growth.for_part(tree.weight[0], tree.weight[self._node])
        lifted = replace(growth, min_samples_leaf=1, min_weight_fraction_leaf=0.0)
        return self._rivals_by(limited, progress) or self._rivals_by(lifted, progress)

    def _rivals_by(self, growth: Growth, progress: Progress) -> list[ScoredSplit]:
        tree, features, found = self._result.model.tree, self._question.features, []
        for column in range(len(features) if len(self.sample.rows) else 0):
            progress.report("Comparing the splits", column / len(features))
            is_own = column == tree.column[self._node]
            if split := split_at(tree, features, self._node) if is_own else self._best_on(column, growth, progress):
                found.append(self.score(split))
        return sorted(found, key=lambda scored: -round(scored.score / (abs(found[0].score) or 1), 9))

    def score(self, split: Split) -> ScoredSplit:
        question, sample = self._question, self.sample
        criterion, top = str(question.settings.criterion), self._stump(split, sample)
        shown = top if sample.target is question.actual else self._stump(split, replace(sample, target=question.actual))
        total, known = max(top.weight[0], 1e-300), top
        if split.blank == SHARED:  # C4.5 judges a split by the rows whose value is known.
            values = sample.matrix[top.column[0], sample.rows]
            known = self._stump(split, sample.of(sample.rows[~np.isnan(values)]))
        own, gain, ratio = risk(known, criterion), np.nan, np.nan
        decrease = float(own[0] - own[1:].sum()) / total
        if not top.is_regression:
            bits = risk(known, "entropy")
            gain = float(bits[0] - bits[1:].sum()) / total
            spread = float(entropy(np.append(known.weight[1:], max(total - known.weight[0], 0))))
            ratio = gain / spread if spread > 1e-9 else 0.0
        return ScoredSplit(
            split,
            impurity=float(own[1:].sum() / max(known.weight[0], 1e-300)),
            decrease=decrease,
            gain=gain,
            gain_ratio=ratio,
            score=ratio if criterion == "gain-ratio" else decrease,
            branch_rows=top.rows[1:],
            branch_answers=own_answers(shown, question.target.class_weights)[1:],
        )

    def _stump(self, split: Split, sample: Sample) -> Tree:
        return stump(self._result.model.tree, self._question.features, split, sample, self._presence)

    def _best_on(self, column: int, growth: Growth, progress: Progress) -> Split | None:
        question, sample = self._question, self.sample
        feature, classes = question.features[column : column + 1], len(question.target.classes)
        grower = Grower(sample.matrix[column : column + 1], feature, sample.rows, progress)
        ranges_from = self._result.grown.sample.rows
        tries = [growth]
        if growth.algorithm == "c45":  # A student wants a column's gain even where C4.5 would not offer it.
            tries = [replace(growth, criterion="entropy"), Growth("id3" if feature[0].levels else "cart", "entropy")]
        for attempt in tries:
            tree = grower.grow(attempt, sample.target, classes, sample.weights, progress, 1, 1, ranges_from)
            if not tree.is_leaf[0]:
                split = split_at(tree, feature, 0)
                if attempt.algorithm == growth.algorithm:
                    return split
                return replace(split, blank=SHARED) if len(split.groups) > 1 or split.cuts else None
        return None

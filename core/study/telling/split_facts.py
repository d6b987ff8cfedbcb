"""Why a split won: the best split of every other column at its node, in words and figures."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.progress import Progress
from core.study.changing.drafting import Draft
from core.study.changing.splitting import NodeSplitter, ScoredSplit
from core.study.fitting.nursery import growth_of
from core.study.fitting.replaying import rows_through
from core.study.result import Result
from core.tree.conditions import branch_condition
from core.tree.impurity import risk
from core.tree.splits import Split, split_at
from core.tree.wording import Wording, condition_words
from core.wording import amount_words, counted

# By criterion: the name of the impurity, and of the score that compares splits.
_NAMES = {
    "gini": ("Gini", "Gini decrease"),
    "entropy": ("Entropy", "Gain"),
    "gain-ratio": ("Entropy", "Gain ratio"),
    "squared-error": ("Variance", "Variance decrease"),
}


def _basis(result: Result, node: int) -> tuple[object, ...]:
    """What the rival splits depend on, beside the table. No pruning that keeps the node changes it."""
    tree, question = result.model.tree, result.question
    own = None if tree.is_leaf[node] else split_at(tree, question.features, node)
    counts = tree.rows[node], tree.weight[node], result.model.edited[node]
    return tree.identity[node], own, counts, growth_of(question), question.target.class_weights, question.target.focus


class Rivals:
    def __init__(self, result: Result, node: int, progress: Progress) -> None:
        self._result, self._node, self._basis = result, node, _basis(result, node)
        self._specs = {spec.name: spec for spec in result.model.features}
        self._criterion, tree = str(result.question.settings.criterion), result.model.tree
        self._impurity, self.measure = _NAMES[self._criterion]
        self.splitter = NodeSplitter(result, node)
        found = self.splitter.rivals(progress)
        column = None if tree.is_leaf[node] else result.model.features[tree.column[node]].name
        self.own = next((rival for rival in found if rival.split.column == column), None)
        self.splits = sorted(found, key=lambda rival: rival is not self.own)  # The node's own, then the best first.
        self._best = max((rival.score for rival in found), default=0.0)

    def describes(self, result: Result, node: int) -> bool:
        return result.question.matrix is self._result.question.matrix and _basis(result, node) == self._basis

    def name(self, rival: ScoredSplit) -> str:
        split = rival.split
        if split.groups or len(split.cuts) > 1:
            return split.column
        return condition_words(replace(branch_condition(split, 0), blank=False), self._specs[split.column])

    def figure(self, value: float) -> str:
        if self._result.model.target.is_regression:
            return amount_words(value)
        return f"{max(value, 0):.{3 if self._best >= 0.02 or value >= 0.1 else 4 if self._best >= 0.002 else 6}f}"

    def share_of_best(self, rival: ScoredSplit) -> float:
        return float(np.clip(rival.score / self._best, 0, 1)) if self._best > 0 else 0.0

    def figures(self, rival: ScoredSplit) -> dict[str, str]:
        """A line of the textbook's table."""
        figures = {f"{self._impurity} after": rival.impurity}
        if self._impurity != "Entropy":
            figures[self.measure] = rival.decrease
        if not self._result.model.target.is_regression:
            figures |= {"Gain": rival.gain, "Gain ratio": rival.gain_ratio}
        return {title: self.figure(value) for title, value in figures.items()}

    @property
    def heading(self) -> str:
        """The node's own impurity, which the table starts from."""
        model, node = self._result.model, self._node
        tree = self._result.pruned.tree  # The model's own is recounted in the target's units.
        parts = [counted(tree.rows[node], "training row")]
        for criterion in ("squared-error",) if tree.is_regression else ("entropy", "gini"):
            name = _NAMES[criterion][0] + " on the log scale" * model.recipe.log_scale
            parts.append(f"{name} {self.figure(risk(tree, criterion)[node] / (tree.weight[node] or 1))}")
        return "  ·  ".join(parts + ["figures are weighted"] * (not np.isclose(tree.weight[node], tree.rows[node])))

    @property
    def remark(self) -> str:
        """Why the node's split is not simply the best on the list, where it is not."""
        settings, best = self._result.question.settings, max(self.splits, key=lambda rival: rival.score, default=None)
        if self._result.model.edited[self._node]:
            return "This split was set by hand."
        if self.own is None or best is None or self.own.score >= best.score * (1 - 1e-9):
            return ""
        higher = f"{best.split.column} scores higher, but"
        if self._result.choices.edits and self._result.grown.locked[self._result.pruned.origin[self._node]]:
            return f"{higher} a hand edit further down keeps this split in place."
        if settings.splitter == "random" or settings.max_features is not None:
            return f"{higher} the settings leave the choice partly to chance."
        if settings.algorithm == "c45":
            raised = " Pruning may also have raised this split." * (settings.prune == "ebp" and settings.raising)
            return f"{higher} C4.5 charges for trying many cuts and passes over gains below the average.{raised}"
        if settings.algorithm == "cart" and best.split.groups:
            return f"{higher} its many levels are handicapped, since they also gain by chance."
        return f"{higher} the limits rule its split out."

    def draft(self, split: Split) -> Draft:
        result, question = self._result, self._result.question
        sample, presence = rows_through(result.model.tree, self._node, result.grown.sample)
        spec, actual = self._specs[split.column], question.actual[sample.rows]
        outcomes = actual if question.target.is_regression else (actual == question.target.focus).astype(np.float64)
        values = question.matrix[question.features.index(spec), sample.rows]
        label = partial(Wording(result.model.tree, question.features).label, self._node)
        return Draft(spec, values, presence[sample.rows], outcomes, label)

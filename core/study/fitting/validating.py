"""Cross-validation: the error at every tree size, and an honest score for any pruning method."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints, Rows
from core.evaluation.outcomes import Outcomes
from core.evaluation.sizing import Trial, choose_size, loss_label, node_losses, standard_error
from core.progress import Progress
from core.pruning.complexity import sum_along
from core.pruning.pruned import Pruned
from core.settings import Settings
from core.study.asking.question import Question
from core.study.choices import Choices
from core.study.fitting.models import model_of, outcomes_of, priced
from core.study.fitting.nursery import Grown
from core.threads import in_parallel, threads_for
from core.tree.tally import Sample, recounted, tally
from core.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class SizeCurve:
    """By rising size, for each tree that a price per leaf can give."""

    method: str
    leaf_answer: str | None
    measure: str
    leaves: Ints
    alphas: Floats
    training: Floats
    trials: tuple[Trial, ...]  # With the row weights; then, if those differ, without.
    folds: int  # In one repeat.

    @property
    def fold_losses(self) -> Floats:
        return self.trials[0].fold_losses

    @property
    def validated(self) -> Floats | None:
        return self.fold_losses.mean(axis=0) if len(self.fold_losses) else None

    @property
    def uncertainty(self) -> Floats | None:
        return standard_error(self.fold_losses, self.folds) if len(self.fold_losses) else None

    def choices_at(self, choices: Choices, index: int) -> Choices:
        return choices.with_settings(prune=self.method).at_price(float(self.alphas[index]), self.leaf_answer)

    def best_alpha(self, tree: Tree, settings: Settings, without_fold: int | None = None) -> float:
        """The automatic choice. To score a fold, it is made by the other folds of that fold's repeat."""
        trials, folds = list(self.trials), self.folds
        if without_fold is not None:
            first = without_fold - without_fold % folds
            others = [fold for fold in range(first, first + folds) if fold != without_fold]
            trials, folds = [Trial(losses[others], rows) for losses, rows in trials], folds - 1
        return float(self.alphas[choose_size(tree, self.leaves, trials, folds, settings)])


def losses_along(question: Question, tree: Tree, sample: Sample, leaf_from: Floats, points: Floats) -> Floats:
    """The mean loss on the sample's rows of each pruning that `sum_along` describes."""
    rows = tally(tree, replace(sample, weights=question.row_weights))
    losses = node_losses(tree, rows, question.target, question.settings)
    return np.maximum(sum_along(tree, leaf_from, points, *losses), 0) / question.row_weights[sample.rows].sum()


def size_curve(question: Question, main: Grown, fold_trees: list[Grown], progress: Progress) -> SizeCurve:
    path, partition = priced(question, main), question.partition
    folds, threads = partition.folds[: len(fold_trees)], threads_for(len(partition.train))

    def losses(asked: Question, grown: Grown, tree: Tree, rows: Rows) -> Floats:
        progress.check()
        return losses_along(asked, tree, grown.sample.of(rows), priced(question, grown).leaf_from, path.alphas)

    def trial(asked: Question, tree_of: Callable[[Grown], Tree]) -> Trial:
        def of_fold(at: int) -> Floats:
            return losses(asked, fold_trees[at], tree_of(fold_trees[at]), folds[at].held)

        found, weights = in_parallel(of_fold, range(len(folds)), threads), asked.row_weights[main.sample.rows]
        effective_rows = float(weights.sum() ** 2 / np.square(weights).sum())
        return Trial(np.array(found).reshape(len(found), len(path.alphas)), effective_rows)

    trials = [trial(question, lambda grown: grown.tree)]
    if np.ptp(question.row_weights[main.sample.rows]) > 0:  # A few heavy rows can drown a pattern that the rest show.
        even = replace(question, row_weights=np.ones(len(question.row_weights)))
        sample = even.sample()
        trials.append(trial(even, lambda grown: recounted(grown.tree, sample.of(grown.sample.rows), even.row_weights)))
    return SizeCurve(
        method=str(question.settings.prune),
        leaf_answer=question.settings.leaf_answer,
        measure=loss_label(question.settings),
        leaves=sum_along(main.tree, path.leaf_from, path.alphas, np.ones(len(main.tree))).round().astype(np.int32),
        alphas=path.alphas,
        training=losses(question, main, main.tree, main.sample.rows),
        trials=tuple(trials),
        folds=len(partition.rounds[0]) if folds else 0,
    )


def held_out(question: Question, fold_trees: list[Grown], cut: Callable[[int], Pruned], progress: Progress) -> Outcomes:
    """Each fold's rows as its own tree predicts them, once `cut` has pruned the tree of that number."""

    def predict(index: int) -> Outcomes:
        progress.check()
        model = model_of(question, fold_trees[index], cut(index))
        return outcomes_of(question, model, question.partition.folds[index].held)

    parts = in_parallel(predict, range(len(fold_trees)), threads_for(len(question.partition.train)))
    names = ("rows", "actual", "estimates", "classes", "weights")
    return Outcomes(
        target=question.target,
        **{name: np.concatenate([getattr(part, name) for part in parts]) for name in names},
        guess=np.mean([part.guess for part in parts], axis=0),
        fold=np.repeat(np.arange(len(parts), dtype=np.int32), [len(part.rows) for part in parts]),
    )

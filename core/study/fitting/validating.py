"""Cross-validation: the error at every tree size, and an honest score for any pruning method."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints
from core.evaluation.outcomes import Outcomes
from core.evaluation.sizing import choose_size, loss_label, node_losses, standard_error
from core.progress import Progress
from core.pruning.complexity import sum_along
from core.sampling.partition import Fold
from core.settings import Settings
from core.study.asking.question import Question
from core.study.choices import Choices
from core.study.fitting.models import model_of, outcomes_of, priced, prune
from core.study.fitting.nursery import Grown
from core.threads import in_parallel, threads_for
from core.tree.tally import Sample, tally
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
    fold_losses: Floats  # (folds of all repeats, sizes)
    folds: int  # In one repeat.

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
        losses, folds = self.fold_losses, self.folds
        if without_fold is not None:
            first = without_fold - without_fold % folds
            losses, folds = np.delete(losses[first : first + folds], without_fold - first, axis=0), folds - 1
        return float(self.alphas[choose_size(tree, self.leaves, losses, folds, settings)])


def losses_along(question: Question, tree: Tree, sample: Sample, leaf_from: Floats, points: Floats) -> Floats:
    """The mean loss on the sample's rows of each pruning that `sum_along` describes."""
    rows = tally(tree, replace(sample, weights=question.row_weights))
    losses = node_losses(tree, rows, question.target, question.settings)
    return np.maximum(sum_along(tree, leaf_from, points, *losses), 0) / question.row_weights[sample.rows].sum()


def size_curve(question: Question, main: Grown, fold_trees: list[Grown], progress: Progress) -> SizeCurve:
    path, partition = priced(question, main), question.partition

    def losses(pair: tuple[Grown, Fold | None]) -> Floats:
        progress.check()
        grown, fold = pair
        sample = grown.sample.of(fold.held) if fold else grown.sample
        return losses_along(question, grown.tree, sample, priced(question, grown).leaf_from, path.alphas)

    pairs = [(main, None), *zip(fold_trees, partition.folds[: len(fold_trees)], strict=True)]
    training, *folds = in_parallel(losses, pairs, threads_for(len(question.partition.train)))
    return SizeCurve(
        method=str(question.settings.prune),
        leaf_answer=question.settings.leaf_answer,
        measure=loss_label(question.settings),
        leaves=sum_along(main.tree, path.leaf_from, path.alphas, np.ones(len(main.tree))).round().astype(np.int32),
        alphas=path.alphas,
        training=training,
        fold_losses=np.array(folds).reshape(len(folds), len(training)),
        folds=len(partition.rounds[0]) if folds else 0,
    )


def held_out(question: Question, fold_trees: list[Grown], alphas: list[float | None], progress: Progress) -> Outcomes:
    """Each fold's rows as its own tree, pruned by the question's method, predicts them."""

    def predict(index: int) -> Outcomes:
        progress.check()
        model = model_of(question, fold_trees[index], prune(question, fold_trees[index], alphas[index], progress))
        return outcomes_of(question, model, question.partition.folds[index].held)

    parts = in_parallel(predict, range(len(fold_trees)), threads_for(len(question.partition.train)))
    names = ("rows", "actual", "estimates", "classes", "weights")
    return Outcomes(
        target=question.target,
        **{name: np.concatenate([getattr(part, name) for part in parts]) for name in names},
        guess=np.mean([part.guess for part in parts], axis=0),
        fold=np.repeat(np.arange(len(parts), dtype=np.int32), [len(part.rows) for part in parts]),
    )

"""The trees grown for one question, main and folds alike. They are kept, so that pruning never regrows."""

import time
from dataclasses import dataclass, field, replace

import numpy as np

from core.arrays import Mask
from core.growing.grower import Grower
from core.growing.limits import Limits
from core.growing.recipe import Growth
from core.model.smoothing import TEXTBOOK_ROWS
from core.progress import Progress
from core.pruning.complexity import Cost, Priced
from core.sampling.partition import Fold
from core.settings import SET_ROWS_ASIDE, Settings, picked
from core.study.asking.question import Question
from core.study.recent import Recent
from core.threads import CORES, in_parallel
from core.tree.tally import Sample
from core.tree.tree import Tree

_CELLS_FOR_ALL_CORES = 300_000  # A smaller tree gets one core, and its folds grow side by side.


@dataclass(frozen=True, eq=False)
class Grown:
    """A tree within the limits, ready to prune."""

    tree: Tree
    unlimited: Tree
    sample: Sample  # The rows that it was grown on.
    set_aside: Sample
    locked: Mask  # Splits settled by hand.
    cut_by_hand: Mask
    _priced: dict[Cost, Priced] = field(default_factory=dict, init=False)

    def priced(self, cost: Cost, whole_weight: float) -> Priced:
        if cost not in self._priced:
            self._priced[cost] = Priced.of(self.tree, cost, whole_weight)
        return self._priced[cost]


class Nursery:
    def __init__(self) -> None:
        self.seconds = 0.0  # Spent on the last main tree, sorting included.
        self._grower: Grower | None = None
        self._unlimited, self._limited, self._samples = Recent(4), Recent(8), Recent(2)

    def grower(self, question: Question, progress: Progress) -> Grower:
        if self._grower is None:
            progress.report("Sorting the columns")
            self._grower = Grower(question.matrix, question.features, question.partition.train, progress)
        return self._grower

    def sample(self, question: Question) -> Sample:
        return self._samples.get(question.target.class_weights, question.sample)

    def key(self, question: Question) -> tuple[object, ...]:
        """What a `Grown` depends on, with its limits last."""
        settings = question.settings
        return growth_of(question), question.target.class_weights, _share_set_aside(settings), picked(Limits, settings)

    def main(self, question: Question, progress: Progress) -> Grown:
        return self.grown(question, [question.partition.whole], progress)[0]

    def grown(self, question: Question, folds: list[Fold], progress: Progress) -> list[Grown]:
        key, start = self.key(question), time.perf_counter()
        unlimited: dict[Fold, tuple[float, Tree, Fold]] = self._unlimited.get(key[:-1], dict)
        limited: dict[Fold, Grown] = self._limited.get(key, dict)
        missing = [fold for fold in folds if fold not in limited]
        settings, sample, limits = question.settings, self.sample(question), picked(Limits, question.settings)
        depth = settings.max_depth
        one_by_one = len(missing) == 1 or len(sample.rows) * len(question.features) >= _CELLS_FOR_ALL_CORES

        def make(fold: Fold) -> None:
            if len(folds) > 1:
                progress.report("Cross-validating", sum(other in limited for other in folds) / len(folds))
            else:
                progress.report("Growing the tree")
            wanted = np.inf if depth is None else depth
            if fold not in unlimited or unlimited[fold][0] < wanted:
                parts = question.partition.rule.set_aside(fold.train, _share_set_aside(settings))
                weights = np.zeros(len(sample.weights))
                weights[parts.train] = sample.weights[parts.train]
                grower, threads = self.grower(question, progress), CORES if one_by_one else 1
                classes = len(question.target.classes)
                tree = grower.grow(growth_of(question), sample.target, classes, weights, progress, depth, threads)
                unlimited[fold] = wanted, tree, parts
            _, tree, parts = unlimited[fold]
            within = limits.apply(tree)[0]
            unedited = np.zeros(len(within), bool)
            limited[fold] = Grown(within, tree, sample.of(parts.train), sample.of(parts.held), unedited, unedited)

        if missing:
            self.grower(question, progress)
            in_parallel(make, missing, 1 if one_by_one else CORES)
        if question.partition.whole in missing:
            self.seconds = time.perf_counter() - start
        return [limited[fold] for fold in folds]


def _share_set_aside(settings: Settings) -> float:
    return settings.pruning_share if settings.prune in SET_ROWS_ASIDE else 0.0


def growth_of(question: Question) -> Growth:
    growth = picked(Growth, question.settings)
    return replace(growth, level_handicap=False) if len(question.partition.train) < TEXTBOOK_ROWS else growth

"""One table under study. Each call gives what some choices lead to, and redoes only what they change.

A study is used from one thread at a time.
"""

import copy
import time
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.evaluation.outcomes import Outcomes
from core.progress import Progress
from core.settings import PRICED_METHODS, check_ranges, is_auto_sized
from core.study.asking.question import POSING, Question, pose
from core.study.checks import guess_target
from core.study.choices import Choices
from core.study.fitting.models import model_of, outcomes_of, prune, root_of
from core.study.fitting.nursery import Nursery
from core.study.fitting.replaying import applicable, marks, replay
from core.study.fitting.suggesting import suggested_limits
from core.study.fitting.validating import SizeCurve, held_out, size_curve
from core.study.recent import Recent
from core.study.result import Result
from core.table.reading import Reader, Reading, Source
from core.table.shaping import shape
from core.tree.tally import medians

_CELLS_FOR_A_PREVIEW = 400_000


class _Posed:
    """A question with everything that was worked out for it."""

    def __init__(self, question: Question, seconds: float) -> None:
        self.question, self.seconds, self.nursery = question, seconds, Nursery()
        self.variants, self.results, self.curves, self.scores = Recent(32), Recent(16), Recent(8), Recent(12)
        self.edited, self.rising = Recent(2), Recent(2)


class Study:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.reader, self._read_seconds = Reader(source), 0.0
        self._readings, self._guesses, self._shapes, self._posed = Recent(1), Recent(1), Recent(1), Recent(1)

    @cached_property
    def aside(self) -> "Study":
        """For a second question on the same table, which would otherwise push out the first and its trees."""
        twin = copy.copy(self)
        twin._posed = Recent(1)
        return twin

    def read(self, choices: Choices, progress: Progress) -> Reading:
        def read() -> Reading:
            start = time.perf_counter()
            reading = self.reader.read(choices.reading, progress)
            self._read_seconds = time.perf_counter() - start
            return reading

        return self._readings.get(choices.reading, read)

    def question(self, choices: Choices, progress: Progress) -> Question:
        return self._both(choices, progress)[1]

    def preview(self, choices: Choices, progress: Progress) -> Result | None:
        """A tree to look at while a large table's folds grow. None if the result itself is as quick."""
        posed, question = self._both(choices, progress)
        is_large = len(question.partition.train) * len(question.features) >= _CELLS_FOR_A_PREVIEW
        waits = (
            is_auto_sized(question.settings)
            and question.partition.folds
            and _curve_key(posed, question) not in posed.curves
        )
        return self._fit(choices, progress, provisional=True) if is_large and waits else None

    def result(self, choices: Choices, progress: Progress) -> Result:
        return self._both(choices, progress)[0].results.get(choices, lambda: self._fit(choices, progress))

    def size_curve(self, choices: Choices, progress: Progress) -> SizeCurve:
        """For the method in use if it has a price per leaf; otherwise for cost-complexity."""
        posed, question = self._both(choices, progress)
        if question.settings.prune not in PRICED_METHODS:
            question = self.question(choices.with_settings(prune="ccp"), progress)

        def make() -> SizeCurve:
            main, folds = posed.nursery.main(question, progress), question.partition.folds
            return size_curve(question, main, posed.nursery.grown(question, folds, progress), progress)

        return posed.curves.get(_curve_key(posed, question), make)

    def cross_validation(self, choices: Choices, progress: Progress) -> Outcomes | None:
        """None if there are no folds, or if hand edits have made a tree that no fold would."""
        posed, question = self._both(choices, progress)
        folds, settings = question.partition.folds, question.settings
        if not folds or applicable(choices.edits, question):
            return None

        def make() -> Outcomes:
            trees = posed.nursery.grown(question, folds, progress)
            if self.result(choices, progress).model.tree.leaf_count == 1:
                # It must not take the credit for splits that some folds kept.
                return held_out(question, trees, lambda at: root_of(trees[at]), progress)
            alphas = [self._alpha(choices, progress, without_fold=index) for index in range(len(folds))]
            return held_out(question, trees, lambda at: prune(question, trees[at], alphas[at], progress), progress)

        return posed.scores.get(settings, make)

    def root_agreement(self, choices: Choices, progress: Progress) -> tuple[int, int] | None:
        """How many folds, of how many, first split on the same column as the tree on show."""
        posed, question = self._both(choices, progress)
        column, folds = self.result(choices, progress).model.tree.column[0], question.partition.folds
        if column < 0 or not folds:
            return None
        roots = [grown.tree.column[0] for grown in posed.nursery.grown(question, folds, progress)]
        return roots.count(column), len(folds)

    def suggest_limits(self, choices: Choices, progress: Progress) -> Choices:
        posed, question = self._both(choices, progress)
        depth, leaf_size = suggested_limits(question, posed.nursery, progress)
        return choices.with_settings(max_depth=depth, min_samples_leaf=leaf_size)

    def _both(self, choices: Choices, progress: Progress) -> tuple[_Posed, Question]:
        settings = choices.settings

        def make() -> _Posed:
            check_ranges(settings)
            reading, start = self.read(choices, progress), time.perf_counter()
            target = settings.target or self._guesses.get(choices.reading, lambda: guess_target(reading.table))
            shaped = self._shapes.get(
                (choices.reading, choices.steps, target), lambda: shape(reading.table, choices.steps, target, progress)
            )
            return _Posed(pose(reading, shaped, settings, progress), time.perf_counter() - start)

        def vary() -> Question:
            check_ranges(settings)
            return posed.question.under(settings)

        posed = self._posed.get((choices.reading, choices.steps, *(getattr(settings, name) for name in POSING)), make)
        return posed, posed.variants.get(settings, vary)

    def _alpha(self, choices: Choices, progress: Progress, without_fold: int | None = None) -> float | None:
        posed, question = self._both(choices, progress)
        if not is_auto_sized(question.settings):
            return float(question.settings.alpha) if question.settings.prune in PRICED_METHODS else None
        tree = posed.nursery.main(question, progress).tree
        return self.size_curve(choices, progress).best_alpha(tree, question.settings, without_fold)

    def _fit(self, choices: Choices, progress: Progress, provisional: bool = False) -> Result:
        posed, question = self._both(choices, progress)
        nursery, edits = posed.nursery, applicable(choices.edits, question)
        grown = unedited = nursery.main(question, progress)
        start = time.perf_counter()
        if provisional:
            alpha: float | None = size_curve(question, grown, [], progress).best_alpha(grown.tree, question.settings)
        else:
            alpha = self._alpha(choices, progress)
        if edits:
            grown = posed.edited.get((unedited, edits), lambda: replay(question, unedited, edits, nursery, progress))
        pruned = prune(question, grown, alpha, progress)
        model = model_of(question, grown, pruned)
        model = replace(model, edited=marks(model.tree, edits))
        if question.target.is_regression:
            rows = grown.sample.rows
            rising = posed.rising.get(unedited.sample, lambda: np.argsort(question.actual[rows]))
            model = replace(model, medians=medians(model.tree, replace(grown.sample, target=question.actual), rising))
        seconds = {
            "read": self._read_seconds,
            "grow": posed.seconds + nursery.seconds,
            "prune": time.perf_counter() - start,
        }
        test = outcomes_of(question, model, question.partition.test) if len(question.partition.test) else None
        lost = len(choices.edits) - len(edits)
        return Result(choices, self.source, question, grown, pruned, model, test, alpha, provisional, lost, seconds)


def _curve_key(posed: _Posed, question: Question) -> tuple[object, ...]:
    settings = question.settings
    return *posed.nursery.key(question), settings.prune, settings.cost, settings.leaf_answer

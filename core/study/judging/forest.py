"""How much a single tree leaves on the table: a random forest, scored on the same rows as the tree."""

from dataclasses import dataclass

import numpy as np

from core.errors import UserError
from core.evaluation.forest import TOP_COLUMNS, TREES, Forest, top_share
from core.evaluation.metrics import Metric, format_metric
from core.evaluation.outcomes import Outcomes
from core.evaluation.uncertainty import Score, score
from core.growing.grower import Grower
from core.progress import Progress
from core.study.asking.question import Question
from core.study.judging.compare import metric_of
from core.study.judging.pinning import CROSS_VALIDATED, TEST, Pin

_STEADY = 0.5  # A column that leads in this share of the trees does not lead by luck.


@dataclass(frozen=True, eq=False)
class ForestReport:
    metric: Metric
    kind: str  # Of the rows that scored it: TEST or CROSS_VALIDATED.
    score: Score
    # Name, mean importance, and the share of the trees that have it among their top columns; largest first.
    columns: tuple[tuple[str, float, float], ...]

    def words(self, tree: Pin) -> str:
        figure = format_metric(self.metric.name, self.score.value)
        words = f"A forest of {TREES} trees has {self.kind} {self.metric.word} {figure}"
        if own := tree.scores.get(self.kind):
            words += f", against {format_metric(self.metric.name, own.value)} for this tree: "
            if (self.score - own).is_above_zero:
                words += "that much is the price of one readable tree"
            else:
                words += "the tree does better" if (own - self.score).is_above_zero else "a gap within the noise"
        steady = ", ".join(f'"{name}"' for name, _, share in self.columns if share >= _STEADY)
        top = f"Among the top {TOP_COLUMNS} columns in most of its trees"
        return f"{words}. {top}: {steady or 'none, so the order of columns is partly luck'}."


def forest_key(question: Question) -> tuple[object, ...]:
    """All that a forest's score depends on. Pruning, limits and the algorithm are not among it."""
    return id(question.matrix), id(question.partition), id(question.row_weights), question.target


class ForestTrial:
    """Scored on the test rows, or without them on the first round of folds. `run` resumes after a stop."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._forests: list[Forest] = []

    def run(self, progress: Progress) -> ForestReport:
        question, metric = self.question, metric_of(self.question)
        if (found := score(self.outcomes(progress), metric.name)) is None:
            raise UserError("A forest cannot be scored: the rows held out all have the same answer.")
        importances = np.array([importance for forest in self._forests for importance in forest.importances])
        self._forests = []  # Lets go of the sorted columns.
        mean, top = importances.mean(axis=0), top_share(importances)
        order = np.argsort(-mean, kind="stable")[: np.count_nonzero(mean)]
        columns = tuple((question.features[at].name, float(mean[at]), float(top[at])) for at in order)
        return ForestReport(metric, TEST if len(question.partition.test) else CROSS_VALIDATED, found, columns)

    def outcomes(self, progress: Progress) -> Outcomes:
        self._forests = forests = self._forests or self._plant(progress)
        question, target, part = self.question, self.question.target, 1 / len(forests)
        estimates = np.concatenate([forest.estimates(progress, part * at, part) for at, forest in enumerate(forests)])
        held = [forest.fold.held for forest in forests]
        rows, fold = np.concatenate(held), np.repeat(np.arange(len(held), dtype=np.int32), list(map(len, held)))
        classes = rows[:0] if target.is_regression else target.decide(estimates)
        guess = estimates.mean(axis=0)
        return Outcomes(
            target, rows, question.actual[rows], estimates, classes, question.row_weights[rows], guess, fold
        )

    def _plant(self, progress: Progress) -> list[Forest]:
        question, partition = self.question, self.question.partition
        if not (len(partition.test) or partition.rounds):
            raise UserError("A forest needs rows to be scored on. Set test rows aside, or turn on cross-validation.")
        if not question.features:
            raise UserError("A forest needs at least one column to split on.")
        folds = [partition.whole] if len(partition.test) else partition.rounds[0]
        grower = Grower(question.matrix, question.features, partition.train, progress)
        # Rows are ranked better by leaves that hold a rate than by leaves that hold one row.
        leaf = 5 if metric_of(question).name == "auc" and len(partition.train) >= 500 else 1
        given = grower, question.target, question.actual, question.row_weights
        return [Forest(*given, fold, question.settings.seed, leaf) for fold in folds]

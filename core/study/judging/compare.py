"""Every algorithm with every pruning method, scored on the same folds. Test rows play no part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.errors import UserError
from core.evaluation.metrics import Metric, Scores, format_metric, headline_metric, measure
from core.evaluation.uncertainty import Score, score
from core.progress import Progress
from core.settings import ALGORITHMS, PRUNING_METHODS, offered_choices
from core.study.asking.question import Question
from core.study.choices import Choices
from core.study.study import Study
from core.wording import counted

BEST, TIE, WORSE = "best", "tie", "worse"
NO_FOLDS = (
    "Methods are compared by cross-validation, which is off or has too few rows. Set Folds (--folds) to 2 or more."
)


@dataclass(frozen=True, eq=False)
class Entry:
    choices: Choices
    leaves: int
    scores: Scores
    score: Score

    @property
    def name(self) -> str:
        return method_name(self.choices.settings.algorithm, self.choices.settings.prune)


def method_name(algorithm: str, method: str | None) -> str:
    pruning = PRUNING_METHODS[method].lower().removesuffix(" (c4.5)") if method and method != "none" else "unpruned"
    return f"{ALGORITHMS[algorithm]}, {pruning}"


def contenders(choices: Choices, question: Question) -> dict[tuple[str, str], Choices]:
    """By (algorithm, method). Other settings stay, but hand edits and a typed price per leaf belong to one tree."""
    alpha = choices.settings.alpha if isinstance(choices.settings.alpha, str) else "auto"
    plain = replace(choices, edits=())
    return {
        (algorithm, method): plain.with_settings(algorithm=algorithm, prune=method).with_settings(alpha=alpha)
        for algorithm in reversed(offered_choices("algorithm", question.settings))
        for method in offered_choices("prune", question.settings)
    }


def metric_of(question: Question) -> Metric:
    return headline_metric(question.target, question.class_totals)


def enter(study: Study, choices: Choices, progress: Progress) -> Entry:
    """Cross-validate one contender."""
    result, outcomes = study.result(choices, progress), study.cross_validation(choices, progress)
    if not (outcomes and (scored := score(outcomes, metric_of(result.question).name))):
        raise UserError(NO_FOLDS)
    return Entry(choices, result.model.tree.leaf_count, measure(outcomes), scored)


@dataclass(frozen=True, eq=False)
class Comparison:
    metric: Metric
    entries: Sequence[Entry]  # At least one.
    standings: dict[Entry, str]

    @classmethod
    def of(cls, metric: Metric, entries: Sequence[Entry]) -> "Comparison":
        best = max(entries, key=lambda entry: (round(entry.score.value, 9), -entry.leaves))
        others = {entry: WORSE if best.score.beats(entry.score) else TIE for entry in entries}
        return cls(metric, entries, others | {best: BEST})

    @cached_property
    def words(self) -> str:
        best = next(entry for entry in self.entries if self.standings[entry] == BEST)
        ties = [entry for entry in self.entries if self.standings[entry] == TIE]
        lead = f"Best by cross-validated {self.metric.word}: {self._described(best)}."
        if not ties:
            return lead if len(self.entries) == 1 else f"{lead} It is ahead of every other by more than the noise."
        lead += f" {counted(len(ties), 'other ties', 'others tie')} with it, within the noise."
        smallest = min(ties, key=lambda entry: (entry.leaves, -entry.score.value))
        return f"{lead} The smallest is {self._described(smallest)}." if smallest.leaves < best.leaves else lead

    def figure(self, entry: Entry) -> str:
        return format_metric(self.metric.name, entry.score.value)

    def _described(self, entry: Entry) -> str:
        return f"{entry.name} ({self.figure(entry)}, {counted(entry.leaves, 'leaf', 'leaves')})"


def compare(study: Study, choices: Choices, progress: Progress) -> Comparison:
    question = study.question(choices, progress)
    entries = [enter(study, contender, progress) for contender in contenders(choices, question).values()]
    return Comparison.of(metric_of(question), entries)

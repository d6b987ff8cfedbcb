"""All that is shown of how good a tree is, as plain data that a model file can keep. It holds no data rows."""

from dataclasses import dataclass

from core.evaluation.curves import Curve, curves
from core.evaluation.decision import decision_words
from core.evaluation.importance import column_importance
from core.evaluation.metrics import LABELS, Scores, confusion, format_metric, measure
from core.evaluation.outcomes import Outcomes
from core.evaluation.verdict import verdict
from core.model.model import Model
from core.model.target import Target
from core.wording import count_words

TEST, CROSS_VALIDATED, TRAINING = "Test", "Cross-validated", "Training"
_UNSEEN = "(new class)"


@dataclass(frozen=True)
class Sample:
    """The figures from one kind of rows."""

    label: str  # TEST, CROSS_VALIDATED or TRAINING.
    rows: int
    scores: Scores
    # By actual, then predicted class: rows, or their weights. Repeats of cross-validation are averaged.
    confusion: tuple[tuple[float, ...], ...]
    is_weighted: bool
    curves: dict[str, Curve]
    repeats: int = 1

    @property
    def count_notes(self) -> list[str]:
        """Why the confusion matrix may not hold whole rows."""
        return ["Sums of row weights"] * self.is_weighted + [f"Mean of {self.repeats} repeats"] * (self.repeats > 1)


@dataclass(frozen=True)
class Evaluation:
    target: Target
    verdict: tuple[str, ...]
    samples: tuple[Sample, ...]  # The most trustworthy first.
    importance: tuple[tuple[str, float], ...]  # The used columns with their shares, largest first.

    def __post_init__(self) -> None:
        count, tables = len(self.target.classes), [sample.confusion for sample in self.samples]
        if not tables or any(len(table) > count + 1 or any(len(line) != count for line in table) for table in tables):
            raise ValueError("An evaluation needs samples, with a figure for each class")

    @property
    def metrics(self) -> list[str]:
        return [name for name in LABELS if name in self.samples[0].scores]

    def actual_names(self, sample: Sample) -> tuple[str, ...]:
        """The headings of the confusion matrix's lines."""
        return (*self.target.classes, _UNSEEN)[: len(sample.confusion)]

    def confusion_table(self, sample: Sample) -> list[list[str]]:
        """As text: a line of headings, then a line per actual class."""
        lines = zip(self.actual_names(sample), sample.confusion, strict=True)
        cells = ([name, *(count_words(count) if count else "0" for count in line)] for name, line in lines)
        return [["", *self.target.classes], *cells]

    def score_table(self) -> list[list[str]]:
        """As text: a line of headings, a line per metric, and the rows. Guessing is scored on the first sample."""
        first = self.samples[0]
        lines = [["", *(sample.label for sample in self.samples), "Guessing"]]
        for name in self.metrics:
            figures = [*(sample.scores.get(name) for sample in self.samples), first.scores.get("guess_" + name)]
            lines.append([self._title(name), *(format_metric(name, figure) for figure in figures)])
        return [*lines, ["Rows", *(f"{sample.rows:,}" for sample in (*self.samples, first))]]

    def _title(self, metric: str) -> str:
        classes = self.target.classes
        if metric in ("precision", "recall", "f1"):
            return f"{LABELS[metric]} ({classes[self.target.focus] if len(classes) == 2 else 'mean'})"
        return LABELS[metric]


def summarise(model: Model, test: Outcomes | None, validated: Outcomes | None, training: Outcomes) -> Evaluation:
    given = ((TEST, test), (CROSS_VALIDATED, validated), (TRAINING, training))
    kinds = {label: outcomes for label, outcomes in given if outcomes and outcomes.weights.any()}
    samples = tuple(_sample(label, outcomes) for label, outcomes in kinds.items())
    honest = None if samples[0].label == TRAINING else kinds[samples[0].label]
    shares = column_importance(model.tree, len(model.features), model.settings.criterion)
    used = sorted(model.used_columns, key=lambda column: -shares[column])
    decision = decision_words(honest, model.settings.miss_cost, model.settings.false_alarm_cost) if honest else ()
    return Evaluation(
        model.target,
        verdict(honest, samples[0].scores, samples[-1].scores, model.tree.leaf_count) + decision,
        samples,
        tuple((model.features[column].name, float(shares[column])) for column in used),
    )


def _sample(label: str, outcomes: Outcomes) -> Sample:
    rows = outcomes.distinct_rows
    repeats = len(outcomes.rows) // rows
    table = [] if outcomes.target.is_regression else (confusion(outcomes) / repeats).tolist()
    is_weighted = bool((outcomes.weights != 1).any())
    return Sample(label, rows, measure(outcomes), tuple(map(tuple, table)), is_weighted, curves(outcomes), repeats)

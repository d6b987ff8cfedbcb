"""A model with the question that it answers and how it came about."""

from dataclasses import dataclass
from functools import cached_property

from core.evaluation.outcomes import Outcomes
from core.evaluation.summary import Evaluation, summarise
from core.model.model import Model
from core.pruning.pruned import Pruned
from core.settings import is_auto_sized
from core.study.asking.question import Question
from core.study.choices import Choices
from core.study.fitting.models import outcomes_of
from core.study.fitting.nursery import Grown
from core.table.reading import Source
from core.tree.routing import Arrivals, route
from core.tree.tree import Stop
from core.wording import quoted

_COUNT_ERRORS = ("rep", "pep", "ebp", "mep", "validation")


@dataclass(frozen=True, eq=False)
class Result:
    choices: Choices
    source: Source
    question: Question
    grown: Grown
    pruned: Pruned
    model: Model
    test: Outcomes | None
    alpha: float | None  # The price per leaf in use.
    provisional: bool  # Cross-validation has yet to pick the size.
    lost_edits: int
    seconds: dict[str, float]

    @cached_property
    def training(self) -> Outcomes:
        return outcomes_of(self.question, self.model, self.grown.sample.rows)

    @cached_property
    def arrivals(self) -> Arrivals:
        """Of every row of the table."""
        return route(self.model.tree, self.question.matrix)

    def evaluation(self, cross_validation: Outcomes | None) -> Evaluation:
        return summarise(self.model, self.test, cross_validation, self.training)

    def pruning_words(self, node: int) -> str:
        if self.grown.locked[self.pruned.origin[node]]:
            return (
                "" if self.model.tree.is_leaf[node] else "Kept: pruning leaves your edits, and the way to them, alone."
            )
        return self.pruned.words(node)

    @property
    def found_no_pattern(self) -> bool:
        return is_auto_sized(self.question.settings) and self.model.tree.stop[0] == Stop.PRUNED and not self.provisional

    @cached_property
    def notes(self) -> tuple[str, ...]:
        settings, tree, notes = self.question.settings, self.model.tree, []
        counts_errors = settings.prune in _COUNT_ERRORS or (settings.prune == "ccp" and settings.cost == "errors")
        if tree.stop[0] in (Stop.PRUNED, Stop.COLLAPSED) and counts_errors and _has_rare_class(self.model):
            notes.append(
                "The tree is one leaf because this method counts errors: with a rare class, a branch that raises its "
                "rate still gives the common answer, and so saves none. Use CART with cost-complexity on impurity, or "
                "balance the class weights."
            )
        elif self.found_no_pattern:
            notes.append("No pattern found: no tree did clearly better than one leaf on rows that it had not seen.")
        if is_auto_sized(self.question.settings) and not self.question.partition.folds:
            notes.append("Without cross-validation nothing checks the size: this is the largest tree within the aim.")
        if settings.algorithm == "id3" and (ranged := [spec.name for spec in self.model.features if not spec.levels]):
            notes.append(
                f"ID3 splits categories only, so these were cut into ranges of about equal rows: {quoted(ranged, 5)}."
            )
        if aside := len(self.grown.set_aside.rows):
            notes.append(f"{aside:,} of the training rows were set aside for pruning; the tree grew on the others.")
        if self.lost_edits:
            notes.append(f"Hand edits on columns that are no longer predictors do not apply ({self.lost_edits}).")
        return tuple(notes)


def _has_rare_class(model: Model) -> bool:
    tree = model.tree
    return not tree.is_regression and tree.class_weight[0].max() >= 0.75 * tree.weight[0]

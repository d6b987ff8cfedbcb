"""The steps that shape a question, as the user gave them: plain data that can say itself in words."""

import unicodedata
from typing import Literal

from msgspec import Struct

from core.wording import listed, number_words

Relation = Literal["in", "not in", "=", "<>", ">", ">=", "<", "<=", "blank", "filled"]
Combination = Literal["ratio", "difference", "sum", "product", "days"]
Groups = tuple[tuple[str, tuple[str, ...]], ...]  # Each new name with the levels that take it.

RELATIONS: dict[Relation, str] = {
    "in": "is",
    "not in": "is not",
    ">": "is above",
    ">=": "is at least",
    "<": "is below",
    "<=": "is at most",
    "=": "is",
    "<>": "is not",
    "blank": "is blank",
    "filled": "is not blank",
}
DATE_RELATIONS: dict[Relation, str] = {
    **RELATIONS,
    ">": "is after",
    ">=": "is on or after",
    "<": "is before",
    "<=": "is on or before",
}
COMBINATIONS: dict[Combination, str] = {
    "ratio": "{} ÷ {}",
    "difference": "{} − {}",
    "sum": "{} + {}",
    "product": "{} × {}",
    "days": "days from {} to {}",
}


def loosely(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _column_words(name: str, meaning: str) -> str:
    return f"New column: {name}" if name == meaning else f"New column: {name} = {meaning}"


def _group_words(groups: Groups) -> str:
    shown = [f"{listed(levels, 'and', 4)} as {name}" for name, levels in groups[:4]]
    return "; ".join(shown + [f"{len(groups) - 4:,} more"] * (len(groups) > 4))


class Criterion(Struct, frozen=True):
    """One condition of a filter. A blank meets only "blank", unless `or_blank` is set."""

    column: str
    relation: Relation
    values: tuple[str, ...] = ()  # Levels, or one number or date in writing.
    or_blank: bool = False
    on_dates: bool = False

    @property
    def words(self) -> str:
        relation = (DATE_RELATIONS if self.on_dates else RELATIONS)[self.relation]
        return f"{self.column} {relation} {listed(self.values)}".rstrip() + (" (or blank)" if self.or_blank else "")


class _Step(Struct, frozen=True, tag=True):
    pass


class Filter(_Step, frozen=True):
    criteria: tuple[Criterion, ...]
    keep: bool = True
    any_of: bool = False

    @property
    def words(self) -> str:
        conditions = (" or " if self.any_of else " and ").join(criterion.words for criterion in self.criteria)
        return f"{'Keep' if self.keep else 'Leave out'} rows where {conditions}"


class Where(_Step, frozen=True):
    formula: str
    keep: bool = True

    @property
    def words(self) -> str:
        return f"{'Keep' if self.keep else 'Leave out'} rows where {self.formula}"


class Combine(_Step, frozen=True):
    name: str
    combination: Combination
    left: str
    right: str

    @property
    def words(self) -> str:
        return _column_words(self.name, COMBINATIONS[self.combination].format(self.left, self.right))


class Derive(_Step, frozen=True):
    name: str
    formula: str

    @property
    def words(self) -> str:
        return _column_words(self.name, self.formula)


class GroupLevels(_Step, frozen=True):
    """A new column that takes the place of `column` as a predictor. Levels in no group keep their names."""

    name: str
    column: str
    groups: Groups

    @property
    def words(self) -> str:
        return _column_words(self.name, f"{self.column} with {_group_words(self.groups)}")


class _TargetStep(_Step, frozen=True):
    column: str  # The step rests while another column is predicted. Empty for whichever is the target.

    @property
    def subject(self) -> str:
        return self.column or "the target"


class Above(_TargetStep, frozen=True):
    value: float

    @property
    def words(self) -> str:
        return f"Predict whether {self.subject} is above {number_words(self.value)}"


class ZeroOrNot(_TargetStep, frozen=True):
    @property
    def words(self) -> str:
        return f"Predict whether {self.subject} is zero or not"


class Ranges(_TargetStep, frozen=True):
    cuts: tuple[float, ...]  # A value equal to a cut is in the lower range.

    @property
    def words(self) -> str:
        return f"Predict the range of {self.subject}, cut at {listed([*map(number_words, self.cuts)], 'and')}"


class MergeClasses(_TargetStep, frozen=True):
    groups: Groups

    @property
    def words(self) -> str:
        return f"Predict {self.subject} with {_group_words(self.groups)}"


class OneAgainstRest(_TargetStep, frozen=True):
    level: str

    @property
    def words(self) -> str:
        return f"Predict whether {self.subject} is {self.level} or not"


class BlankAsClass(_TargetStep, frozen=True):
    @property
    def words(self) -> str:
        return f"Treat a blank in {self.subject} as a class of its own"


class BlankOrNot(_TargetStep, frozen=True):
    @property
    def words(self) -> str:
        return f"Predict whether {self.subject} is filled in or blank"


class LogScale(_TargetStep, frozen=True):
    @property
    def words(self) -> str:
        return f"Grow the tree on the log scale of {self.subject}"


RowStep = Filter | Where
ColumnStep = Combine | Derive | GroupLevels
TargetStep = Above | ZeroOrNot | Ranges | MergeClasses | OneAgainstRest | BlankAsClass | BlankOrNot | LogScale
Step = RowStep | ColumnStep | TargetStep


def is_resting(step: Step, target: str) -> bool:
    """Whether a step is on a column that is not being predicted now."""
    return isinstance(step, TargetStep) and loosely(step.column) not in ("", loosely(target))

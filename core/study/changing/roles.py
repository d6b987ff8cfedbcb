"""The part that each column plays in a study, and the choices that change it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

from core.errors import UserError
from core.study.telling.concerns import left_out_by_checks
from core.table.columns import Column, Kind

if TYPE_CHECKING:
    from core.study.asking.question import Question
    from core.study.choices import Choices


class Role(StrEnum):
    PREDICTOR = "predictor"
    TARGET = "target"
    WEIGHT = "weight"
    IGNORED = "ignored"


class Concern(StrEnum):
    """What the user may want to do something about, the most pressing first."""

    DOUBT = "doubt"
    LEFT_OUT = "left out"  # By a check, so it can be brought back.
    CODES = "codes"
    NONE = "none"


@dataclass(frozen=True)
class Standing:
    column: Column
    role: Role | None  # None while the table has no question.
    note: str = ""
    concern: Concern = Concern.NONE
    is_flagged: bool = False  # By a check, whatever the user has answered since.

    @property
    def title(self) -> str:
        """The name, marked if the column is no predictor: "Customer (ID, not used)"."""
        if self.role is Role.IGNORED:
            label = self.note.partition(":")[0] if self.is_flagged and self.concern is Concern.LEFT_OUT else ""
            label = label if label.isupper() else label.lower()
            return f"{self.column.name} ({label + ', ' if label else ''}not used)"
        return self.column.name + (" (weight)" if self.role is Role.WEIGHT else "")


def standings(question: Question) -> list[Standing]:
    settings, advice = question.settings, question.advice
    kept, ignored = {*settings.keep, *settings.use}, set(settings.ignore)
    codes, crowded, by_checks = set(advice.codes), set(advice.many_levels), left_out_by_checks(question)

    def standing(column: Column) -> Standing:
        name = column.name
        finding = advice.left_out.get(name) or advice.doubts.get(name, "")
        if name == settings.target:
            return Standing(column, Role.TARGET, "A guess at what you want to predict." * question.target_is_guess)
        if name == settings.weight_column:
            return Standing(column, Role.WEIGHT)
        if reason := question.left_out.get(name):
            is_by_check = name in by_checks and name not in ignored
            concern = Concern.LEFT_OUT if is_by_check else Concern.NONE
            return Standing(column, Role.IGNORED, reason, concern, is_by_check or bool(finding))
        if finding and name in kept:
            return Standing(column, Role.PREDICTOR, f"Kept by you. {finding}", is_flagged=True)
        if finding:
            return Standing(column, Role.PREDICTOR, finding, Concern.DOUBT, is_flagged=True)
        if name in codes:
            return Standing(column, Role.PREDICTOR, "These whole numbers look like codes.", Concern.CODES, True)
        return Standing(column, Role.PREDICTOR, "Very many levels make splits hard to read." * (name in crowded))

    return [standing(column) for column in question.table.columns]


def with_role(choices: Choices, question: Question | None, names: Sequence[str], role: Role) -> Choices:
    """Give columns a role, and take from them any other."""
    settings, chosen = choices.settings, set(names)
    target = question.settings.target if question else settings.target
    if role in (Role.TARGET, Role.WEIGHT) and len(chosen) != 1:
        raise UserError(f"Only one column can be the {role}.")
    if target in chosen and role is not Role.TARGET:
        if len(chosen) == 1:
            raise UserError(f'"{target}" is the target. Make another column the target first.')
        names = [name for name in names if name != target]
    if question and role is Role.PREDICTOR and len(names) == 1 and names[0] in question.shaped.barred:
        raise UserError(f'"{names[0]}" cannot be a predictor. {question.shaped.barred[names[0]]}')

    def listed(before: tuple[str, ...], added: Sequence[str], to: Role) -> tuple[str, ...]:
        return tuple(name for name in before if name not in chosen) + tuple(added if role is to else ())

    # Undoing the user's own "ignore" does not exempt a column from the checks.
    objected = set(settings.keep)
    if question:
        objected |= {*question.advice.left_out, *question.advice.doubts} | (
            set(question.left_out) - set(settings.ignore)
        )
    changes: dict[str, object] = {
        "ignore": listed(settings.ignore, names, Role.IGNORED),
        "keep": listed(settings.keep, [name for name in names if name in objected], Role.PREDICTOR),
        "use": listed(settings.use, names if settings.use else (), Role.PREDICTOR),
    }
    if role is Role.IGNORED and not changes["use"]:
        del changes["use"]  # An empty list would let in every column that it kept out.
    for setting in ("weight_column", "group", "test_column"):
        if getattr(settings, setting) in chosen and (role is not Role.IGNORED or setting == "weight_column"):
            changes[setting] = None
    if question and role is Role.PREDICTOR and question.settings.group in chosen:
        changes["group"] = question.settings.group  # Or the test score would reward learning each ID by heart.
    if role in (Role.TARGET, Role.WEIGHT):
        changes["target" if role is Role.TARGET else "weight_column"] = names[0]
    return choices.with_settings(**changes)


def with_kind(choices: Choices, names: Sequence[str], kind: Kind | None) -> Choices:
    """Read columns of the file as this kind, in no order; with None, as whatever their cells suggest."""
    reading, chosen = choices.reading, set(names)
    kinds = [pair for pair in reading.kinds if pair[0] not in chosen] + [(name, kind) for name in names if kind]
    orders = [pair for pair in reading.orders if pair[0] not in chosen]
    return replace(choices, reading=replace(reading, kinds=tuple(kinds), orders=tuple(orders)))


def with_order(choices: Choices, columns: Sequence[Column], order: Sequence[str]) -> Choices:
    """Put each column's levels in this order, which may hold other columns' levels too."""
    reading = choices.reading
    for column in columns:
        reading = reading.with_order(column.name, [level for level in order if level in column.spec.levels])
    return replace(choices, reading=reading)

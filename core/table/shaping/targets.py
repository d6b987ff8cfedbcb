"""What each step on the target makes of it."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from core.errors import UserError
from core.table.columns import Column, Kind
from core.table.shaping import steps
from core.table.shaping.binding import Scope, Value, as_type, read_number
from core.table.shaping.expression import NUMBER, TEXT, Expression, apply
from core.wording import number_words

MOST_CLASSES = 100
BLANK_CLASS = "(blank)"


def target_formula(step: steps.TargetStep, target: Column, scope: Scope) -> tuple[Expression, str | None]:
    """The classes that a step makes, and the one of them that is most likely of interest."""
    value = Scope({target.name: target}).value(target.name)
    match step:
        case steps.Above():
            low, high = _range_names([step.value])
            return _two_classes(apply(">", as_type(value, NUMBER), step.value), high, low)
        case steps.ZeroOrNot():
            return _two_classes(apply("<>", as_type(value, NUMBER), 0), "not zero", "zero")
        case steps.Ranges():
            cuts = sorted(set(step.cuts))
            names, number = _range_names(cuts), as_type(value, NUMBER)
            cases = [part for at, cut in enumerate(cuts) for part in (apply("<=", number, cut), at + 1)]
            position = apply("case", *cases, apply(">", number, cuts[-1]), len(names), apply("no number"))
            return apply("pick", position, texts=names), None
        case steps.OneAgainstRest():
            (level,) = scope.levels(value.spec, [step.level]) if value.type == TEXT else (step.level,)
            return _two_classes(scope.is_among(value, [level]), level, f"not {level}")
        case steps.MergeClasses():
            return scope.regroup(value, _with_the_rest(step.groups, target)), None
        case steps.BlankAsClass() if classes := class_names(target):
            named = value.expression if value.type == TEXT else scope.regroup(value, _with_the_rest((), target))
            name = BLANK_CLASS if BLANK_CLASS not in classes else "(empty cell)"
            return apply("case", apply("blank", value.expression), apply("text", text=name), named), None
    return _filled_or_blank(value)


def class_names(target: Column) -> tuple[str, ...]:
    """The levels of a category, or the values of a number that has few enough of them to be classes."""
    if target.kind is not Kind.NUMBER:
        return target.spec.levels
    for values in (target.values[:1000], target.values):  # The first rows rule out most columns at no cost.
        distinct = np.unique(values[~np.isnan(values)])
        if len(distinct) > (10 if (distinct % 1 == 0).all() else 2):
            return ()
    return tuple(map(target.spec.text, distinct))


def with_order(step: steps.TargetStep, target: Column) -> Column:
    return replace(target, spec=replace(target.spec, ordered=True)) if isinstance(step, steps.Ranges) else target


def _filled_or_blank(value: Value) -> tuple[Expression, str]:
    return _two_classes(apply("not", apply("blank", value.expression)), "filled in", BLANK_CLASS)


def _two_classes(condition: Expression, if_true: str, if_false: str) -> tuple[Expression, str]:
    return apply("pick", apply("+", apply("count", condition), 1), texts=(if_false, if_true)), if_true


def _range_names(cuts: list[float]) -> tuple[str, ...]:
    if not 0 < len(cuts) < MOST_CLASSES or not all(map(math.isfinite, cuts)):
        raise UserError(f"Give from 1 to {MOST_CLASSES - 1} numbers to cut at.")
    words = [number_words(cut) for cut in cuts]
    return (f"up to {words[0]}", *(f"above {low} up to {high}" for low, high in pairwise(words)), f"above {words[-1]}")


def _with_the_rest(groups: steps.Groups, target: Column) -> steps.Groups:
    """A number that no group names stays a class of its own."""
    if target.kind is not Kind.NUMBER:
        return groups
    named = [read_number(level) for _, levels in groups for level in levels]
    rest = np.setdiff1d(target.values[~np.isnan(target.values)], named)
    if len(rest) > MOST_CLASSES:
        raise UserError(f'"{target.name}" has too many different numbers to be classes. Cut it into ranges instead.')
    return (*groups, *((text, (text,)) for text in map(target.spec.text, rest)))

"""One flag for each step that shapes the question."""

import csv
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from msgspec.structs import replace

from core.errors import UserError
from core.table.shaping import Step
from core.table.shaping import steps as kinds
from core.table.shaping.binding import read_number, read_numbers


def _named(text: str, form: str) -> tuple[str, str]:
    """The two sides of NAME=REST. A name in double quotes may hold an equals sign."""
    text = text.strip()
    name, _, rest = text[1:].partition('"=') if text.startswith('"') and '"=' in text else text.partition("=")
    if not (name.strip() and rest.strip()):
        raise UserError(f'Expected {form}, not "{text}".')
    return name.strip().removeprefix('"').removesuffix('"'), rest.strip()


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for item in row)


def _group(text: str) -> kinds.Groups:
    name, levels = _named(text, "NAME=LEVEL,LEVEL")
    return ((name, _items(levels)),)


def _group_levels(text: str) -> Step:
    column, group = _named(text, "COL=NAME=LEVEL,LEVEL")
    return kinds.GroupLevels(f"{column} (grouped)", column, _group(group))


# Flag -> what it takes (None for a switch), its help, and the step that it makes of that.
_FLAGS: dict[str, tuple[str | None, str, Callable[[str], Step]]] = {
    "--where": ("EXPR", "Keep the rows that meet a condition in SQL, such as: region <> 'north'.", kinds.Where),
    "--leave-out": ("EXPR", "Leave out the rows that meet a condition.", lambda text: kinds.Where(text, keep=False)),
    "--derive": (
        "NAME=EXPR",
        'Add a column, such as: burden="loan amount" / income.',
        lambda text: kinds.Derive(*_named(text, "NAME=EXPR after --derive")),
    ),
    "--group-levels": ("COL=NAME=LEVEL,LEVEL", 'Group or rename levels, in the column "COL (grouped)".', _group_levels),
    "--target-above": (
        "NUMBER",
        "Predict whether the target is above a number.",
        lambda text: kinds.Above("", read_number(text)),
    ),
    "--target-zero-or-not": (None, "Predict whether the target is zero.", lambda _: kinds.ZeroOrNot("")),
    "--target-ranges": (
        "CUT,CUT",
        "Predict the range that the target falls in.",
        lambda text: kinds.Ranges("", read_numbers(text)),
    ),
    "--target-merge": (
        "NAME=CLASS,CLASS",
        "Merge classes into one.",
        lambda text: kinds.MergeClasses("", _group(text)),
    ),
    "--target-one": ("CLASS", "Predict one class against the rest.", lambda text: kinds.OneAgainstRest("", text)),
    "--target-blank-class": (None, "Treat a blank target as a class of its own.", lambda _: kinds.BlankAsClass("")),
    "--target-blank-or-not": (None, "Predict whether the target is filled in.", lambda _: kinds.BlankOrNot("")),
    "--target-log": (None, "Grow on the log scale; answers stay in the target's units.", lambda _: kinds.LogScale("")),
}


def add(parser: ArgumentParser) -> None:
    parser._negative_number_matcher = re.compile(r"-\.?\d")  # Otherwise argparse takes -5,0,15 for a flag.
    group = parser.add_argument_group("shaping the question (repeatable)")
    for flag, (takes, help, _) in _FLAGS.items():  # All share one list, which keeps their order.
        if takes:
            group.add_argument(flag, dest="steps", action="append", type=_tagger(flag), metavar=takes, help=help)
        else:
            group.add_argument(flag, dest="steps", action="append_const", const=(flag, ""), help=help)


def _tagger(flag: str) -> Callable[[str], tuple[str, str]]:
    return lambda text: (flag, text)


def steps(args: Namespace) -> tuple[Step, ...]:
    made: list[Step] = []
    grouped: dict[str, tuple[int, kinds.Groups]] = {}
    for flag, text in args.steps or ():
        step = _FLAGS[flag][2](text)
        if isinstance(step, kinds.GroupLevels):  # All the groups of one column make one step.
            at, groups = grouped.get(step.column, (len(made), ()))
            grouped[step.column] = at, groups + step.groups
            made[at : at + 1] = [kinds.GroupLevels(step.name, step.column, groups + step.groups)]
        elif isinstance(step, kinds.TargetStep):
            made.append(replace(step, column=args.target or ""))
        else:
            made.append(step)
    return tuple(made)

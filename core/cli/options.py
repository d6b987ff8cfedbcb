"""The flags of a study, made from the settings' declarations."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from core.cli import reading_flags, shaping_flags
from core.errors import UserError
from core.progress import Progress
from core.settings import DECLARATIONS, DEFAULTS, Settings, flag, refuse_misfits
from core.study.choices import Choices
from core.study.question import Question
from core.study.study import Study
from core.study.targets import typed_class_weights
from core.table.reading import Source

_REPEATABLE = ("columns", "class weights")


def _alpha(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


_FORMS: dict[str, tuple[Callable[[str], Any], str | None]] = {
    "choice": (str, None),
    "whole": (int, "N"),
    "number": (float, "NUMBER"),
    "column": (str, "COL"),
    "columns": (str, "COL"),
    "class": (str, "CLASS"),
    "class weights": (str, "balanced|CLASS=W"),
    "alpha": (_alpha, "NUMBER|auto|1se"),
}


def add_study_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA", help="a CSV file or a workbook")
    reading_flags.add(parser)
    shaping_flags.add(parser)
    groups = {
        title: parser.add_argument_group(title) for title in dict.fromkeys(d.group for d in DECLARATIONS.values())
    }
    for name, declared in DECLARATIONS.items():
        add, text = groups[declared.group].add_argument, declared.help.replace("%", "%%")
        if declared.form == "switch":
            add(flag(name), dest=name, action="store_false", default=None, help=f"Turn this off: {text}")
            continue
        convert, metavar = _FORMS[declared.form]
        action = "append" if declared.form in _REPEATABLE else "store"
        add(flag(name), action=action, type=convert, metavar=metavar or "|".join(declared.choices), help=text)


def open_study(args: argparse.Namespace) -> tuple[Study, Choices]:
    """Read the table and refuse what the window would merely hide or pass over."""
    given = {name: value for name in DECLARATIONS if (value := getattr(args, name)) is not None}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    settings = Settings(**given)
    study, choices = Study(Source(args.data)), Choices(reading_flags.options(args), shaping_flags.steps(args), settings)
    question = study.question(choices, Progress())
    for name in (*settings.use, *settings.ignore, *settings.keep):
        question.table[name]
    refuse_misfits(given, question.settings)
    _refuse_unknown_classes(settings, question)
    return study, choices


def _refuse_unknown_classes(settings: Settings, question: Question) -> None:
    classes = question.target.classes
    for label in (settings.focus, *typed_class_weights(settings)):
        if label is not None and label not in classes:
            raise UserError(
                f'"{question.target.name}" has no class "{label}". Its classes are: {", ".join(classes[:30])}.'
            )
    for name in ("cutoff", "miss_cost", "false_alarm_cost"):
        if len(classes) != 2 and getattr(settings, name) != getattr(DEFAULTS, name):
            raise UserError(f"{flag(name)} applies only to a target of two classes.")

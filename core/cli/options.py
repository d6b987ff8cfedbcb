"""The flags of a study, made from the settings' declarations."""

import argparse
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.cli import reading_flags, shaping_flags
from core.errors import UserError
from core.progress import Progress
from core.settings import DECLARATIONS, DEFAULTS, Settings, flag, refuse_misfits
from core.study.asking.question import Question
from core.study.asking.targets import typed_class_weights
from core.study.choices import Choices
from core.study.study import Study
from core.table.reading import Source

_REPEATABLE = ("columns", "class weights")

_SHARES = ("min_samples_leaf", "min_samples_split", "max_features")  # As in scikit-learn, these also take a share.
_OF_COLUMNS = {"sqrt": math.sqrt, "log2": math.log2}


def _count_or_share(text: str) -> int | float | str:
    with suppress(ValueError):
        return int(text)
    return _number_or_word(text)


def _number_or_word(text: str) -> float | str:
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
    "alpha": (_number_or_word, "NUMBER|auto|1se"),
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
        convert, metavar = (_count_or_share, "N|SHARE") if name in _SHARES else _FORMS[declared.form]
        action = "append" if declared.form in _REPEATABLE else "store"
        add(flag(name), action=action, type=convert, metavar=metavar or "|".join(declared.choices), help=text)


def open_study(args: argparse.Namespace) -> tuple[Study, Choices]:
    """Read the table and refuse what the window would merely hide or pass over."""
    given = {name: value for name in DECLARATIONS if (value := getattr(args, name)) is not None}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    shares = {name: given[name] for name in _SHARES if not isinstance(given.get(name, 0), int)}
    settings = Settings(**{name: value for name, value in given.items() if name not in shares})
    if both := set(settings.ignore) & {*settings.use, *settings.keep}:
        raise UserError(f'"{min(both)}" is given to --ignore and also to --use or --keep. Choose one.')
    study, choices = Study(Source(args.data)), Choices(reading_flags.options(args), shaping_flags.steps(args), settings)
    question = study.question(choices, Progress())
    for name in (*settings.use, *settings.ignore, *settings.keep):
        question.table[name]
    refuse_misfits(given, question.settings)
    _refuse_unknown_classes(settings, question)
    counts = {name: _count(name, share, question) for name, share in shares.items()}
    return study, choices.with_settings(**counts)


def _count(name: str, share: float | str, question: Question) -> int:
    """The rows or columns that a share stands for."""
    of_columns, columns = name == "max_features", max(1, len(question.features))
    if of_columns and share in _OF_COLUMNS:
        return max(1, int(_OF_COLUMNS[str(share)](columns)))
    if isinstance(share, str) or not 0 < share <= 1:
        words = ", sqrt or log2" if of_columns else ""
        raise UserError(f'{flag(name)} takes a whole number, or a share such as 0.05{words}, not "{share}".')
    count = int(share * columns) if of_columns else math.ceil(share * len(question.partition.train))
    return max(int(DECLARATIONS[name].least), count)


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

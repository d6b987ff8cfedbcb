"""Changing the steps of a study: what else must give way, and what a step would do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.progress import Progress
from core.study.asking.question import Question
from core.study.choices import Choices
from core.table.columns import Column, Kind, Table
from core.table.shaping import Shaped, Step, shape
from core.table.shaping.steps import ColumnStep, RowStep, TargetStep, is_resting
from core.wording import amount_words, counted, listed, percent_words


def with_steps(choices: Choices, steps: Sequence[Step], target: str) -> Choices:
    """Choices with these steps for `target`, less the settings and hand edits that name a class or column now gone."""
    remade = {step.name for step in choices.steps if isinstance(step, ColumnStep) and step not in steps}
    gone = remade - {step.name for step in steps if isinstance(step, ColumnStep)}
    if target in remade or target_steps(choices.steps, target) != target_steps(steps, target):
        # By way of no target, because a reshaped target is a new one under the old name.
        choices = choices.with_settings(target="").with_settings(target=None if target in gone else target)
    settings = choices.settings
    changes: dict[str, Any] = {
        name: tuple(column for column in getattr(settings, name) if column not in gone)
        for name in ("use", "ignore", "keep")
    }
    changes |= {name: None for name in ("weight_column", "test_column", "group") if getattr(settings, name) in gone}
    return replace(choices.with_settings(**changes), steps=tuple(steps), edits=() if remade else choices.edits)


def target_steps(steps: Sequence[Step], target: str) -> list[TargetStep]:
    return [step for step in steps if isinstance(step, TargetStep) and not is_resting(step, target)]


def with_target_steps(steps: Sequence[Step], target: str, new: Sequence[TargetStep]) -> tuple[Step, ...]:
    old = target_steps(steps, target)
    return (*(step for step in steps if step not in old), *new)


def effect_words(table: Table, steps: Sequence[Step], target: str, step: Step | None, progress: Progress) -> str:
    """Try the steps, and say what one of them does; None stands for those on the target."""
    shaped = shape(table, steps, target, progress)
    if isinstance(step, RowStep):
        words = f"Leaves {np.count_nonzero(shaped.included):,} of {counted(len(table), 'row')}."
    elif isinstance(step, ColumnStep):
        words = _column_words(shaped.table[step.name.strip()], shaped)
        if reason := shaped.barred.get(step.name.strip()):
            words += f" It will not be a predictor. {reason}"
    else:
        words = _column_words(shaped.target, shaped)
    return " ".join([words, *shaped.doubts])


def _column_words(column: Column, shaped: Shaped) -> str:
    values = column.values[shaped.included]
    filled = values[~np.isnan(values)]
    blanks = f" Blank in {counted(len(values) - len(filled), 'row')}." if len(filled) < len(values) else ""
    if not len(filled) or column.kind is Kind.DATE:
        return blanks.strip()
    if column.kind is Kind.NUMBER:
        low, middle, high = map(amount_words, (filled.min(), np.median(filled), filled.max()))
        return f"From {low} to {high}, with a median of {middle}.{blanks}"
    counts = np.bincount(filled.astype(np.intp))
    (present,) = counts.nonzero()
    shares = [f"{column.spec.levels[code]}: {percent_words(counts[code] / len(filled))}" for code in present[:6]]
    return " · ".join(shares + [f"{len(present) - 6:,} more"] * (len(present) > 6)) + "." + blanks


def rows_words(question: Question) -> tuple[str, list[str]]:
    """How many rows are studied, and why any that pass the filters are not."""
    shaped, partition = question.shaped, question.partition
    total, studied = len(shaped.included), len(partition.train) + len(partition.test)
    blank = int(np.count_nonzero(shaped.included & np.isnan(shaped.target.values)))
    weightless = int(np.count_nonzero(shaped.included)) - blank - studied
    others = [(f"for a blank in {shaped.target.name}", blank), ("for a weight of zero or blank", weightless)]
    summary = f"{studied:,} of {total:,} rows" if studied < total else f"All {counted(total, 'row')}"
    return summary, [f"{counted(count, 'row')} left out {why}" for why, count in others if count > 0]


def date_part_words(shaped: Shaped) -> str:
    parts = list(shaped.date_of)
    return f"Offered from dates: {listed(parts, 'and', 7)}" if parts else ""

"""Bringing a saved model's study back: finding its data, and growing the same tree from it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.errors import UserError
from core.model.model import Model
from core.progress import Progress
from core.settings import is_auto_sized
from core.study.choices import Choices
from core.study.keeping.saving import Work
from core.study.study import Study

_SIZES_TRIED = 30  # Hand edits change the number of leaves, so the nearest size need not be the one.


def find_data(work: Work, model_path: Path) -> tuple[Path | None, str]:
    """The unchanged data file, where it was or beside the model; or else why it cannot be had."""
    data, path = work.data, work.data.path
    if path is None:
        return None, "This model was grown on pasted cells, which it does not keep."
    for place in (path, model_path.parent / Path(data.name).name):
        if data.is_at(place):
            return place, ""
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a folder that may not be entered.)
        return None, f'"{data.name}" has changed since this model was saved.'
    return None, f'"{data.name}" is no longer in {path.parent}.'


def same_answers(one: Model, other: Model) -> bool:
    """Whether a regrown model is the one that was saved."""
    return np.array_equal(one.tree.identity, other.tree.identity) and (
        one.answers.shape == other.answers.shape and np.allclose(one.answers, other.answers)
    )


def choices_as_saved(study: Study, work: Work, progress: Progress) -> Choices | None:
    """The choices that give the saved tree, where the release that saved it decided otherwise by itself."""
    with suppress(UserError):
        for choices in _sizes(study, _with_saved_columns(study, work, progress), work.model, progress):
            if same_answers(work.model, study.result(choices, progress).model):
                return choices
    return None


def _with_saved_columns(study: Study, work: Work, progress: Progress) -> Choices:
    choices, kinds = work.choices, {spec.name: spec.kind for spec in work.model.features}
    for column in study.read(choices, progress).table.columns:
        if kinds.get(column.name, column.kind) is not column.kind:
            choices = replace(choices, reading=choices.reading.with_kind(column.name, kinds[column.name]))
    lost = [name for name in study.question(choices, progress).left_out if name in kinds]
    return choices.with_settings(keep=(*choices.settings.keep, *lost))


def _sizes(study: Study, choices: Choices, saved: Model, progress: Progress) -> Iterator[Choices]:
    yield choices
    if is_auto_sized(saved.settings):
        curve = study.size_curve(choices, progress)
        for index in np.argsort(np.abs(curve.leaves - saved.tree.leaf_count))[:_SIZES_TRIED].tolist():
            yield curve.choices_at(choices, index)

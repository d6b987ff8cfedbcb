"""Bringing a saved model's study back: finding its data, and growing the same tree from it."""

import os
from pathlib import Path

import numpy as np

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


def at_saved_size(study: Study, work: Work, progress: Progress) -> Choices | None:
    """The choices that give the saved tree, if the release that saved it only picked another automatic size."""
    if not is_auto_sized(work.model.settings):
        return None
    curve = study.size_curve(work.choices, progress)
    nearest = np.argsort(np.abs(curve.leaves - work.model.tree.leaf_count))[:_SIZES_TRIED]
    sized = (curve.choices_at(work.choices, int(index)) for index in nearest)
    return next((choices for choices in sized if same_answers(work.model, study.result(choices, progress).model)), None)

"""What is kept of a study: enough to score, export and report, and to find its data again. It holds no data rows."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import UserError
from core.evaluation.outcomes import Outcomes
from core.evaluation.summary import Evaluation
from core.files import fingerprint, refuse_replacing
from core.model.file import Damaged, read_model_file, write_model_file
from core.model.file_checks import check_model, check_split, require
from core.model.model import Model
from core.model.profile import Profile, profile_of
from core.settings import check_ranges
from core.study.choices import Choices
from core.study.judging.latest import LatestScore
from core.study.keeping.privacy import discreet, without_unneeded_levels
from core.study.result import Result


@dataclass(frozen=True)
class DataFile:
    name: str
    location: bytes = b""  # Not text, since a path need not be valid Unicode. Empty for pasted cells.
    size: int = 0
    fingerprint: str = ""

    @property
    def path(self) -> Path | None:
        return Path(os.fsdecode(self.location)) if self.location else None

    def is_at(self, path: Path) -> bool:
        with suppress(OSError, ValueError):
            return path.is_file() and path.stat().st_size == self.size and fingerprint(path) == self.fingerprint
        return False


@dataclass(frozen=True)
class Summary:
    """What the report says about the study."""

    rows: int
    studied_rows: int
    columns: int
    partition: str
    reading_notes: tuple[str, ...]
    notes: tuple[str, ...]
    left_out: dict[str, str]
    evaluation: Evaluation
    latest: str = ""  # The score on the latest rows, in words, if the tree cuts on a raw date.


@dataclass(frozen=True, eq=False)
class Work:
    model: Model
    choices: Choices
    data: DataFile
    summary: Summary
    profiles: dict[str, Profile]  # Of the used features.


def work_of(result: Result, cross_validation: Outcomes | None = None, latest: LatestScore | None = None) -> Work:
    question, model, path = result.question, without_unneeded_levels(result.model), result.source.path
    summary = Summary(
        len(question.table),
        int(question.shaped.included.sum()),
        len(question.reading.table.columns),
        question.partition.words,
        discreet((note.text for note in question.reading.notes), question.table, model),
        discreet((*question.notes, *result.notes), question.table, model),
        dict(question.left_out),
        result.evaluation(cross_validation),
        latest.words if latest else "",
    )
    profiles = {
        spec.name: profile_of(question.matrix[column, question.partition.train], spec.kind)
        for column, spec in zip(model.used_columns, model.used_features, strict=True)
    }
    name = result.source.name.encode(errors="replace").decode()
    return Work(model, result.choices, DataFile(name, os.fsencode(path.absolute()) if path else b""), summary, profiles)


def save_work(
    result: Result, path: Path, cross_validation: Outcomes | None = None, latest: LatestScore | None = None
) -> None:
    work = work_of(result, cross_validation, latest)
    if data := work.data.path:
        with suppress(OSError):  # The model is still worth saving once its data has gone.
            work = replace(work, data=replace(work.data, size=data.stat().st_size, fingerprint=fingerprint(data)))
    write_work(work, Path(path))


def write_work(work: Work, path: Path) -> None:
    refuse_replacing(path, work.data.path)
    write_model_file(work, path)


def load_work(path: Path) -> Work:
    work, version = read_model_file(Path(path), Work)
    try:
        if version == 1 and work.model.target.is_regression:
            work = _with_format_1_defaults(work)
        check_model(work.model)
        check_choices(work.choices)
        require(work.profiles.keys() == {spec.name for spec in work.model.used_features}, "column summaries")
        require(b"\0" not in work.data.location, "records of the data file")
    except (ValueError, UserError) as error:
        raise Damaged(Path(path), error) from error
    return work


def _with_format_1_defaults(work: Work) -> Work:
    """Auto meant larger leaves and plain means there. Spelled out, they let the study grow the saved tree again."""
    in_force = replace(work.model.settings, leaf_answer="mean")
    choices = work.choices.with_settings(min_samples_leaf=in_force.min_samples_leaf, leaf_answer="mean")
    return replace(work, model=replace(work.model, settings=in_force), choices=choices)


def check_choices(choices: Choices) -> None:
    """Edits become nodes when the study is grown again, so their branches must exist too."""
    check_ranges(choices.settings)
    for edit in choices.edits:
        for split, branch in edit.settled:
            check_split(split)
            require(0 <= branch < split.branch_count, "edits")

"""Unsaved work, kept where it can be offered back after a crash. The choices and the source rebuild all the rest."""

import os
from dataclasses import dataclass
from pathlib import Path

from core.model.file import read_model_file, write_model_file
from core.study.choices import Choices
from core.table.reading import Source


@dataclass(frozen=True)
class _Unsaved:
    location: bytes
    pasted: str | None
    choices: Choices


def keep_unsaved(source: Source, choices: Choices, path: Path) -> None:
    write_model_file(_Unsaved(os.fsencode(source.path.absolute()) if source.path else b"", source.text, choices), path)


def read_unsaved(path: Path) -> tuple[Source, Choices]:
    unsaved, _ = read_model_file(path, _Unsaved)
    return Source(Path(os.fsdecode(unsaved.location)) if unsaved.location else None, unsaved.pasted), unsaved.choices

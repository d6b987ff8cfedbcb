"""Where the files that ship with the app are, and where it may write its own."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

APP_NAME = "Treewright"
ROOT = Path(__file__).resolve().parent.parent  # The same in a checkout, a wheel and a frozen app.
RESOURCES = ROOT / "resources"
SAMPLES_FOLDER = RESOURCES / "samples"
DOCS = ROOT / "docs"


@dataclass(frozen=True)
class Sample:
    path: Path
    title: str
    description: str


def samples() -> list[Sample]:
    listed = json.loads((SAMPLES_FOLDER / "samples.json").read_text(encoding="utf-8"))
    return [Sample(SAMPLES_FOLDER / entry["file"], entry["title"], entry["description"]) for entry in listed]


def user_folder() -> Path:
    """For preferences, the log and recovered work. TREEWRIGHT_HOME moves it."""
    folder = Path(os.environ.get("TREEWRIGHT_HOME") or platformdirs.user_data_path(APP_NAME, appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder

"""Preferences that outlast the window, and file dialogs that remember their folder."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from core.resources import user_folder

MOST_RECENT = 8


def preferences() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def stored_layout(name: str) -> QByteArray:
    stored = preferences().value(f"layout/{name}")
    return stored if isinstance(stored, QByteArray) else QByteArray()


def choose_file(parent: QWidget, title: str, filters: str, purpose: str = "open") -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder(purpose)), filters)
    return _remembered(name, purpose)


def choose_destination(parent: QWidget, title: str, name: str, filters: str, purpose: str = "save") -> Path | None:
    """Ask where to write. A name typed without an extension gets that of the chosen filter."""
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(_folder(purpose) / name), filters)
    extension = chosen.partition("*")[2].replace(")", " ").partition(" ")[0]
    if name and extension and not Path(name).suffix:
        name += extension
        if Path(name).exists():  # The dialog asked about replacing another name, so ask again about this one.
            return choose_destination(parent, title, name, filters, purpose)
    return _remembered(name, purpose)


def recent_files() -> list[Path]:
    return [Path(name) for name in str(preferences().value("recent", "")).splitlines()]


def add_recent_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))[:MOST_RECENT]
    preferences().setValue("recent", "\n".join(map(str, paths)))


def _folder(purpose: str) -> Path:
    stored = preferences()
    return Path(str(stored.value(f"folders/{purpose}", stored.value("folders/open", str(Path.home())))))


def _remembered(name: str, purpose: str) -> Path | None:
    if not name:
        return None
    preferences().setValue(f"folders/{purpose}", str(Path(name).parent))
    return Path(name)

"""What the dialogs here share."""

from pathlib import Path

from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from core.table.reading import SUFFIXES
from gui import folders
from gui.controls import scrolling


def choose_table(window: QWidget, title: str, purpose: str) -> Path | None:
    filters = f"Tables ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
    return folders.choose_file(window, title, filters, purpose)


def scrolling_layout(layout: QLayout) -> QScrollArea:
    page = QWidget()
    layout.setContentsMargins(0, 0, 8, 0)
    page.setLayout(layout)
    return scrolling(page)

"""What the dialogs here share."""

from pathlib import Path

from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from core.table.reading import SUFFIXES
from gui import folders


def choose_table(window: QWidget, title: str, purpose: str) -> Path | None:
    filters = f"Tables ({' '.join('*' + suffix for suffix in SUFFIXES)});;All files (*)"
    return folders.choose_file(window, title, filters, purpose)


def scrolling(layout: QLayout) -> QScrollArea:
    page, area = QWidget(), QScrollArea(widgetResizable=True)
    layout.setContentsMargins(0, 0, 8, 0)
    page.setLayout(layout)
    area.setWidget(page)
    area.setFrameShape(QFrame.Shape.NoFrame)
    return area

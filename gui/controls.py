"""Qt's own controls and containers, set up the way that every dialog and pane wants them."""

from collections.abc import Iterable

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QHBoxLayout, QLineEdit, QScrollArea, QWidget

from gui.widgets import Label, describe


class NoWheel:
    """A first base class for a control, so that the wheel scrolls the pane around it."""

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        event.ignore()


def row(*parts: QWidget | str | None) -> QHBoxLayout:
    """Widgets side by side. Text becomes a label and None a stretch."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(Label(part) if isinstance(part, str) else part)
    return layout


def combo(name: str, items: Iterable[str] = (), current: str = "", letters: int = 16) -> QComboBox:
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(letters)
    box.addItems(list(items))
    box.setCurrentText(current)
    describe(box, name)
    return box


def line(name: str, text: str = "", example: str = "") -> QLineEdit:
    edit = QLineEdit(text, placeholderText=example)
    describe(edit, name)
    return edit


def scrolling(page: QWidget, name: str = "") -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setAccessibleName(name)
    area.setWidget(page)
    return area


def ok_or_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons

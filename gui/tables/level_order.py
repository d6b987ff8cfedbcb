"""The dialog that puts a category's levels in order."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QGridLayout, QListWidget, QWidget

from core.table.ordering import suggest_order
from gui.controls import ok_or_cancel
from gui.widgets import Button, Label, describe

MOST_LEVELS = 500


class LevelOrderDialog(QDialog):
    def __init__(self, parent: QWidget, subject: str, levels: Sequence[str], is_ordered: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Put levels in order")
        self.list = QListWidget()
        describe(self.list, "Levels, from least to most")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.addItems(levels if is_ordered else suggest_order(levels))
        self.list.setCurrentRow(0)

        layout = QGridLayout(self)
        words = f"Drag the levels of {subject} into order, least first. A split then keeps neighbours together."
        layout.addWidget(Label(words, wrap=True), 0, 0, 1, 2)
        layout.addWidget(self.list, 1, 0, 4, 1)
        layout.addWidget(Button("Move up", lambda: self.move_level(-1)), 1, 1)
        layout.addWidget(Button("Move down", lambda: self.move_level(1)), 2, 1)
        layout.addWidget(Button("Reverse", self.reverse), 3, 1)
        layout.setRowStretch(4, 1)
        layout.addWidget(ok_or_cancel(self), 5, 0, 1, 2)
        self.resize(400, 340)

    @property
    def levels(self) -> list[str]:
        return [self.list.item(line).text() for line in range(self.list.count())]

    def move_level(self, step: int) -> None:
        line = self.list.currentRow()
        if line >= 0 and 0 <= line + step < self.list.count():
            self.list.insertItem(line + step, self.list.takeItem(line))
            self.list.setCurrentRow(line + step)

    def reverse(self) -> None:
        levels = self.levels
        self.list.clear()
        self.list.addItems(levels[::-1])

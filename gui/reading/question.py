"""The question asked when a file can be read in more than one way, with each reading on show."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from core.table.reading import Alternative, Ambiguous, ReadOptions
from core.wording import cut_short
from gui.widgets import Button, Label, set_role

LONGEST_EXAMPLE = 29


class ReadingQuestion(QDialog):
    def __init__(self, parent: QWidget | None, ambiguous: Ambiguous) -> None:
        super().__init__(parent)
        self.chosen: ReadOptions | None = None
        self.setWindowTitle("How should this be read?")
        self.setMinimumWidth(540)
        cards = QHBoxLayout()
        cards.setSpacing(12)
        for alternative in ambiguous.alternatives:
            cards.addWidget(self._card(alternative), 1)
        cancel = Button("Cancel", self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 16, 18, 14)
        layout.setSpacing(14)
        layout.addWidget(Label(ambiguous.question, wrap=True))
        layout.addLayout(cards)
        layout.addWidget(cancel, alignment=Qt.AlignmentFlag.AlignRight)
        cancel.setFocus()  # Neither reading is a default that a stray key could pick.

    def _card(self, alternative: Alternative) -> QFrame:
        card = QFrame()
        set_role(card, "card")
        grid = QGridLayout(card)
        grid.setContentsMargins(14, 12, 14, 12)
        grid.setHorizontalSpacing(18)
        grid.addWidget(Label("In the file", "muted"), 0, 0)
        grid.addWidget(Label("Read as", "muted"), 0, 1)
        for row, pair in enumerate(alternative.examples, 1):
            for column, text in enumerate(pair):
                grid.addWidget(Label(cut_short(text, LONGEST_EXAMPLE)), row, column)
        last = len(alternative.examples) + 1
        grid.setRowStretch(last, 1)
        grid.setRowMinimumHeight(last, 4)
        grid.addWidget(Button(alternative.label, partial(self._choose, alternative.options)), last + 1, 0, 1, 2)
        return card

    def _choose(self, options: ReadOptions) -> None:
        self.chosen = options
        self.accept()


def ask_reading(parent: QWidget | None, ambiguous: Ambiguous) -> ReadOptions | None:
    dialog = ReadingQuestion(parent, ambiguous)
    dialog.exec()
    dialog.deleteLater()
    return dialog.chosen

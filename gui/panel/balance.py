"""How the training rows divide among the classes."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.wording import counted, percent_words
from gui.session import Session
from gui.widgets import describe

BAR_HEIGHT = 6
MOST_LISTED = 20


class ClassBalance(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._counts: dict[str, float] = {}
        self.words = ""
        self.setFixedHeight(BAR_HEIGHT + 4 + self.fontMetrics().height())
        session.question_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        question, counts = self._session.question, {}
        if question:
            rows, classes = question.class_rows, question.target.classes
            counts = {classes[place]: float(rows[place]) for place in np.argsort(-rows, kind="stable")}
        self.setVisible(bool(counts))
        if counts != self._counts:
            self._counts, total = counts, sum(counts.values())
            listed = list(counts.items())[:MOST_LISTED]
            self.words = ", ".join(f"{percent_words(rows / total)} {name}" for name, rows in listed)
            lines = "".join(f"\n{name}: {counted(rows, 'row')}" for name, rows in listed)
            describe(self, "Class balance", f"{counted(len(counts), 'class', 'classes')} in the training rows{lines}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, total, left = self._session.palette, sum(self._counts.values()), 0.0
        with QPainter(self) as painter:
            painter.setPen(QColor(palette.muted))
            words = self.fontMetrics().elidedText(self.words, Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextSingleLine, words)
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(0, 2, self.width(), BAR_HEIGHT), 2, 2)
            painter.setClipPath(outline)
            for rows, colour in zip(self._counts.values(), palette.class_colours(tuple(self._counts)), strict=True):
                width = self.width() * rows / total
                painter.fillRect(QRectF(left, 2, width, BAR_HEIGHT), QColor(colour))
                left += width

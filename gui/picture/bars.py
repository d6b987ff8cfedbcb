"""A short list whose lines each have a name, a figure and a bar behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gui.tables.grid import LEFT, RIGHT
from gui.widgets import tip


@dataclass(frozen=True)
class Bar:
    name: str
    figure: str
    parts: Sequence[tuple[float, str]]  # The length of each, as a share of the line, and its colour.
    is_bold: bool = False


class Bars(QWidget):
    clicked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.setAccessibleName(name)

    @property
    def _pitch(self) -> int:
        return self.fontMetrics().height() + 7

    def show_bars(self, bars: Sequence[Bar]) -> None:
        if bars != self.bars:
            self.bars = bars
            self.setFixedHeight(len(bars) * self._pitch)
            self.setAccessibleDescription("; ".join(f"{bar.name}: {bar.figure}" for bar in bars))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            first, font = event.rect().top() // self._pitch, self.font()
            for line, bar in enumerate(self.bars[first : event.rect().bottom() // self._pitch + 1], first):
                area, left = QRectF(0, line * self._pitch + 1, self.width(), self._pitch - 2), 0.0
                for share, colour in bar.parts:
                    painter.fillRect(QRectF(left, area.top(), share * area.width(), area.height()), QColor(colour))
                    left += share * area.width()
                font.setBold(bar.is_bold)
                painter.setFont(font)
                metrics, area = QFontMetrics(font), area.adjusted(5, 0, -5, 0)
                room = int(area.width()) - metrics.horizontalAdvance(bar.figure) - 10
                painter.drawText(
                    area, LEFT, metrics.elidedText(" ".join(bar.name.split()), Qt.TextElideMode.ElideRight, room)
                )
                painter.drawText(area, RIGHT, bar.figure)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.clicked.emit(int(event.position().y()) // self._pitch)

    def event(self, event: Any) -> bool:
        if event.type() != QEvent.Type.ToolTip or not self.bars:
            return super().event(event)
        QToolTip.showText(event.globalPos(), tip(self.bars[event.pos().y() // self._pitch].name), self)
        return True

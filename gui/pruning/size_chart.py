"""Error against tree size. The curves are drawn once; a click or a drag only moves the marker over them."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from core.arrays import Floats
from core.study.fitting.validating import SizeCurve
from core.wording import brief_amount, counted
from gui.pruning.sizes import Sizes
from gui.session import Session
from gui.widgets import describe

MARGIN = 14
LINES_HIGH = 7
MOST_POINTS = 400
STALE_OPACITY = 0.3
_Align = Qt.AlignmentFlag


class SizeChart(QWidget):
    def __init__(self, session: Session, sizes: Sizes) -> None:
        super().__init__()
        self._session, self._sizes = session, sizes
        self._backdrop: QPixmap | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(5 * self.fontMetrics().height())
        describe(
            self,
            "Error by tree size",
            "Training error always falls as the tree grows. Cross-validated error, with a band of one standard "
            "error, shows what to expect on new rows. Click, drag or use the arrow keys to choose a size.",
        )
        sizes.moved.connect(self.update)
        sizes.curve_changed.connect(self._redraw)
        session.theme_changed.connect(self._redraw)

    def sizeHint(self) -> QSize:
        return QSize(400, LINES_HIGH * self.fontMetrics().height())

    def x_of(self, leaves: float) -> float:
        plot = self._plot()
        return plot.left() + plot.width() * min(1, math.log(leaves, self._most_leaves()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._sizes.begin_drag()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            along = (event.position().x() - self._plot().left()) / self._plot().width()
            self._sizes.go_to(self._sizes.nearest(self._most_leaves() ** min(max(along, 0), 1)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._sizes.go_to(self._sizes.index + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._backdrop is None or self._backdrop.size() != self.size() * ratio:
            self._backdrop = QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(QColor(self._session.palette.background))
            with QPainter(self._backdrop) as painter:
                self._draw_backdrop(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            if self._sizes.is_current and self._sizes.leaves and not self._sizes.is_edited:
                self._draw_marker(painter, self._sizes.leaves)

    def _redraw(self) -> None:
        self._backdrop = None
        self.update()

    def _most_leaves(self) -> int:
        return max(2, int(self._sizes.curve.leaves[-1])) if self._sizes.curve else 2

    def _plot(self) -> QRectF:
        line, metrics = self.fontMetrics().height(), self.fontMetrics()
        left, right = (
            MARGIN + metrics.horizontalAdvance("0.0000"),
            MARGIN + metrics.horizontalAdvance("cross-validated"),
        )
        return QRectF(self.rect()).adjusted(left + 6, line + 12, -right - 6, -line - 6)

    def _write(self, painter: QPainter, text: str, x: float, y: float, align: _Align, colour: str = "") -> None:
        width = self.fontMetrics().horizontalAdvance(text)
        x -= {_Align.AlignLeft: 0, _Align.AlignHCenter: width / 2, _Align.AlignRight: width}[align]
        painter.setPen(QColor(colour or self._session.palette.muted))
        painter.drawText(QPointF(x, y + self.fontMetrics().capHeight() / 2), text)

    @property
    def title(self) -> str:
        curve = self._sizes.curve
        if curve is None:
            return "Error by tree size: not worked out yet"
        state = "without your hand edits" if self._sizes.is_edited else "click to choose"
        scale = " on the log scale" if self._session.model and self._session.model.recipe.log_scale else ""
        return f"Error by tree size ({curve.measure}{scale}): " + (state if self._sizes.is_current else "out of date")

    def _draw_backdrop(self, painter: QPainter) -> None:
        painter.setFont(self.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._write(painter, self.title, MARGIN, self.fontMetrics().height() / 2 + 5, _Align.AlignLeft)
        if curve := self._sizes.curve:
            painter.setOpacity(1 if self._sizes.is_current and not self._sizes.is_edited else STALE_OPACITY)
            self._draw_axis(painter)
            self._draw_curves(painter, curve)

    def _draw_axis(self, painter: QPainter) -> None:
        plot, most, metrics = self._plot(), self._most_leaves(), self.fontMetrics()
        y = plot.bottom() + metrics.height() / 2 + 3
        last = f"{most:,}"
        self._write(painter, f"{last} leaves", plot.right() - metrics.horizontalAdvance(last) / 2, y, _Align.AlignLeft)
        room = metrics.horizontalAdvance(last) + 12
        free_from = -math.inf
        for tick in (step * 10**power for power in range(len(str(most))) for step in (1, 2, 5)):
            if tick < most and free_from <= (x := self.x_of(tick)) <= plot.right() - room:
                self._write(painter, f"{tick:,}", x, y, _Align.AlignHCenter)
                free_from = x + room

    def _draw_curves(self, painter: QPainter, curve: SizeCurve) -> None:
        plot, palette, line = self._plot(), self._session.palette, self.fontMetrics().height()
        shown = np.unique(np.geomspace(1, len(curve.leaves), MOST_POINTS).round().astype(int) - 1)
        xs = [self.x_of(leaves) for leaves in curve.leaves[shown]]
        band = []
        if curve.validated is not None and curve.uncertainty is not None:
            band = [curve.validated + curve.uncertainty, curve.validated - curve.uncertainty]
        low, high = float(np.min([curve.training, *band])), float(np.max([curve.training, *band]))

        def points(errors: Floats) -> list[QPointF]:
            heights = (errors[shown] - low) / (high - low or 1) * (plot.height() - 2) + 1
            return [QPointF(x, plot.bottom() - height) for x, height in zip(xs, heights, strict=True)]

        for error, y in ((high, plot.top() + 2), (low, plot.bottom() - 2)):
            self._write(
                painter, brief_amount(error if abs(error) > 1e-4 * high else 0), plot.left() - 8, y, _Align.AlignRight
            )
        training = points(curve.training)
        label_y = min(training[-1].y(), plot.bottom() - line / 2)
        if band and curve.validated is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(palette.accent_soft))
            painter.drawPolygon(QPolygonF(points(band[0]) + points(band[1])[::-1]))
            validated = points(curve.validated)
            painter.setPen(QPen(QColor(palette.accent), 2))
            painter.drawPolyline(QPolygonF(validated))
            above = min(validated[-1].y(), label_y - line)
            self._write(painter, "cross-validated", plot.right() + 6, above, _Align.AlignLeft, palette.accent)
        painter.setPen(QPen(QColor(palette.muted), 1.2))
        painter.drawPolyline(QPolygonF(training))
        self._write(painter, "training", plot.right() + 6, label_y, _Align.AlignLeft)

    def _draw_marker(self, painter: QPainter, leaves: int) -> None:
        plot, palette = self._plot(), self._session.palette
        painter.fillRect(
            QRectF(round(self.x_of(leaves)) - 1, plot.top() - 3, 2, plot.height() + 4),
            QColor(palette.accent if self.hasFocus() else palette.text),
        )
        words = counted(leaves, "leaf", "leaves")
        if self.fontMetrics().horizontalAdvance(self.title + words) + 3 * MARGIN < self.width():
            y = self.fontMetrics().height() / 2 + 5
            self._write(painter, words, self.width() - MARGIN, y, _Align.AlignRight, palette.text)

"""The embedded matplotlib canvas. It turns mouse, touch and keys into moves of a TreeView."""

from typing import Any

from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from core.drawing.painter import DPI, Painter, Painting
from core.drawing.tree.view import TreeView
from gui.widgets import tip

ZOOM_STEP = 1.2
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}
_PAN_STEP = 80


class TreeCanvas(FigureCanvasQTAgg):
    picked = Signal(object)  # A node, or None.
    view: TreeView | None = None
    _is_due = True

    def __init__(self) -> None:
        super().__init__(Figure(dpi=DPI))
        self.figure.add_artist(Painting(self._paint))
        self._grip: QPointF | None = None  # Where the pointer last was, while its button is down.
        self._is_dragging = self._is_on_overview = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.grabGesture(Qt.GestureType.PinchGesture)

    def _paint(self, painter: Painter) -> None:
        if self.view:
            self.view.paint(painter)

    def draw_idle(self) -> None:
        """Draw within the next paint event; matplotlib's own way takes a timer and a second one."""
        self._is_due = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_due:
            self._is_due, self.renderer = False, self.get_renderer()
            self.figure.draw(self.renderer)
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.view:
            self.view.resize(self.width(), self.height())
        super().resizeEvent(event)

    def zoom_by(self, factor: float, at: QPointF | None = None) -> None:
        if self.view:
            self.view.zoom_by(factor, *((at.x(), at.y()) if at else self.view.focus))
            self.draw_idle()

    def event(self, event: Any) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ToolTip and self.view:
            QToolTip.showText(event.globalPos(), tip(self.view.words_at(event.pos().x(), event.pos().y())), self)
        elif kind == QEvent.Type.NativeGesture and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
        elif kind == QEvent.Type.Gesture and (pinch := event.gesture(Qt.GestureType.PinchGesture)):
            self.zoom_by(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
        else:
            return super().event(event)
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, as does a wheel with Shift."""
        if not self.view:
            return
        turn, held = event.angleDelta(), event.modifiers()
        is_swipe = event.phase() != Qt.ScrollPhase.NoScrollPhase or abs(turn.x()) > abs(turn.y())
        if held & Qt.KeyboardModifier.ShiftModifier:
            self.view.pan(turn.x() + turn.y(), 0)
        elif is_swipe and not held & Qt.KeyboardModifier.ControlModifier:
            move = turn if event.pixelDelta().isNull() else event.pixelDelta()
            self.view.pan(move.x(), move.y())
        else:
            self.zoom_by(ZOOM_STEP ** (turn.y() / 120), event.position())
        self.draw_idle()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.view and event.button() != Qt.MouseButton.RightButton:
            self._grip = at = event.position()
            overview = self.view.overview
            self._is_dragging = self._is_on_overview = bool(overview and overview.contains(at.x(), at.y()))
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (view := self.view):
            return
        at = event.position()
        if self._grip is None:
            is_on_node = view.part_at(at.x(), at.y())
            self.setCursor(Qt.CursorShape.PointingHandCursor if is_on_node else Qt.CursorShape.ArrowCursor)
            return
        move = at - self._grip
        if self._is_dragging or move.manhattanLength() >= QApplication.startDragDistance():
            self._grip, self._is_dragging = at, True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            if not self._is_on_overview:
                view.pan(move.x(), move.y())
            elif overview := view.overview:
                view.pan(*overview.pan_to(at.x(), at.y(), view.camera))
            self.draw_idle()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click, self._grip = self._grip is not None and not self._is_dragging, None
        self.unsetCursor()
        if self.view and is_click:
            node, part = self.view.part_at(event.position().x(), event.position().y()) or (None, "")
            if node is not None and part == "caption" and self.view.is_folded(node):
                self.toggle(node)
            else:
                self.picked.emit(node)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        hit = self.view and self.view.part_at(event.position().x(), event.position().y())
        if hit and hit[1] != "caption":  # The first click on a fold has opened it already.
            self.toggle(hit[0])

    def toggle(self, node: int, all_below: bool = False) -> None:
        if (view := self.view) and not view.cards.tree.is_leaf[node]:
            view.set_unfolded(node, all_below or view.is_folded(node), all_below)
            selected = view.emphasis.selected
            if selected is not None and view.layout.place_of(selected) is None:
                self.picked.emit(node)
            self.draw_idle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (view := self.view):
            return
        key, node = Qt.Key(event.key()), view.emphasis.selected
        if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            view.pan(*(-_PAN_STEP * step for step in _ARROWS[key]))
        elif key in _ARROWS:
            self.picked.emit(0 if node is None else view.neighbour(node, *_ARROWS[key]))
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_Escape):
            self.picked.emit(0 if key == Qt.Key.Key_Home else None)
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Asterisk):
            self.toggle(node or 0, all_below=key == Qt.Key.Key_Asterisk)
        elif key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif key == Qt.Key.Key_0:
            view.fit()
        else:
            event.ignore()
        self.draw_idle()

"""What the two tabs share: a scrolling page on which parts stand side by side while there is room."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from gui.widgets import Label, LazyPane, set_role

_GAP = 14
_SIDE_ROOM = 40  # The margins and the scroll bar.


def stacked(*parts: QWidget, least_width: int = 0) -> QWidget:
    """Some widgets, one under another from the top."""
    stack = QWidget(minimumWidth=least_width)
    layout = QVBoxLayout(stack)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(5)
    for part in parts:
        layout.addWidget(part)
    layout.addStretch()
    return stack


class Page(LazyPane):
    """Shows a notice, or else its body."""

    def __init__(self) -> None:
        super().__init__()
        self.notice, self.body = Label(role="muted", wrap=True), QWidget()
        page, area = QWidget(), QScrollArea(widgetResizable=True)
        set_role(page, "page")
        area.setFrameShape(QFrame.Shape.NoFrame)
        outer, middle, self.lines = QVBoxLayout(self), QVBoxLayout(page), QVBoxLayout(self.body)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(area)
        middle.setContentsMargins(12, 8, 12, 8)
        middle.addWidget(self.notice, 0, Qt.AlignmentFlag.AlignTop)
        middle.addWidget(self.body, 1)
        self.lines.setContentsMargins(0, 0, 0, 0)
        self.lines.setSpacing(_GAP)
        area.setWidget(page)

    def set_parts(self, *parts: tuple[QWidget, int]) -> None:
        """Each comes with its share of any spare width."""
        self._parts = parts
        self._shelves, self._places = [QHBoxLayout() for _ in parts], [0] * len(parts)
        for shelf, (part, stretch) in zip(self._shelves, parts, strict=True):
            self.lines.addLayout(shelf)
            self._shelves[0].addWidget(part, stretch)

    def show_notice(self, text: str | None) -> None:
        """None shows the body."""
        self.notice.setText(text or "")
        self.notice.setVisible(text is not None)
        self.body.setVisible(text is None)

    def arrange(self) -> None:
        places, used = [0], -_GAP
        for part, stretch in self._parts:
            if layout := part.layout():
                layout.invalidate()
            width = _GAP + (part.minimumWidth() if stretch else part.sizeHint().width())
            wraps = used > 0 and used + width > self.width() - _SIDE_ROOM
            places.append(places[-1] + wraps)
            used = width - _GAP if wraps else used + width
        if places[1:] != self._places:
            self._places = places[1:]
            for place, (part, stretch) in zip(self._places, self._parts, strict=True):
                self._shelves[place].addWidget(part, stretch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

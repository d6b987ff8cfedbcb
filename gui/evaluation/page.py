"""What the two tabs share: a scrolling page on which parts stand side by side while there is room."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from gui.controls import scrolling
from gui.widgets import Label, LazyPane, set_role, stack

_GAP = 14
_MOST_PARTS = 3
_SIDE_ROOM = 40  # The margins and the scroll bar.


def stacked(*parts: QWidget, least_width: int = 0) -> QWidget:
    """Some widgets, one under another from the top."""
    holder = QWidget(minimumWidth=least_width)
    stack(holder, *parts, spacing=5).addStretch()
    return holder


class Page(LazyPane):
    """Shows a notice, or else its body."""

    def __init__(self) -> None:
        super().__init__()
        self.notice, self.body = Label(role="muted", wrap=True), QWidget()
        page = QWidget()
        set_role(page, "page")
        middle, self.lines = QVBoxLayout(page), stack(self.body, spacing=_GAP)
        middle.setContentsMargins(12, 8, 12, 8)
        middle.addWidget(self.notice, 0, Qt.AlignmentFlag.AlignTop)
        middle.addWidget(self.body, 1)
        self._shelves = [QHBoxLayout() for _ in range(_MOST_PARTS)]
        self._places: list[tuple[int, QWidget, int]] = []
        for shelf in self._shelves:
            self.lines.addLayout(shelf)
        stack(self, scrolling(page))

    def show_notice(self, text: str | None) -> None:
        """None shows the body."""
        self.notice.setText(text or "")
        self.notice.setVisible(text is not None)
        self.body.setVisible(text is None)

    def parts(self) -> list[tuple[QWidget, int]]:
        """In order, each with its share of any spare width."""
        raise NotImplementedError

    def arrange(self) -> None:
        places, shelf, used = [], 0, -_GAP
        for part, stretch in self.parts():
            if layout := part.layout():
                layout.invalidate()
            width = _GAP + max(part.minimumWidth(), (part.minimumSizeHint() if stretch else part.sizeHint()).width())
            if used > 0 and used + width > self.width() - _SIDE_ROOM:
                shelf, used = shelf + 1, -_GAP
            places.append((shelf, part, stretch))
            used += width
        if places != self._places:
            self._places = places
            for shelf, part, stretch in places:
                self._shelves[shelf].addWidget(part, stretch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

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


def _least_width(part: QWidget, stretch: int) -> int:
    if layout := part.layout():
        layout.invalidate()
    return max(part.minimumWidth(), (part.minimumSizeHint() if stretch else part.sizeHint()).width())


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

    def first_stands_alone(self) -> bool:
        """Whether the first part gets a shelf of its own when they do not all fit on one."""
        return False

    def arrange(self) -> None:
        places, shelf, used = list[tuple[int, QWidget, int]](), 0, -_GAP
        parts, room = self.parts(), self.width() - _SIDE_ROOM
        widths = [_GAP + _least_width(part, stretch) for part, stretch in parts]
        breaks_early = self.first_stands_alone() and sum(widths) - _GAP > room
        for (part, stretch), width in zip(parts, widths, strict=True):
            if (used > 0 and used + width > room) or (breaks_early and len(places) == 1):
                shelf, used = shelf + 1, -_GAP
            places.append((shelf, part, stretch))
            used += width
        if places != self._places:
            self._places = places
            for shelf, part, stretch in places:
                self._shelves[shelf].addWidget(part, stretch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

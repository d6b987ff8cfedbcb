"""Notes on the question and the tree: all of them in a tab, and those that matter most above the picture."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from core.study.telling.concerns import Notice, notices_of
from gui.controls import scrolling
from gui.session import Session
from gui.widgets import Label, LazyPane, Link, clear_layout, set_role, tip

LINES = 2
BESIDE_THE_TEXT = "x" * 32  # The links, the margins and the ragged end of a line.


def _notices(session: Session) -> list[Notice]:
    if session.problem:
        return [Notice(session.problem, "Columns" if session.reading else "Notes", is_warning=True)]
    return notices_of(session.result) if session.result else []


class NoticeStrip(QWidget):
    """Fills the free end of the toolbar, so that a note coming or going never moves the picture."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._dismissed: set[str] = set()
        self._shown = Notice("")
        self.label = Label(wrap=True)
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.more = Link("", lambda: session.show_tab(self._shown.tab))
        self.dismiss = Link("Got it", self._dismiss, "Hide this here. It stays in the Notes tab.")
        self._frame = QFrame()
        self._frame.hide()
        line = QHBoxLayout(self._frame)
        line.setContentsMargins(10, 0, 8, 0)
        line.setSpacing(10)
        for widget in (self.label, self.more, self.dismiss):
            line.addWidget(widget, stretch=int(widget is self.label))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 0, 0, 0)
        layout.addWidget(self._frame)
        self.setFixedHeight(LINES * self.fontMetrics().lineSpacing() + 4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        session.opened.connect(self._dismissed.clear)
        session.scores_changed.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _dismiss(self) -> None:
        self._dismissed.add(self._shown.text)
        self._refresh()

    def _refresh(self) -> None:
        notices = [notice for notice in _notices(self._session) if notice.text not in self._dismissed]
        self._frame.setVisible(bool(notices))
        if notices:
            self._shown = text, tab, is_warning = notices[0]
            set_role(self._frame, "caution" if is_warning else "notice")
            self.more.setText(tab)
            self.dismiss.setText(f"Next ({len(notices) - 1})" if len(notices) > 1 else "Got it")
            self.dismiss.setVisible(not self._session.problem)
            room = LINES * (self.width() - self.fontMetrics().horizontalAdvance(BESIDE_THE_TEXT))
            self.label.setText(self.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room))
            self.label.setToolTip(tip(text))


class NotesTab(LazyPane):
    def __init__(self, session: Session) -> None:
        from gui.reading.notes import NotesPane

        super().__init__()
        self._session = session
        self.notes: list[str] | None = None
        page = QFrame()
        set_role(page, "page")
        self._list = QVBoxLayout(page)
        self._list.setContentsMargins(14, 10, 14, 10)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(scrolling(page, "Notes on the question and the tree"), 2)
        layout.addWidget(NotesPane(session), 3)
        self.watch(session.scores_changed)

    def refresh(self) -> None:
        notes = [notice.text for notice in _notices(self._session)]
        if notes != self.notes:
            self.notes = notes
            clear_layout(self._list)
            self._list.addWidget(Label("The question and the tree", "heading"))
            for note in notes:
                self._list.addWidget(Label(note, wrap=True))
            if not notes:
                self._list.addWidget(Label("Nothing to point out.", "muted"))
            self._list.addStretch()

"""Notes on the question and the tree: all of them in a tab, and those that matter most above the picture."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QVBoxLayout

from gui.reading.notes import NotesPane
from gui.session import Session
from gui.widgets import Label, LazyPane, Link, clear_layout, set_role

LONGEST_NOTICE = 260


def _notices(session: Session) -> list[tuple[str, str]]:
    """What an analyst must not miss, most urgent first, each with the tab that deals with it."""
    if session.problem:
        return [(session.problem, "Columns" if session.reading else "Notes")]
    if not (result := session.result):
        return []
    question, settings = result.question, result.choices.settings
    open_doubts = [text for name, text in question.advice.doubts.items() if name not in settings.keep + settings.ignore]
    notes = [(note, "Notes") for note in result.notes if note not in question.notes]
    return notes + [(doubt, "Columns") for doubt in open_doubts] + [(note, "Notes") for note in question.notes]


class NoticeStrip(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._dismissed: set[str] = set()
        self._shown = ("", "Notes")
        self.label = Label(wrap=True)
        self.more = Link("", lambda: session.show_tab(self._shown[1]))
        set_role(self, "notice")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 4, 14, 4)
        layout.setSpacing(12)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.more)
        self.dismiss = Link("Got it", self._dismiss, "Hide this here. It stays in its tab.")
        layout.addWidget(self.dismiss)
        session.opened.connect(self._dismissed.clear)
        session.scores_changed.connect(self._refresh)
        self.hide()

    def _dismiss(self) -> None:
        self._dismissed.add(self._shown[0])
        self._refresh()

    def _refresh(self) -> None:
        notices = [notice for notice in _notices(self._session) if notice[0] not in self._dismissed]
        self.setVisible(bool(notices))
        if notices:
            self._shown = text, tab = notices[0]
            self.label.setText(text if len(text) <= LONGEST_NOTICE else text[:LONGEST_NOTICE] + "…")
            self.more.setText(f"{len(notices) - 1} more" if len(notices) > 1 and tab == "Notes" else tab)
            self.dismiss.setVisible(not self._session.problem)


class NotesTab(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.notes: list[str] | None = None
        page = QFrame()
        set_role(page, "page")
        self._list = QVBoxLayout(page)
        self._list.setContentsMargins(14, 10, 14, 10)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setAccessibleName("Notes on the question and the tree")
        scroller.setWidget(page)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(scroller, 2)
        layout.addWidget(NotesPane(session), 3)
        self.watch(session.scores_changed)

    def refresh(self) -> None:
        notes = [text for text, _ in _notices(self._session)]
        if notes != self.notes:
            self.notes = notes
            clear_layout(self._list)
            self._list.addWidget(Label("The question and the tree", "heading"))
            for note in notes:
                self._list.addWidget(Label(note, wrap=True))
            if not notes:
                self._list.addWidget(Label("Nothing to point out.", "muted"))
            self._list.addStretch()

"""How the file was read: the choices that opened it, and each decision with a link that reverses it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout

from core.table.reading import ReadOptions
from gui.controls import scrolling
from gui.reading.file_choices import FileChoices
from gui.session import Session
from gui.widgets import Label, LazyPane, Link, clear_layout, set_role, stack

NOTES_AT_A_TIME = 50  # A wide table can have thousands.


class NotesPane(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = ()
        self._most = NOTES_AT_A_TIME
        self.file_choices = FileChoices()
        self.file_choices.chosen.connect(self._read)
        self._list = QGridLayout()
        self._list.setColumnStretch(0, 1)
        self._list.setHorizontalSpacing(14)
        page = QFrame()
        set_role(page, "page")
        column = QVBoxLayout(page)
        column.setContentsMargins(14, 10, 14, 10)
        column.addWidget(Label("How the file was read", "heading"))
        column.addWidget(self.file_choices)
        column.addLayout(self._list)
        column.addStretch()
        stack(self, scrolling(page, "Reading notes"))
        self.watch(session.reading_changed, session.choices_changed, session.scores_changed)

    def refresh(self) -> None:
        session, reading = self._session, self._session.reading
        options = session.choices.reading if session.choices else None
        state = (session.study, reading, options, self._most, session.problem)
        if state == self._shown:
            return
        self._shown = state
        self.file_choices.setVisible(options is not None)
        if options and session.study and session.source:
            self.file_choices.show_reading(options, reading, session.study.reader.sheets, bool(session.source.path))
        clear_layout(self._list)
        notes = reading.notes if reading else ()
        for row, note in enumerate(notes[: self._most]):
            self._list.addWidget(Label(note.text, wrap=True), row, 0)
            if note.reverse:
                link = Link(note.action, partial(self._read, note.reverse))
                link.setAccessibleDescription(note.text)
                self._list.addWidget(link, row, 1, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        if len(notes) > self._most:
            self._list.addWidget(Link(f"{len(notes) - self._most:,} more notes", self._show_more), self._most, 0)
        elif not notes:
            words = "Every cell was read as it stands." if reading else "No table has been read."
            self._list.addWidget(Label(words, "muted"), 0, 0)

    def _show_more(self) -> None:
        self._most += NOTES_AT_A_TIME
        self.refresh()

    def _read(self, options: ReadOptions) -> None:
        if choices := self._session.choices:
            self._session.change(choices.with_reading(options), "reading")

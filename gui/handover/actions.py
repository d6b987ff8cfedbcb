"""What the window's File menu does with a tree, and the watch over unsaved work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from core.errors import UserError
from core.model.file import MODEL_SUFFIX
from core.progress import Progress
from core.study.choices import Choices
from core.study.keeping.recovery import read_unsaved
from core.study.keeping.reopening import choices_as_saved, find_data, same_answers
from core.study.keeping.saving import Work, load_work
from core.table.reading import Source
from gui import folders
from gui.handover.case_dialog import CaseDialog
from gui.handover.export_dialog import ExportDialog
from gui.handover.open_work import OpenWork
from gui.handover.parts import choose_table
from gui.handover.recovery import Recovery
from gui.handover.scoring import score_a_file
from gui.session import Session
from gui.widgets import message_box

_WITHOUT_DATA = "The tree still shows, scores and exports, but cannot be pruned or edited."


class Handover(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self.session, self.window, self.recovery = session, window, Recovery()
        self.work = OpenWork(session)
        self._saved_choices: Choices | None = None
        self._reopening: tuple[Source, Callable[[], None]] | None = None  # What to do once this source is open.
        self._is_closed = False
        session.opened.connect(self._start_afresh)
        session.choices_changed.connect(self._track)
        self._start_afresh()

    @property
    def is_unsaved(self) -> bool:
        return self.session.choices not in (None, self._saved_choices)

    def save(self) -> bool:
        """Whether saving has begun."""
        return self._save_to(self.work.path) if self.work.path else self.save_as()

    def save_as(self) -> bool:
        filters = f"Treewright model (*{MODEL_SUFFIX})"
        path = folders.choose_destination(self.window, "Save the model", self.work.stem + MODEL_SUFFIX, filters)
        if path and path.suffix.lower() != MODEL_SUFFIX:
            self.session.report(UserError(f'Nothing was saved. End the name "{path.name}" with {MODEL_SUFFIX}.'))
            return False
        return path is not None and self._save_to(path)

    def open_model(self, path: Path) -> None:
        def load(progress: Progress) -> tuple[Work, Path | None, str]:
            progress.report(f"Opening {path.name}")
            work = load_work(path)
            return work, *find_data(work, path)

        self.session.ask(load, lambda found: self._reopen(path, *found), "open", steady=True)

    def score(self) -> None:
        score_a_file(self.work, self.window)

    def try_case(self) -> None:
        if shown := self.window.findChild(CaseDialog):
            shown.raise_()
        else:
            CaseDialog(self.work, self.window).show()

    def export(self) -> None:
        ExportDialog(self.work, self.window).open()

    def may_discard(self) -> bool:
        """Ask about unsaved work. If the user saves it, wait to see that it is safe."""
        if not self.is_unsaved:
            return True
        question = f'Save your work on "{self.session.name}"? Otherwise your changes will be lost.'
        answer = message_box(self.window, question, ("Save", "Don't save", "Cancel"))
        if answer == "Save" and self.save():
            self._wait_for_saving()
        return answer == "Don't save" or not self.is_unsaved

    def offer_recovery(self) -> None:
        for path in self.recovery.abandoned():
            try:
                source, choices = read_unsaved(path)
            except UserError:
                self.recovery.forget(path)
                continue
            question = f'Treewright closed unexpectedly with unsaved work on "{source.name}". Bring it back?'
            answer = message_box(self.window, question, ("Bring it back", "Discard it", "Ask me next time"))
            if answer == "Discard it":
                self.recovery.forget(path)
            elif answer == "Bring it back":
                self._reopening = source, partial(self._recovered, path)
                self.session.open(source, choices)
                return

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self.recovery.close()

    def _start_afresh(self) -> None:
        source = self.session.source
        self.work.reset()
        # An untouched file gives the same tree again, but pasted cells are nowhere else.
        self._saved_choices = self.session.choices if source and source.path else None
        if self._reopening and self._reopening[0] is source:
            self._reopening[1]()
        self._reopening = None
        self._track()

    def _track(self) -> None:
        source, choices = self.session.source, self.session.choices
        self.window.setWindowModified(self.is_unsaved)
        if self._is_closed:
            return
        if self.is_unsaved and source and choices:
            self.recovery.keep(source, choices)
        else:
            self.recovery.forget()

    def _recovered(self, path: Path) -> None:
        self._saved_choices = None
        self._track()
        self.recovery.forget(path)

    def _save_to(self, path: Path) -> bool:
        study, choices = self.session.study, self.session.choices

        def saved(_: None) -> None:
            if self.session.study is study:
                self.work.path, self._saved_choices = path, choices
                self._track()
            folders.add_recent_file(path)
            self.session.tell(f"Saved {path.name}.")

        self.session.ask(self.work.saver(path), saved, "save", lasting=True)
        return True

    def _wait_for_saving(self) -> None:
        runner, loop = self.session.runner, QEventLoop()
        waiting = QProgressDialog("Saving…", "Cancel", 0, 0, self.window)
        waiting.setWindowModality(Qt.WindowModality.WindowModal)
        waiting.canceled.connect(lambda: runner.drop(lambda job: job.key == "save"))
        runner.busy_changed.connect(loop.quit)
        waiting.show()
        while any(job.key == "save" for job in runner.jobs):
            loop.exec()
        waiting.deleteLater()

    def _reopen(self, path: Path, work: Work, data: Path | None, why_not: str) -> None:
        """Show the saved tree at once. The study follows if its data is there and gives that same tree."""

        def show_saved(why: str) -> None:
            self.session.show_model(work.model, path.name, work.summary.evaluation)
            self.work.reset(path, work)
            if why:
                self.session.refused.emit(f"{why} {_WITHOUT_DATA}", ("Choose the data…", self.choose_data))

        def check() -> None:
            session, study = self.session, self.session.study
            if study and session.choices == work.choices and not same_answers(work.model, session.model or work.model):
                show_saved("")
                session.ask(partial(choices_as_saved, study, work), reconciled, "open", steady=True)

        def reconciled(choices: Choices | None) -> None:
            if choices:
                self._reopen(path, replace(work, choices=choices), data, "")
            else:
                show_saved(f'"{work.data.name}" no longer gives the saved tree.')

        show_saved(why_not)
        if data:
            source = Source(data)
            self._reopening = source, partial(self.work.reset, path)
            self.session.open(source, work.choices, check)

    def choose_data(self) -> None:
        """The same data under another name brings the study back. Other data starts new work with the same choices."""
        path, work = self.work.path, self.work.loaded
        if not (path and work and (data := choose_table(self.window, "Choose the model's data", "open"))):
            return

        def compare(progress: Progress) -> bool:
            # The file at the saved path has just been tried.
            return data != work.data.path and work.data.is_at(data)

        def opened(is_same: bool) -> None:
            if is_same:
                self._reopen(path, work, data, "")
            else:
                news = f'This is a new tree, grown on "{data.name}" with the saved choices. {path.name} is unchanged.'
                self.session.open(Source(data), work.choices, lambda: self.session.tell(news))

        self.session.ask(compare, opened, "open", steady=True)

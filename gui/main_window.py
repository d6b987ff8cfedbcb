"""The main window: opens files, and shows the welcome page or the workspace."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from core.kernel_cache import is_compiled
from core.progress import Progress
from core.resources import APP_NAME, SAMPLES_FOLDER
from core.study.warmup import warm_up
from gui.folders import add_recent_file, choose_file, preferences, stored_layout
from gui.menus import Menus
from gui.messages import Toast
from gui.runner import Job, Rank
from gui.session import Session
from gui.status import StatusBar
from gui.theme import apply_theme
from gui.welcome import Welcome
from gui.widgets import message_box

if TYPE_CHECKING:
    from core.table.reading import Ambiguous, ReadOptions
    from gui.handover.actions import Handover
    from gui.workspace import Workspace

FIRST_SIZE = (1920, 1080)  # At most. A readable tree then shows whole.


class MainWindow(QMainWindow):
    def __init__(self, session: Session | None = None) -> None:
        super().__init__()
        self.session = session or Session(self)
        self._is_loading = False
        self._after_loading: Callable[[], None] = self._warm_up
        self.set_theme(self.theme)
        self.welcome = Welcome(self.choose_and_open, self.paste, self.open_path)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.setCentralWidget(self.pages)
        self.toast = Toast(self.session, self.pages)
        self.status = StatusBar(self.session)
        self.setStatusBar(self.status)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self.setWindowTitle(f"{APP_NAME}[*]")
        if not self.restoreGeometry(stored_layout("window")):
            room = self.screen().availableSize()
            self.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height()))
        self.session.opened.connect(self._show_work)
        self.session.reading_unclear.connect(self._ask_reading)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    @cached_property
    def workspace(self) -> Workspace:
        from gui.workspace import Workspace

        workspace = Workspace(self.session, self.pages)
        self.pages.addWidget(workspace)
        self.menus.toolbar.addWidget(workspace.notice)
        return workspace

    @cached_property
    def handover(self) -> Handover:
        from gui.handover.actions import Handover

        return Handover(self.session, self)

    @property
    def has_work(self) -> bool:
        return self.pages.currentWidget() is not self.welcome

    @property
    def theme(self) -> str:
        return str(preferences().value("theme", "system"))

    def start(self, file: Path | None = None) -> None:
        """Once the window shows: load the heavy libraries behind it, then open the file or get ready for one."""

        def load(progress: Progress) -> None:
            progress.report("Starting")
            import_module("gui.workspace")
            import_module("gui.handover.actions")

        def loaded(_: None) -> None:
            gc.freeze()  # The libraries live for ever; walking them would stall each collection.
            self._is_loading = False
            self._after_loading()
            self.workspace.ensurePolished()
            self.handover.offer_recovery()

        self._is_loading = True
        if file:
            self.open_path(file)
        self.status.is_compiling = not is_compiled()
        self.session.runner.submit(Job("start", Rank.MAIN, load, loaded, self.session.report, lasting=True))

    def choose_and_open(self) -> None:
        if self._put_off(self.choose_and_open):
            return
        from core.model.file import MODEL_SUFFIX
        from core.table.reading import SUFFIXES

        tables = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        filters = f"Tables and models ({tables} *{MODEL_SUFFIX});;All files (*)"
        if path := choose_file(self, "Open a table or a model", filters):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if self._put_off(partial(self.open_path, path)):
            return
        from core.model.file import MODEL_SUFFIX
        from core.table.reading import Source

        if not self._may_discard():
            return
        if path.suffix.lower() == MODEL_SUFFIX:
            self.handover.open_model(path)
        else:
            self.session.open(Source(path.absolute()))
        if path.is_file() and path.parent != SAMPLES_FOLDER:
            add_recent_file(path)

    def paste(self) -> None:
        if self._put_off(self.paste):
            return
        from core.table.reading import Source

        copied, text = QApplication.clipboard().mimeData(), QApplication.clipboard().text()
        if copied and (path := _first_file(copied)):
            self.open_path(path)
        elif len(text.strip().splitlines()) < 2:
            self.session.tell("The clipboard holds no table. Copy some cells with their headings, then paste again.")
        elif self._may_discard():
            self.session.open(Source(text=text))

    def set_theme(self, theme: str) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        preferences().setValue("theme", theme)
        self.session.set_palette(apply_theme(app, theme))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _first_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _first_file(event.mimeData()):
            event.acceptProposedAction()
            QTimer.singleShot(0, self, lambda: self.open_path(path))  # A question must not hold up the file manager.

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_discard():
            event.ignore()
            return
        preferences().setValue("layout/window", self.saveGeometry())
        if self.has_work:
            self.workspace.save_layout()
        self.hide()  # A compilation cannot be interrupted, and need not be watched.
        if failures := self.session.close():
            message_box(None, "\n\n".join(map(str, failures)))
        if self.has_work:
            self.handover.close()
        event.accept()

    def _put_off(self, action: Callable[[], None]) -> bool:
        """While the worker loads the libraries, importing them here as well would freeze the window."""
        if self._is_loading:
            self._after_loading = action
        return self._is_loading

    def _may_discard(self) -> bool:
        return not self.has_work or self.handover.may_discard()

    def _warm_up(self) -> None:
        def ready(_: None) -> None:
            self.status.is_compiling = False

        self.session.ask(warm_up, ready, "warm up", background=True, steady=True)

    def _show_work(self) -> None:
        self.pages.setCurrentWidget(self.workspace)
        self.workspace.tree.canvas.setFocus()
        self.setWindowTitle(f"{self.session.name.replace('[*]', '[*][*]')}[*] – {APP_NAME}")
        self.handover  # noqa: B018  From here on it watches for unsaved work.
        if self.status.is_compiling:  # The other algorithms, before a click has to wait for them.
            self._warm_up()

    def _ask_reading(self, ambiguous: Ambiguous, retry: Callable[[ReadOptions], None]) -> None:
        from gui.reading.question import ask_reading

        if options := ask_reading(self, ambiguous):
            retry(options)

    def _follow_system_theme(self) -> None:
        self.set_theme(self.theme)


def _first_file(offered: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()), None)

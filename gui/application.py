"""The process around the window: its event loop, its garbage collection and files that the system hands it."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from core import VERSION
from core.resources import APP_NAME, RESOURCES
from gui.faults import FaultReporter
from gui.main_window import MainWindow

# Each time that Qt calls into Python it waits this long for a busy worker; at Python's 5 ms a table cannot scroll.
SWITCH_SECONDS = 0.0002
COLLECT_MILLISECONDS = 500
COLLECTIONS_PER_FULL_ONE = 120


class Application(QApplication):
    file_opened = Signal(Path)

    def __init__(self) -> None:
        super().__init__([APP_NAME, *sys.argv])  # Or macOS would send each argument again, as a file to open.
        self.setApplicationName(APP_NAME)
        self.setApplicationVersion(VERSION)
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.png")))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):  # macOS: a double-click in Finder, or a drop on the Dock.
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def share_the_interpreter(owner: QObject) -> None:
    """Keep the window's thread responsive beside the worker, and the only one that ever finalises a Qt object."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    timer = QTimer(owner, interval=COLLECT_MILLISECONDS)
    timer.timeout.connect(lambda: gc.collect(2 if gc.get_count()[2] >= COLLECTIONS_PER_FULL_ONE else 1))
    timer.start()


def run_window(app: QApplication, file: Path | None) -> int:
    window = MainWindow()
    sys.excepthook = FaultReporter(window).report
    share_the_interpreter(window)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    if isinstance(app, Application):
        app.file_opened.connect(window.open_path)
    if window.size() == window.screen().availableSize():  # The title bar would push it off the screen.
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    QTimer.singleShot(0, window, lambda: window.start(file))
    try:
        return app.exec()
    finally:
        window.session.close()

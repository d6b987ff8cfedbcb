"""What happens when the app has a bug: a log entry and a calm dialog. The work stays open."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from core import VERSION
from core.resources import APP_NAME, user_folder
from gui.widgets import message_box

MOST_LOG_BYTES = 1 << 20
QUIET_MILLISECONDS = 10_000  # For this long after its dialog, the same fault is not shown again.
COPY = "Copy details"


def log_file() -> Path:
    return user_folder() / "errors.log"


class FaultReporter(QObject):
    _raised = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[str] = set()
        # Queued, because the fault may come from another thread or from the middle of a repaint.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Stands in for `sys.excepthook`."""
        details = "".join(traceback.format_exception(kind, error, trace))
        if details not in self._seen:  # A fault in a repaint would come again as each dialog closes.
            self._seen.add(details)
            self._raised.emit(details)

    def _show(self, trace: str) -> None:
        details = f"{APP_NAME} {VERSION} on {platform.platform()}, {datetime.now():%Y-%m-%d %H:%M:%S}\n{trace}"
        text = "Something went wrong inside Treewright, and that step was not finished. Your work is still open."
        with suppress(OSError):
            log = log_file()
            is_full = log.exists() and log.stat().st_size > MOST_LOG_BYTES
            with log.open("w" if is_full else "a", encoding="utf-8", errors="replace") as stream:
                stream.write(details + "\n")
            text += f"\n\nThe details are in {log}."
        if message_box(self._window, text, (COPY, "Carry on"), details) == COPY:
            QApplication.clipboard().setText(details)
        QTimer.singleShot(QUIET_MILLISECONDS, self, lambda: self._seen.discard(trace))

"""Driving a session from a test or a benchmark."""

import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.study.choices import Choices
from core.table.reading import Source
from tests.helpers.studies import TABLES


def wait_until(condition, seconds=300):
    """Run the event loop until the condition holds. The limit allows for a first compilation on a busy machine."""
    deadline = time.monotonic() + seconds
    tick = QTimer(interval=5)
    tick.start()
    while not condition():
        assert time.monotonic() < deadline, "The window did not get there in time."
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def settle(session):
    """Wait until no work is left, including what panes ask for in answer to other work."""
    for _ in range(2):
        QApplication.processEvents()
        wait_until(lambda: not session.runner.jobs)


def open_table(session, table, **settings):
    """Open a file, or the reference table of that name, and wait for its tree and scores."""
    path = table if isinstance(table, Path) else TABLES / f"{table}.csv"
    session.open(Source(path), Choices().with_settings(**settings))
    settle(session)
    return session


def pick(combo, label):
    """Choose from a list as a click would."""
    index = combo.findText(label)
    assert index >= 0, f"{label} is not offered."
    combo.setCurrentIndex(index)
    combo.activated.emit(index)


def type_into(field, text):
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)

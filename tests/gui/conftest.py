import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from gui import runner
from gui.main_window import MainWindow
from gui.session import Session
from gui.theme import apply_theme


@pytest.fixture(scope="session")
def themed_app(qapp):
    apply_theme(qapp, "light")
    return qapp


@pytest.fixture
def session(themed_app, qtbot, monkeypatch):
    """An empty session. What it tells or refuses is kept in `messages`; a bug on its thread fails the test."""
    monkeypatch.setattr(runner, "QUIET_MILLISECONDS", 0)
    gc.disable()  # As in the app: a widget must not be collected on the worker thread.
    session = Session()
    session.messages = []
    session.told.connect(session.messages.append)
    session.refused.connect(lambda message, _: session.messages.append(message))
    yield session
    session.close()
    gc.collect(1)


@pytest.fixture
def window(session, monkeypatch):
    """The main window on that session, which never asks about unsaved work."""
    window = MainWindow(session)
    monkeypatch.setattr(window.handover, "may_discard", lambda: True)
    window.resize(1366, 740)
    window.show()
    window.activateWindow()
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

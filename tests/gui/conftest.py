import gc

import pytest

from gui import runner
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

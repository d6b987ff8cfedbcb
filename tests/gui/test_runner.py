import threading
import time

import pytest

from core.errors import Cancelled, UserError
from gui.runner import Job, Rank
from tests.gui.driving import settle, wait_until


class Held:
    """Work that runs until it is released or cancelled."""

    def __init__(self):
        self.starts = 0
        self.released = threading.Event()

    def __call__(self, progress):
        self.starts += 1
        while not self.released.wait(0.002):
            progress.check()
        return "held"


def hold(session, done, **options):
    held = Held()
    session.ask(held, done, "held", **options)
    wait_until(lambda: held.starts)
    return held


def main_job(session, done):
    session.runner.submit(Job("main", Rank.MAIN, lambda _: "main", done, session.report))


def test_work_runs_on_another_thread_and_ends_on_this_one(session):
    threads = []
    session.ask(lambda _: threading.get_ident(), lambda ident: threads.extend([ident, threading.get_ident()]), "key")
    settle(session)
    assert threads[0] != threads[1] == threading.get_ident()


def test_a_newer_ask_with_the_same_key_drops_the_older(session):
    done = []
    hold(session, done.append)
    session.ask(lambda _: "newer", done.append, "held")
    settle(session)
    assert done == ["newer"]


def test_background_work_yields_to_an_ask_and_starts_again(session):
    done = []
    held = hold(session, done.append, background=True)
    session.ask(lambda _: "asked", done.append, "asked")
    wait_until(lambda: held.starts == 2)
    held.released.set()
    settle(session)
    assert done == ["asked", "held"]


def test_lasting_work_is_neither_interrupted_nor_replaced(session):
    done = []
    held = hold(session, done.append, lasting=True)
    session.ask(lambda _: "again", done.append, "held", lasting=True)
    main_job(session, done.append)
    held.released.set()
    settle(session)
    assert (done, held.starts) == (["held", "main", "again"], 1)


def test_cancel_spares_a_save_that_is_waiting(session):
    done = []
    hold(session, done.append)
    session.ask(lambda _: "saved", done.append, "save", lasting=True)
    session.cancel()
    settle(session)
    assert done == ["saved"]


def test_cancelling_a_running_export_tells_its_owner(session, monkeypatch):
    failures = []
    monkeypatch.setattr(session, "report", failures.append)
    hold(session, pytest.fail, lasting=True)
    session.cancel()
    settle(session)
    assert [type(error) for error in failures] == [Cancelled]


def test_closing_gives_up_side_work_but_finishes_saves_and_reports_their_failures(session):
    def full_disk(_):
        raise UserError("The disk is full.")

    saved = []
    hold(session, pytest.fail)
    session.ask(lambda _: (time.sleep(0.02), saved.append(True)), print, "save", lasting=True)
    session.ask(full_disk, print, "export", lasting=True)
    assert [str(error) for error in session.close()] == ["The disk is full."]
    assert saved == [True]


def test_a_bug_reaches_the_exception_hook_and_the_thread_lives_on(session, qtbot):
    done = []
    with qtbot.capture_exceptions() as caught:
        session.ask(lambda _: 1 / 0, done.append, "bug")
        session.ask(lambda _: "next", done.append, "next")
        settle(session)
    assert ([kind for kind, *_ in caught], done) == ([ZeroDivisionError], ["next"])

"""Keeping Cancel alive during a call that cannot be interrupted."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from core.progress import Progress

Loaded = TypeVar("Loaded")


def wait_for(load: Callable[[], Loaded], activity: str, progress: Progress) -> Loaded:
    """`load` runs on a thread of its own, which a cancelled read leaves behind."""
    outcome: Future[Loaded] = Future()

    def run() -> None:
        try:
            outcome.set_result(load())
        except BaseException as error:  # A Rust panic is no Exception.
            outcome.set_exception(error if isinstance(error, Exception) else ValueError(error))

    threading.Thread(target=run, daemon=True).start()
    while not wait([outcome], timeout=0.05).done:
        progress.report(activity)
    return outcome.result()

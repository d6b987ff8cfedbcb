"""The one background thread, and the queue that decides what it does next."""

import queue
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from time import monotonic
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QThread, QTimer, Signal

from core.errors import Cancelled
from core.progress import Progress

STACK_BYTES = 16 << 20  # macOS gives a thread too little to compile in.
REPORT_SECONDS = 0.08
QUIET_MILLISECONDS = 120  # Background work waits this long, so that it never competes with a repaint or a drag.


class Rank(IntEnum):
    """Lower goes first. Running work yields to a lower rank and starts again afterwards, unless it is lasting."""

    MAIN = 0
    ASKED = 1
    FINISHING = 2  # The cross-validation that a provisional tree waits for.
    BACKGROUND = 3
    FILLING = 4  # Figures that nobody asked for.


@dataclass(eq=False)
class Job:
    key: str
    rank: Rank
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[BaseException], object]
    lasting: bool = False  # Never dropped or interrupted, unless the user cancels it.
    steady: bool = False  # Does not depend on the choices, so new ones leave it in the queue.
    dropped: bool = False


class _Worker(QThread):
    ended = Signal(object, object, object)
    reported = Signal(object, str, object)

    def __init__(self) -> None:
        super().__init__()
        self.inbox: queue.SimpleQueue[tuple[Job, Progress] | None] = queue.SimpleQueue()
        self.setStackSize(STACK_BYTES)

    def run(self) -> None:
        while (task := self.inbox.get()) is not None:
            self._perform(*task)
            del task  # An idle thread must not keep a closed table in memory.

    def _perform(self, job: Job, progress: Progress) -> None:
        try:
            progress.check()
            outcome = job.work(progress)
        except BaseException as error:  # A native library's panic is no Exception, and must not end the thread.
            self.ended.emit(job, None, error)
        else:
            self.ended.emit(job, [outcome], None)  # In a list, because None is an outcome too.


class Runner(QObject):
    """Runs one job at a time. Everything but a job's `work` happens on the window's thread."""

    reported = Signal(str, object)  # The running job's activity, and its fraction or None.
    busy_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._waiting: list[Job] = []
        self._running: Job | None = None
        self._progress = Progress()
        self._closed = False
        self._late_failures: list[BaseException] = []
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self._start_next)
        # Side work starts after the repaint that is due, which would otherwise have to share the interpreter with it.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._start_next)
        self._worker = _Worker()
        self._worker.ended.connect(self._on_ended)
        self._worker.reported.connect(self._on_reported)
        self._worker.start()

    @property
    def jobs(self) -> list[Job]:
        """All the work that is still wanted, the running job first."""
        return [job for job in (self._running, *self._waiting) if job and not job.dropped]

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def submit(self, job: Job) -> None:
        if self._closed:
            return
        self._drop(lambda other: other.key == job.key and not other.lasting)
        self._waiting.append(job)
        if self._running and not self._running.lasting and job.rank < self._running.rank:
            self._progress.cancel()
        if job.rank < Rank.BACKGROUND:
            self._quiet.start()
        if job.rank is Rank.MAIN:
            self._start_next()
        else:
            self._soon.start()

    def drop(self, unwanted: Callable[[Job], bool]) -> None:
        self._drop(unwanted)
        self.busy_changed.emit()

    def cancel_lasting(self) -> bool:
        """Ask the running job to stop, if it is lasting. It ends as done or as failed, never in silence."""
        if is_lasting := bool(self._running and self._running.lasting):
            self._progress.cancel()
        return is_lasting

    def close(self) -> list[BaseException]:
        """Finish the lasting work, give up the rest and end the thread. Gives what went wrong in the lasting work."""
        if self._closed:
            return []
        self._closed = True
        self._quiet.stop()
        self._drop(lambda job: not job.lasting)
        for job in self._waiting:
            self._worker.inbox.put((job, Progress()))
        self._waiting, self._running = [], None
        self._worker.inbox.put(None)
        self._worker.wait()
        QCoreApplication.sendPostedEvents(self)
        return self._late_failures

    def _drop(self, unwanted: Callable[[Job], bool]) -> None:
        for job in filter(unwanted, self.jobs):
            job.dropped = True
        self._waiting = [job for job in self._waiting if not job.dropped]
        if self._running and self._running.dropped:
            self._progress.cancel()

    def _start_next(self) -> None:
        if not self._running and self._waiting:
            job = min(self._waiting, key=lambda job: job.rank)
            if job.rank < Rank.BACKGROUND or not self._quiet.isActive():
                self._waiting.remove(job)
                self._running, self._progress = job, Progress(self._throttled_listener(job))
                self._worker.inbox.put((job, self._progress))
        self.busy_changed.emit()

    def _throttled_listener(self, job: Job) -> Callable[[str, float | None], None]:
        last_activity, last_time = "", 0.0

        def listen(activity: str, fraction: float | None) -> None:
            nonlocal last_activity, last_time
            if activity != last_activity or monotonic() - last_time > REPORT_SECONDS:
                last_activity, last_time = activity, monotonic()
                self._worker.reported.emit(job, activity, fraction)

        return listen

    def _on_reported(self, job: Job, activity: str, fraction: float | None) -> None:
        if job is self._running and not job.dropped:
            self.reported.emit(activity, fraction)

    def _on_ended(self, job: Job, outcome: list[Any] | None, error: BaseException | None) -> None:
        if self._closed:
            if error and not job.dropped:
                self._late_failures.append(error)
            return
        self._running = None
        if job.rank < Rank.BACKGROUND:
            self._quiet.start()
        self._soon.start()  # Before `done`, so that the queue moves on even if that holds a dialog open.
        if job.dropped:
            return
        if outcome is not None:
            job.done(outcome[0])
        elif isinstance(error, Cancelled) and self._progress.flag[0] and not job.lasting:
            self._waiting.insert(0, job)  # It only yielded.
        elif error is not None:
            job.failed(error)

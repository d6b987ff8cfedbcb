"""Keeping unsaved work on disk while the window is open, and finding what a crashed window left."""

import uuid
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from core.resources import user_folder
from core.study.choices import Choices
from core.study.keeping.recovery import keep_unsaved
from core.table.reading import Source

_SUFFIX = ".unsaved"


class Recovery:
    """Each window has its own file and holds a lock on it. A file whose lock is free was left by a crash."""

    def __init__(self) -> None:
        self._path = user_folder() / f"{uuid.uuid4().hex}{_SUFFIX}"
        self._lock = _lock_for(self._path)
        # Not the study's thread: a crash is likeliest in the middle of long work there.
        self._writer = ThreadPoolExecutor(1)
        self._latest: Future[None] = Future()

    def keep(self, source: Source, choices: Choices) -> None:
        if self._lock.isLocked() or self._lock.tryLock(0):
            self._latest.cancel()  # A drag makes changes faster than they can be written.
            self._latest = self._writer.submit(keep_unsaved, source, choices, self._path)

    def forget(self, path: Path | None = None) -> None:
        if path or self._lock.isLocked():
            self._writer.submit((path or self._path).unlink, missing_ok=True)

    def close(self) -> None:
        self.forget()
        self._writer.shutdown()
        self._lock.unlock()

    def abandoned(self) -> Iterator[Path]:
        """Newest first."""
        with suppress(OSError):
            for path in sorted(self._path.parent.glob(f"*{_SUFFIX}"), key=lambda path: -path.stat().st_mtime):
                if (lock := _lock_for(path)).tryLock(0):
                    lock.unlock()
                    yield path


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Stale only once its process has gone, however old it is.
    return lock

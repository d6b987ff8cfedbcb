"""The handle through which long work reports how far it is and learns that it should stop."""

from collections.abc import Callable

from core.errors import Cancelled


class Progress:
    def __init__(self, listener: Callable[[str, float | None], None] | None = None) -> None:
        self._listener = listener
        self.flag = bytearray(1)  # A buffer, so that compiled kernels can poll it without the GIL.

    def cancel(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Cancelled

    def report(self, activity: str, fraction: float | None = None) -> None:
        """Say what is being done, and stop here if cancelled."""
        self.check()
        if self._listener:
            self._listener(activity, fraction)

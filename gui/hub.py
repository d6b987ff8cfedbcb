"""The part of a session that knows nothing of studies: side work, the selection, the look and messages."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from core.drawing.style import LIGHT, Palette
from core.errors import OUT_OF_MEMORY, Cancelled, UserError
from core.progress import Progress
from gui.runner import Job, Rank, Runner

if TYPE_CHECKING:
    from core.arrays import Rows

T = TypeVar("T")


class Hub(QObject):
    node_selected = Signal(object)
    row_selected = Signal(object)
    rows_shown = Signal(object, str)
    ghosts_changed = Signal()
    theme_changed = Signal()
    tab_wanted = Signal(str)
    told = Signal(str)
    refused = Signal(str, object)  # The message, and None or a way on: (label, action).

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.runner = Runner(self)
        self.palette: Palette = LIGHT
        self.show_ghosts = True
        self._clear()

    def _clear(self) -> None:
        self.selected_node: int | None = None
        self.selected_row: int | None = None
        self.shown_rows: Rows | None = None
        self.shown_caption = ""

    def ask(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        key: str,
        lasting: bool = False,
        background: bool = False,
        steady: bool = False,
        refused: Callable[[UserError], object] | None = None,
    ) -> None:
        """Run side work on the worker thread. A newer ask with the same key drops it, and so do new choices.

        `lasting` work is never dropped. `steady` work outlasts new choices, but not a new table.
        `background` work waits for quiet and yields to any other. Work that yields starts again afterwards.
        `refused` takes over the errors that the user can mend.
        """

        def failed(error: BaseException) -> None:
            if refused and isinstance(error, UserError):
                refused(error)
            else:
                self.report(error)

        rank = Rank.BACKGROUND if background else Rank.ASKED
        self.runner.submit(Job(key, rank, work, done, failed, lasting, steady))

    def select_node(self, node: int | None) -> None:
        if node != self.selected_node:
            self.selected_node = None if node is None else int(node)
            self.node_selected.emit(self.selected_node)

    def select_row(self, row: int | None) -> None:
        if row != self.selected_row:
            self.selected_row = None if row is None else int(row)
            self.row_selected.emit(self.selected_row)

    def show_rows(self, rows: Rows | None, caption: str = "") -> None:
        self.shown_rows, self.shown_caption = rows, caption
        self.rows_shown.emit(rows, caption)

    def show_tab(self, title: str) -> None:
        self.tab_wanted.emit(title)

    def set_ghosts(self, shown: bool) -> None:
        self.show_ghosts = shown
        self.ghosts_changed.emit()

    def set_palette(self, palette: Palette) -> None:
        if palette != self.palette:
            self.palette = palette
            self.theme_changed.emit()

    def tell(self, message: str) -> None:
        self.told.emit(message)

    def report(self, error: BaseException) -> None:
        """Show what the user can mend as a message, and anything else as the bug that it is."""
        if isinstance(error, UserError | MemoryError):
            self.refused.emit(str(error) if isinstance(error, UserError) else OUT_OF_MEMORY, None)
        elif not isinstance(error, Cancelled):
            sys.excepthook(type(error), error, error.__traceback__)

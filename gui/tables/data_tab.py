"""The Data tab: the table's rows with their predictions, filtered to a node and sorted off the window's thread."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication

from core.export.clipboard import cells_as_text
from core.study.telling.data_view import View, build_view, fields_of
from gui import runner
from gui.session import Session
from gui.tables.data_model import DataModel
from gui.tables.grid import RIGHT, Grid, lay_out
from gui.widgets import ElidedLabel, Label, LazyPane, Link

_MEASURED_COLUMNS, _MEASURED_ROWS = 60, 12
_WIDEST = 260


class DataTab(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.model = session, DataModel(session)
        self.grid = Grid(self.model, "Data")
        self.caption = ElidedLabel(role="muted")
        self.caption.setAlignment(RIGHT)
        self.show_all = Link("show all", self._show_all)
        self._notice = Label("This model was opened without its data.", "muted")
        self._notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.corner = lay_out(self, [self.caption, self.show_all], [self.grid, self._notice])
        self._view: View | None = None
        self._is_showing = False  # While true, changes of the selection are not the user's.

        header = self.grid.horizontalHeader()
        header.setDefaultSectionSize(120)
        header.sectionClicked.connect(self.sort_by)
        self.grid.selectionModel().selectionChanged.connect(self._on_selection)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, keys, headings in (("Copy", "Ctrl+C", False), ("Copy with headings", "", True)):
            action = QAction(text, self.grid)
            action.setShortcut(QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _=False, headings=headings: self.copy(headings))
            self.grid.addAction(action)

        session.opened.connect(self._forget)
        session.node_selected.connect(self._drop_shown_rows)
        session.result_changed.connect(self._drop_shown_rows)  # They were picked by the last tree's predictions.
        session.theme_changed.connect(self.grid.viewport().update)
        self.watch(session.reading_changed, session.node_selected, session.rows_shown)
        # A new tree is painted first, and a drag of the slider is not slowed by predicting every row at each step.
        pause = QTimer(self, singleShot=True, interval=runner.QUIET_MILLISECONDS // 2)
        pause.timeout.connect(self.invalidate)
        session.question_changed.connect(pause.start)
        session.result_changed.connect(pause.start)

    def refresh(self) -> None:
        session, reading = self.session, self.session.reading
        self.grid.setVisible(reading is not None or session.model is None)
        self._notice.setVisible(self.grid.isHidden())
        if reading is None:
            self._show_caption("")
            return
        question = session.question
        if self._view is None or self._view.reading is not reading:
            # The worker may be busy growing for a while, and the plain rows need not wait.
            self._show(View(reading, fields_of(reading, question, None), np.arange(len(reading.table))))
        result = session.result if session.result and session.result.question.reading is reading else None
        picked = None if session.shown_rows is None else (session.shown_rows, session.shown_caption)
        work = partial(
            build_view, reading, question, result, session.selected_node, picked, self.model.sort_order, self._view
        )
        session.ask(work, self._show, "data rows", steady=True)

    def sort_by(self, place: int) -> None:
        """Up, then down, then back to the file's order."""
        key = self.model.fields[place].key
        before = self.model.sort_order
        self.model.sort_order = None if before == (key, True) else (key, before == (key, False))
        self.grid.horizontalHeader().viewport().update()
        self.invalidate()

    def copy(self, headings: bool = False) -> None:
        """Put the selected cells on the clipboard. Several separate blocks close up, as in a spreadsheet."""
        blocks = self.grid.selected_blocks()
        if not blocks:
            return
        lines = np.zeros(len(self.model.rows), bool)
        for block in self.grid.selected_lines():
            lines[block.start : block.stop] = True
        places = sorted({place for block in blocks for place in range(block.left(), block.right() + 1)})
        columns = [self.model.fields[place].column for place in places]
        work = partial(cells_as_text, columns, self.model.rows[lines], headings)
        self.session.ask(work, QApplication.clipboard().setText, "copy cells", steady=True)

    def _forget(self) -> None:
        self._view = self.model.sort_order = None
        self.model.show([], np.empty(0, np.intp), np.empty(0, np.intp))

    def _show(self, view: View) -> None:
        before, grid = self._view, self.grid
        self._view = view
        is_moved = not (before and np.array_equal(before.rows, view.rows))
        scrolled = grid.horizontalScrollBar().value()
        self.model.show(view.fields, view.rows, view.reading.row_numbers)
        if not before or [shown.title for shown in before.fields] != [shown.title for shown in view.fields]:
            self._fit_columns()
        self._is_showing = True
        if is_moved:
            grid.clearSelection()
            grid.scrollToTop()
            grid.horizontalScrollBar().setValue(scrolled)
            self._mark_selected_row()
        self._is_showing = False
        self._show_caption(view.caption)
        for part in (grid, grid.horizontalHeader(), grid.verticalHeader()):
            part.viewport().update()

    def _show_caption(self, caption: str) -> None:
        self.caption.setText(f"{caption}  ·")
        self.caption.setVisible(bool(caption))
        self.show_all.setVisible(bool(caption))

    def _fit_columns(self) -> None:
        measure = self.fontMetrics().horizontalAdvance
        for place, shown in enumerate(self.model.fields[:_MEASURED_COLUMNS]):
            texts = [*map(shown.text, self.model.rows[:_MEASURED_ROWS]), *shown.column.spec.levels[:_MEASURED_ROWS]]
            widest = max(measure(shown.title + " ▲") - 4, *(measure(text[:50]) for text in [*texts, ""]))
            self.grid.setColumnWidth(place, min(widest + 20, _WIDEST))
        if self._view:
            self.grid.verticalHeader().setFixedWidth(measure(f"{self._view.reading.row_numbers[-1]}") + 18)

    def _mark_selected_row(self) -> None:
        row = self.session.selected_row
        lines = np.flatnonzero(self.model.rows == (-1 if row is None else row))
        if len(lines):
            flags = QItemSelectionModel.SelectionFlag
            self.grid.selectionModel().select(self.model.index(int(lines[0]), 0), flags.ClearAndSelect | flags.Rows)
        else:
            self.session.select_row(None)

    def _on_selection(self) -> None:
        if not self._is_showing:
            blocks = set(self.grid.selected_lines())
            is_one_row = len(blocks) == 1 and len(block := blocks.pop()) == 1
            self.session.select_row(int(self.model.rows[block.start]) if is_one_row else None)

    def _drop_shown_rows(self) -> None:
        if self.session.shown_rows is not None:
            self.session.show_rows(None)

    def _show_all(self) -> None:
        self._drop_shown_rows()
        self.session.select_node(None)

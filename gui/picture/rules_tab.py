"""The Rules tab: one line per leaf, sortable, and linked to the picture."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelection, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView

from core.arrays import Rows
from core.study.telling.rules import Rules
from core.wording import clipped, count_words, percent_words
from gui.session import Session
from gui.tables.grid import ALIGNMENT, COLOUR, LEFT, NO_PARENT, RIGHT, TEXT, TIP, Grid, Index
from gui.widgets import LazyPane, stack, tip

ANSWER, ROWS, SHARE, RATE, LIFT, RULE = range(6)
_WIDTHS = {ANSWER: 110, ROWS: 72, SHARE: 66, RATE: 96, LIFT: 70}
_ALIGNMENTS = (LEFT, RIGHT, RIGHT, RIGHT, Qt.AlignmentFlag.AlignCenter, LEFT)
_HELP = (
    "What the leaf predicts.",
    "Its training rows.",
    "Its share of all the training rows.",
    "Among its training rows.",
    "Its rate or mean over that of all the training rows.",
    "What a row must be to end in this leaf. Sorting by it gives the order of the picture.",
)


class RulesModel(QAbstractTableModel):
    """Words only the lines that are in view."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rules: Rules | None = None
        self.leaves: Rows = np.empty(0, np.intp)
        self._sorting = RULE, Qt.SortOrder.AscendingOrder

    def refresh(self) -> None:
        self.rules = Rules(self._session.model) if self._session.model else None
        self.sort(*self._sorting)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorting, self.leaves = (column, order), np.empty(0, np.intp)
        if rules := self.rules:
            figures = {
                ANSWER: rules.answer_rank,
                ROWS: rules.rows,
                SHARE: rules.rows,
                RATE: rules.rate,
                LIFT: rules.rate,
            }
            keys = figures[column][rules.leaves] if column in figures else np.arange(len(rules.leaves))
            self.leaves = rules.leaves[
                np.argsort(keys if order == Qt.SortOrder.AscendingOrder else -keys, kind="stable")
            ]
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.leaves)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(_HELP)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == TEXT:
            return ("Answer", "Rows", "Share", self.rules.rate_title if self.rules else "Rate", "Lift", "Rule")[section]
        return {TIP: tip(_HELP[section]), ALIGNMENT: _ALIGNMENTS[section]}.get(role)

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role == TEXT:
            return self.text(index.row(), index.column())
        if role == ALIGNMENT:
            return _ALIGNMENTS[index.column()]
        if role not in (TIP, COLOUR):
            return None
        is_thin = self.rules and index.column() == ROWS and self.rules.is_thin[self.leaves[index.row()]]
        if role == COLOUR:
            return QColor(self._session.palette.warning) if is_thin else None
        return tip("This leaf rests on few rows." if is_thin else self.text(index.row(), index.column()))

    def text(self, line: int, column: int) -> str:
        rules, leaf = self.rules, int(self.leaves[line])
        assert rules
        if column in (ANSWER, RULE):
            return rules.answer(leaf) if column == ANSWER else clipped(rules.rule(leaf), 1500)
        if column == RATE:
            return rules.rate_words(rules.rate[leaf])
        if column == LIFT:
            return f"{rules.lift[leaf]:.2f}".replace("nan", "–")
        return count_words(rules.rows[leaf]) if column == ROWS else percent_words(rules.share[leaf])


class RulesTab(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.model = session, RulesModel(session)
        self.table = table = Grid(self.model, "Rules")
        table.act_as_list()
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # Neighbouring rules differ at the end.
        table.horizontalHeader().setSectionResizeMode(RULE, QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setSortIndicator(RULE, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        for column, width in _WIDTHS.items():
            table.setColumnWidth(column, width)
        stack(self, table)
        table.selectionModel().selectionChanged.connect(self._pick)
        self.model.modelReset.connect(self._follow_selection)
        session.node_selected.connect(self._follow_selection)
        self.watch(session.result_changed, session.theme_changed)

    def refresh(self) -> None:
        self.model.refresh()

    def _pick(self, selected: QItemSelection) -> None:
        if not selected.isEmpty():
            self._session.select_node(int(self.model.leaves[selected.indexes()[0].row()]))

    def _follow_selection(self, *_: object) -> None:
        if self.model.rules and self.model.rules.model is self._session.model:
            (lines,) = np.nonzero(self.model.leaves == self._session.selected_node)
            if lines.size:
                self.table.setCurrentIndex(self.model.index(int(lines[0]), ANSWER))
            else:
                self.table.clearSelection()

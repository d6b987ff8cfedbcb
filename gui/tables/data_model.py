"""The Data tab's cells, read straight from the columns through an array of row positions."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from core.arrays import Rows
from core.study.telling.data_view import LONGEST_CELL, Field
from core.table.columns import Kind
from gui.session import Session
from gui.tables.grid import ALIGNMENT, COLOUR, LEFT, NO_PARENT, RIGHT, TEXT, TIP, Index
from gui.widgets import tip


class DataModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.fields: list[Field] = []
        self.rows: Rows = np.empty(0, np.intp)
        self._row_numbers = self.rows
        self.sort_order: tuple[str, bool] | None = None  # The field's key, and whether descending.

    def show(self, fields: list[Field], rows: Rows, row_numbers: Rows) -> None:
        is_alike = len(fields) == len(self.fields) and len(rows) == len(self.rows)
        if not is_alike:
            self.beginResetModel()
        self.fields, self.rows, self._row_numbers = fields, rows, row_numbers
        if not is_alike:
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.fields)

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role not in (TEXT, ALIGNMENT, COLOUR, TIP):
            return None
        shown, row = self.fields[index.column()], self.rows[index.row()]
        if role == TEXT:
            return shown.text(row)
        if role == COLOUR and shown.is_wrong(row):
            return QColor(self._session.palette.warning)
        return tip(shown.explain(row)) if role == TIP else self._look(shown, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role == TEXT and section < len(self.rows):
                return str(self._row_numbers[self.rows[section]])
            if role == TIP:
                return "The row's number in the file"
            return QColor(self._session.palette.muted) if role == COLOUR else RIGHT if role == ALIGNMENT else None
        if section >= len(self.fields):
            return None
        shown = self.fields[section]
        if role == TEXT:
            marks = {(shown.key, False): "▲ ", (shown.key, True): "▼ ", None: ""}
            return marks.get(self.sort_order, "") + " ".join(shown.title[:LONGEST_CELL].split())
        return tip(f"{shown.title}\n{shown.help}".strip()) if role == TIP else self._look(shown, role)

    def _look(self, shown: Field, role: int) -> Any:
        if role == ALIGNMENT:
            return RIGHT if shown.column.kind is Kind.NUMBER else LEFT
        return QColor(self._session.palette.muted) if role == COLOUR and shown.is_muted else None

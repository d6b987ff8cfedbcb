"""A small read-only table of figures that takes only the room it needs."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QTableView

from gui.tables.grid import LEFT, NO_PARENT, RIGHT, Index
from gui.widgets import tip

Role = Qt.ItemDataRole
# What a cell has beside its text, by (line, column): a "tint" colour, a "tip", and whether it is "bold".
Look = Callable[[int, int], dict[str, Any]]
_MOST_LINES_SHOWN = 12
_MOST_LINES_MEASURED = 30
_WIDEST_COLUMN = 170


class _Figures(QAbstractTableModel):
    lines: Sequence[Sequence[str]] = ((),)
    look: Look

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.lines) - 1

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return max(0, len(self.lines[0]) - 1)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_across = orientation == Qt.Orientation.Horizontal
        if role == Role.TextAlignmentRole:
            return RIGHT if is_across else LEFT
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = self.lines[0][section + 1] if is_across else self.lines[section + 1][0]
        return text if role == Role.DisplayRole else tip(text)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.lines[index.row() + 1][index.column() + 1]
        if role == Role.TextAlignmentRole:
            return RIGHT
        if role not in (Role.BackgroundRole, Role.FontRole, Role.ToolTipRole):
            return None
        look = self.look(index.row(), index.column())
        if role == Role.BackgroundRole and look.get("tint"):
            return QColor(look["tint"])
        if role == Role.FontRole and look.get("bold"):
            font = QFont()
            font.setBold(True)
            return font
        return tip(look.get("tip", "")) if role == Role.ToolTipRole else None


class FigureTable(QTableView):
    picked = Signal(int, int)  # By a click, Enter or Space.

    def __init__(self, name: str, is_clickable: bool = False) -> None:
        super().__init__()
        self.figures = _Figures(self)
        self.setModel(self.figures)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        height = self.fontMetrics().height() + 6
        self.verticalHeader().setMinimumSectionSize(height)
        self.verticalHeader().setDefaultSectionSize(height)
        self.verticalHeader().setMaximumWidth(_WIDEST_COLUMN)
        self.horizontalHeader().setFixedHeight(height + 1)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
            header.setSectionResizeMode(header.ResizeMode.Fixed)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        if is_clickable:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
            self.clicked.connect(lambda index: self.picked.emit(index.row(), index.column()))

    def show_lines(self, lines: Sequence[Sequence[str]], look: Look, least_width: int = 56) -> None:
        """The first line and each line's first cell are headings."""
        current = self.currentIndex()
        self.figures.beginResetModel()
        self.figures.lines, self.figures.look = lines, look
        self.figures.endResetModel()
        self.setCurrentIndex(self.figures.index(current.row(), current.column()))
        widest = _WIDEST_COLUMN if self.figures.columnCount() <= 6 else _WIDEST_COLUMN // 2
        measure = self.fontMetrics().horizontalAdvance
        for column in range(self.figures.columnCount()):
            longest = max((line[column + 1] for line in lines[:_MOST_LINES_MEASURED]), key=len)
            needed = round(1.15 * max(measure(longest), measure(lines[0][column + 1]))) + 16
            self.setColumnWidth(column, max(least_width, min(needed, widest)))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        across, down = self.horizontalHeader(), self.verticalHeader()
        lines = self.figures.rowCount()
        width = min(down.sizeHint().width(), _WIDEST_COLUMN) + across.length() + 2
        height = across.height() + down.defaultSectionSize() * min(lines, _MOST_LINES_SHOWN) + 2
        bar = self.verticalScrollBar().sizeHint().width()
        return QSize(width + bar * (lines > _MOST_LINES_SHOWN), height + bar * (self.figures.columnCount() > 4))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() if self.figures.columnCount() <= 4 else QSize(200, self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText("\n".join("\t".join(line) for line in self.figures.lines))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and current.isValid():
            self.picked.emit(current.row(), current.column())
        else:
            super().keyPressEvent(event)

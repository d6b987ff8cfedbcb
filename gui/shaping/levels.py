"""Widgets for picking and for grouping the levels of a column, however many it has."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QSizePolicy,
    QTableView,
    QVBoxLayout,
    QWidget,
    QWidgetAction,
)

from core.errors import UserError
from core.table.shaping.steps import Groups
from core.wording import listed
from gui.controls import line, row
from gui.tables.grid import NO_PARENT, Index
from gui.widgets import Button, Label, describe, literal

MOST_LISTED = 300
MOST_GROUPED = 10_000  # Qt visits every selected row on each repaint.


def _in_order(levels: Sequence[str]) -> Sequence[str]:
    """A long list is easier to search when sorted, unless sorting it would hold up the window."""
    return sorted(levels, key=str.casefold) if 12 < len(levels) <= 50_000 else levels


class LevelPicker(QPushButton):
    """A button that names the ticked levels, and opens a list of them all."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        describe(self, "Levels")
        self.search, self.list, self.more = line("Find a level", example="Find"), QListWidget(), Label(role="muted")
        panel = QWidget()
        layout = QVBoxLayout(panel)
        for widget in (self.search, self.list, self.more):
            layout.addWidget(widget)
        menu = QMenu(self)
        action = QWidgetAction(menu)
        action.setDefaultWidget(panel)
        menu.addAction(action)
        self.setMenu(menu)
        menu.aboutToShow.connect(self.fill)
        self.search.textChanged.connect(self.fill)
        self.list.itemChanged.connect(self._ticked)
        self.offer(())

    def offer(self, levels: Sequence[str], chosen: Sequence[str] = ()) -> None:
        self.levels, self.chosen = _in_order(levels), dict.fromkeys(chosen)
        self._name_chosen()

    def fill(self, *_: object) -> None:
        wanted = self.search.text().casefold()
        found = list(islice((level for level in self.levels if wanted in level.casefold()), MOST_LISTED + 1))
        self.list.clear()
        for level in found[:MOST_LISTED]:
            item = QListWidgetItem(level)
            item.setCheckState(Qt.CheckState.Checked if level in self.chosen else Qt.CheckState.Unchecked)
            self.list.addItem(item)
        self.more.setText("There are more: type to find them." if len(found) > MOST_LISTED else "")

    def _ticked(self, item: QListWidgetItem) -> None:
        if item.checkState() is Qt.CheckState.Checked:
            self.chosen[item.text()] = None
        else:
            self.chosen.pop(item.text(), None)
        self._name_chosen()
        self.changed.emit()

    def _name_chosen(self) -> None:
        words = listed(list(self.chosen)) or "Choose…"
        self.setText(literal(self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, 150)))


class _NewNames(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.levels: Sequence[str] = ()
        self.name_of: dict[str, str] = {}

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.levels)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return ("Now", "Becomes")[section] if is_title else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        level = self.levels[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return self.name_of.get(level, level) if index.column() else level
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if index.column() else Qt.ItemFlag.NoItemFlags)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        self.rename([index.row()], value)
        return True

    def rename(self, rows: Sequence[int], name: str) -> None:
        for level in map(self.levels.__getitem__, rows):
            self.name_of[level] = name.strip() or level
        self.dataChanged.emit(self.index(0, 1), self.index(len(self.levels) - 1, 1))


class GroupEditor(QWidget):
    """Each level beside its new name. Levels that get the same name become one."""

    def __init__(self) -> None:
        super().__init__()
        self.model, self.view = _NewNames(), QTableView()
        self.changed = self.model.dataChanged
        self.view.setModel(self.model)
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.setSelectionMode(QTableView.SelectionMode.MultiSelection)
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.view.horizontalHeader().setHighlightSections(False)
        describe(self.view, "Levels and their new names")
        self.name = line("Name of the group", example="New name")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.view)
        layout.addLayout(row("Call the selected rows", self.name, Button("Group", self.group_selected)))

    def offer(self, levels: Sequence[str], groups: Groups = ()) -> None:
        self.model.beginResetModel()
        self.is_too_long = len(levels) > MOST_GROUPED
        self.model.levels = () if self.is_too_long else _in_order(levels)
        self.model.name_of = {level: name for name, members in groups for level in members}
        self.model.endResetModel()

    def group_selected(self) -> None:
        spans = self.view.selectionModel().selection().toList()
        rows = sorted(at for span in spans for at in range(span.top(), span.bottom() + 1))
        if rows:
            self.model.rename(rows, self.name.text() or listed([self.model.levels[at] for at in rows], most=3))
            self.view.clearSelection()
            self.name.clear()

    def finish(self) -> None:
        """A group that was selected and named counts, even if its button was not pressed."""
        if self.name.text():
            self.group_selected()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.name.text():
            self.group_selected()  # Rather than apply the whole dialog.
        else:
            super().keyPressEvent(event)

    def groups(self) -> Groups:
        if self.is_too_long:
            raise UserError(f"This column has more than {MOST_GROUPED:,} levels, too many to group by hand.")
        members: dict[str, list[str]] = {}
        for level, name in self.model.name_of.items():
            if name != level:
                members.setdefault(name, []).append(level)
        if not members:
            raise UserError("Click the rows that belong together and name them, or double-click a name to change it.")
        return tuple((name, tuple(levels)) for name, levels in members.items())

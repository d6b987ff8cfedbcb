"""The controls that change a split by hand: sliders for cuts, and branches to drag levels between."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QSlider,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from core.errors import UserError
from core.study.drafting import Draft
from core.study.rules import Rules
from core.table.columns import Kind
from core.tree.splits import Split
from core.tree.wording import count_words
from gui.widgets import Label, describe, tip


class LevelTree(QTreeWidget):
    """A line for each branch, with its levels under it."""

    dropped = Signal(int)  # The selected levels, on this branch.

    def __init__(self, rate_title: str) -> None:
        super().__init__()
        describe(self, "Levels of each branch")
        self.setHeaderLabels(["Drag levels between the branches", "Rows", rate_title])
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeWidget.DragDropMode.DragDrop)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, 60)

    def dropEvent(self, event: QDropEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            branch = self.indexOfTopLevelItem(item.parent() or item)
            QTimer.singleShot(0, self, lambda: self.dropped.emit(branch))  # The drag still holds the old lines.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QTreeWidget.State.NoState)


class SplitEditor(QWidget):
    changed = Signal()
    mistyped = Signal(str)

    def __init__(self, draft: Draft, split: Split, rules: Rules) -> None:
        super().__init__()
        self.draft, self.split, self._rules = draft, split, rules
        self.problem = ""  # With what was typed.
        self.sliders, self.boxes = list[QSlider](), list[QLineEdit]()
        self.levels: LevelTree | None = None
        self.blanks, self.move_to = _choice("Where blanks go"), _choice("Move the selected levels to")
        layout, self._form = QVBoxLayout(self), QFormLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        if draft.spec.kind is Kind.CATEGORY:
            self.levels = LevelTree(rules.rate_title)
            layout.addWidget(self.levels)
            self._add_level_controls(self.levels)
        else:
            self._cuts = list(split.cuts)
            for index in range(len(self._cuts) or min(len(draft.stops), 1)):
                self._add_cut_controls(index)
        layout.addLayout(self._form)
        if draft.has_blanks:
            self._form.addRow(Label("Blanks"), self.blanks)
            self.blanks.activated.connect(lambda: self._take(replace(self.split, blank=self.blanks.currentData())))
        self._show()

    def _add_cut_controls(self, index: int) -> None:
        slider, box = self._slider("Cut", len(self.draft.stops) - 1), QLineEdit()
        describe(box, "Cut", "Type an exact cut. A value equal to it takes the lower branch.")
        box.setFixedWidth(130)
        self.boxes.append(box)
        line = QHBoxLayout()
        line.addWidget(slider, 1)
        line.addWidget(box)
        self._form.addRow(Label("Cut"), line)
        slider.valueChanged.connect(lambda stop: self._set_cut(index, self.draft.stops[stop]))
        box.textEdited.connect(partial(self._type_cut, index))

    def _add_level_controls(self, levels: LevelTree) -> None:
        slider = self._slider("Divide the levels", len(self.draft.levels) - 2)
        slider.setValue(len(self.split.groups[0]) - 1 if self.split.groups else 0)
        slider.valueChanged.connect(lambda stop: self._take(self.draft.divided(self.split, stop + 1)))
        order = "in order" if self.draft.spec.ordered else "by mean" if self._rules.tree.is_regression else "by rate"
        self._form.addRow(Label("Move selected to"), self.move_to)
        self._form.addRow(Label(f"Divide {order}"), slider)
        levels.dropped.connect(self._move)
        self.move_to.activated.connect(self._move)

    def _slider(self, name: str, most: int) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal, maximum=max(most, 0), enabled=most > 0)
        describe(slider, name)
        self.sliders.append(slider)
        return slider

    def _set_cut(self, index: int, cut: float) -> None:
        self._cuts[index : index + 1] = [cut]
        self._take(self.draft.with_cuts(self.split, self._cuts))

    def _type_cut(self, index: int, typed: str) -> None:
        try:
            self._set_cut(index, self.draft.read_cut(typed))
        except UserError as error:
            self.problem = str(error)
            self.mistyped.emit(self.problem)

    def _move(self, branch: int) -> None:
        chosen = [item.text(0) for item in self.levels.selectedItems() if item.parent()] if self.levels else []
        self._take(self.draft.moved(self.split, chosen, branch) if chosen else self.split)

    def _take(self, split: Split) -> None:
        self.split, self.problem = split, ""
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        self.blanks.clear()
        for way, words in self.draft.blank_ways(self.split).items():
            self.blanks.addItem(words, way)
        self.blanks.setCurrentIndex(self.blanks.findData(self.split.blank))
        if self.levels:
            self._show_levels(self.levels)
            return
        for cut, slider, box in zip(self._cuts, self.sliders, self.boxes, strict=False):
            slider.blockSignals(True)
            slider.setValue(int(np.searchsorted(self.draft.stops, cut)))
            slider.blockSignals(False)
            if not (box.isModified() and box.hasFocus()):
                box.setText(self.draft.spec.text(cut))

    def _show_levels(self, levels: LevelTree) -> None:
        titles = [*(f"Branch {number + 1}" for number in range(len(self.split.groups))), "A new branch"]
        self.move_to.clear()
        self.move_to.addItems(titles)
        self.move_to.setCurrentIndex(-1)
        levels.clear()
        bold = self.font()
        bold.setBold(True)
        for title, group in zip(titles, (*self.split.groups, ()), strict=True):
            branch = QTreeWidgetItem(levels, [title])
            branch.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsDropEnabled)
            branch.setFont(0, bold if group else self.font())
            for level in group:
                rows, rate = self.draft.levels.get(level, (0, np.nan))
                line = QTreeWidgetItem(branch, [level, count_words(rows), self._rules.rate_words(rate)])
                line.setToolTip(0, tip(level))
        levels.expandAll()


def _choice(name: str) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    describe(box, name)
    return box

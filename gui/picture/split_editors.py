"""The controls that change a split by hand: sliders for cuts, and branches to drag levels between."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QSlider,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from core.drawing.style import Palette
from core.errors import UserError
from core.study.changing.drafting import MOST_LISTED, Draft
from core.study.telling.rules import Rules
from core.table.columns import Kind
from core.tree.splits import Split
from core.tree.wording import in_calendar_order
from core.wording import count_words, counted
from gui.controls import combo
from gui.widgets import Label, describe, tip


class LevelTree(QTreeWidget):
    """A line for each branch, with its levels under it."""

    hovered = Signal(object)  # The selected levels are held over this branch, or over none.
    dropped = Signal(object)

    def __init__(self, rate_title: str) -> None:
        super().__init__()
        describe(self, "Levels of each branch")
        self.setHeaderLabels(["Drag levels between branches", "Rows", rate_title])
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeWidget.DragDropMode.DragDrop)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, 60)
        self.setColumnWidth(2, min(self.header().sectionSizeHint(2), 160))
        self.header().setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def _branch_under(self, event: QDropEvent) -> int | None:
        item = self.itemAt(event.position().toPoint())
        return (item.parent() or item).data(0, Qt.ItemDataRole.UserRole) if item else None

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        self.hovered.emit(self._branch_under(event))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self.hovered.emit(None)

    def dropEvent(self, event: QDropEvent) -> None:
        branch = self._branch_under(event)
        QTimer.singleShot(0, self, lambda: self.dropped.emit(branch))  # The drag still holds the old lines.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QTreeWidget.State.NoState)


class Profile(QWidget):
    """The rate or mean from the low end of a column to the high end, with a line at each cut."""

    def __init__(self, draft: Draft, rules: Rules, palette: Palette) -> None:
        super().__init__()
        self._draft, self._rules, self._palette = draft, rules, palette
        self.cuts: tuple[float, ...] = ()
        self.setFixedHeight(130)
        self.setAccessibleName(f"{rules.rate_title} along the column")

    def paintEvent(self, event: QPaintEvent) -> None:
        profile, stops, palette = self._draft.profile, self._draft.stops, self._palette
        low, high = np.nanmin(profile, initial=0), np.nanmax(profile, initial=0)
        top = self.fontMetrics().height() + 4
        heights = (self.height() - top) * (np.append(np.nan_to_num(profile), 0) - low) / (high - low or 1)
        step = self.width() / max(len(profile), 1)
        with QPainter(self) as painter:
            for place, height in enumerate(heights[:-1]):
                bar = QRectF(place * step, self.height() - height, step - 1, height - heights[-1]).normalized()
                painter.fillRect(bar, QColor(palette.tint(palette.accent, 0.45)))
            for stop in np.searchsorted(stops, self.cuts):
                x = min((stop + 1) / (len(stops) + 1) * self.width(), self.width() - 1)
                painter.fillRect(QRectF(x - 1, top, 2, self.height()), QColor(palette.text))
            painter.setPen(QColor(palette.muted))
            peak = self._rules.rate_words(np.nanmax(profile))
            title = f"{self._rules.rate_title} from low values to high; at most {peak}"
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignTop, title)


class SplitEditor(QWidget):
    changed = Signal()
    mistyped = Signal(str)

    def __init__(self, draft: Draft, split: Split, rules: Rules, palette: Palette) -> None:
        super().__init__()
        self.draft, self.split, self._rules = draft, split, rules
        self.trial = split  # What it would become if the levels being dragged were dropped now.
        self.problem = ""  # With what was typed.
        self.sliders, self.boxes = list[QSlider](), list[QLineEdit]()
        self.levels: LevelTree | None = None
        self.blanks, self.move_to = combo("Where blanks go", letters=0), combo("Move the selected levels to", letters=0)
        self.move_to.setPlaceholderText("choose a branch")
        layout, self._form = QVBoxLayout(self), QFormLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        if draft.spec.kind is Kind.CATEGORY:
            self.levels = LevelTree(rules.rate_title)
            layout.addWidget(self.levels)
            self._add_level_controls(self.levels)
        else:
            self._cuts, self._profile = list(split.cuts), Profile(draft, rules, palette)
            layout.addWidget(self._profile)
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
        self._form.addRow(slider)
        self._form.addRow(Label("Cut at"), box)
        slider.valueChanged.connect(lambda stop: self._set_cut(index, float(self.draft.stops[stop])))
        box.textEdited.connect(partial(self._type_cut, index))

    def _add_level_controls(self, levels: LevelTree) -> None:
        slider = self._slider("Divide the levels", len(self.draft.levels) - 2)
        slider.setValue(len(self.split.groups[0]) - 1 if self.split.groups else 0)
        slider.valueChanged.connect(lambda stop: self._take(self.draft.divided(self.split, stop + 1)))
        order = "in order" if self.draft.spec.ordered else "by mean" if self._rules.tree.is_regression else "by rate"
        self._form.addRow(Label("Move selected to"), self.move_to)
        self._form.addRow(Label(f"Divide {order}"), slider)
        levels.hovered.connect(self._try)
        levels.dropped.connect(self._move)
        self.move_to.activated.connect(lambda: self._move(self.move_to.currentData()))

    def _slider(self, name: str, most: int) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setMaximum(max(most, 0))
        slider.setEnabled(most > 0)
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

    def _moved(self, branch: int | None) -> Split:
        chosen = [item.text(0) for item in self.levels.selectedItems() if item.parent()] if self.levels else []
        return self.draft.moved(self.split, chosen, branch) if chosen and branch is not None else self.split

    def _move(self, branch: int | None) -> None:
        self._take(self._moved(branch))

    def _try(self, branch: int | None) -> None:
        if (trial := self._moved(branch)) != self.trial:
            self.trial = trial
            self.changed.emit()

    def _take(self, split: Split) -> None:
        self.split, self.trial, self.problem = split, split, ""
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        if self.draft.has_blanks:
            self.blanks.clear()
            for way, words in self.draft.blank_ways(self.split).items():
                self.blanks.addItem(words, way)
            self.blanks.setCurrentIndex(self.blanks.findData(self.split.blank))
        if self.levels:
            self._show_levels(self.levels)
            return
        self._profile.cuts = self.split.cuts
        self._profile.update()
        for cut, slider, box in zip(self._cuts, self.sliders, self.boxes, strict=False):
            with QSignalBlocker(slider):
                slider.setValue(int(np.searchsorted(self.draft.stops, cut)))
            if not (box.isModified() and box.hasFocus()):
                box.setText(self.draft.spec.text(cut))

    def _show_levels(self, levels: LevelTree) -> None:
        self.move_to.clear()
        levels.clear()
        bold, groups, hidden = self.font(), self.split.groups, self.draft.minor_levels
        bold.setBold(True)
        for number, group in enumerate((*groups, ())):
            listed = [level for level in group if level not in hidden]
            if group and not listed and len(groups) > MOST_LISTED:
                continue
            title = f"Branch {number + 1}" if number < len(groups) else "A new branch"
            self.move_to.addItem(title, number)
            unlisted = f" (with {counted(len(group) - len(listed), 'smaller level')})" * (len(listed) < len(group))
            branch = QTreeWidgetItem(levels, [title + unlisted])
            branch.setData(0, Qt.ItemDataRole.UserRole, number)
            branch.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsDropEnabled)
            branch.setFont(0, bold if group else self.font())
            for level in in_calendar_order(listed):
                rows, rate = self.draft.levels.get(level, (0, np.nan))
                line = QTreeWidgetItem(branch, [level, count_words(rows), self._rules.rate_words(rate)])
                line.setToolTip(0, tip(level))
        self.move_to.setCurrentIndex(-1)
        levels.expandAll()

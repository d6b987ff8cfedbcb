"""Every column's best split at a node, and an editor that shows the effect of a change before it is made."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QHeaderView, QVBoxLayout, QWidget
from shiboken6 import isValid

from core.study.changing.drafting import Draft
from core.study.changing.edits import split_with
from core.study.changing.splitting import ScoredSplit
from core.study.telling.rules import Rules
from core.study.telling.split_facts import Rivals
from core.wording import clipped, counted, percent_words
from gui.controls import row, scrolling
from gui.picture.bars import Bar, Bars
from gui.picture.split_editors import SplitEditor
from gui.session import Session
from gui.tables.grid import ALIGNMENT, LEFT, NO_PARENT, RIGHT, TEXT, TIP, Grid, Index
from gui.widgets import Button, ElidedLabel, Label, set_role, tip


class _Lines(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self._titles, self._lines = ["Best split of each column"], list[list[str]]()

    def show(self, rivals: Rivals) -> None:
        self.beginResetModel()
        self._titles[1:] = rivals.figures(rivals.splits[0]) if rivals.splits else []
        self._lines = [
            [rivals.name(rival) + "  (in use)" * (rival is rivals.own), *rivals.figures(rival).values()]
            for rival in rivals.splits
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self._lines)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            return {TEXT: self._titles[section], ALIGNMENT: RIGHT if section else LEFT}.get(role)
        return None

    def data(self, index: Index, role: int = TEXT) -> Any:
        text = self._lines[index.row()][index.column()]
        return tip(text) if role == TIP else {TEXT: text, ALIGNMENT: RIGHT if index.column() else LEFT}.get(role)


class SplitDialog(QDialog):
    """It opens on the given column, or else on the best other than the node's own."""

    def __init__(self, session: Session, node: int, parent: QWidget, column: str | None = None) -> None:
        super().__init__(parent)
        assert session.result
        self._session, self._result, self._node = session, session.result, node
        self._rules = Rules(session.result.model)
        self._rivals: Rivals | None = None
        self.editor: SplitEditor | None = None
        self._is_scoring = False
        self._lines = _Lines()
        self.table = Grid(self._lines, "The best split of each column")
        self.heading, self.column = Label("Comparing the columns…", "muted"), ElidedLabel(role="heading")
        self.branches, self.verdict = Bars("The branches that this split would make"), Label(wrap=True)
        self.apply = Button("Use this split", self._apply, role="primary")
        self.apply.setDefault(True)
        self.apply.setEnabled(False)
        self.setWindowTitle("Choose the split")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lay_out()
        self.table.selectionModel().currentRowChanged.connect(self._pick)
        session.choices_changed.connect(self.reject)
        self._ask(partial(Rivals, self._result, node), partial(self._show_rivals, column), "splits to choose from")

    def _lay_out(self) -> None:
        self.table.act_as_list()
        self.table.horizontalHeader().setResizeContentsPrecision(0)  # Only the lines in view.
        self._effect = scrolling(self.branches)
        set_role(self.branches, "page")
        self._right = QVBoxLayout()
        for widget in (self.column, Label("Its branches", "muted"), self._effect, self.verdict):
            self._right.addWidget(widget)
        self._right.addStretch()
        middle, layout = QHBoxLayout(), QVBoxLayout(self)
        middle.setSpacing(12)
        middle.addWidget(self.table, 4)
        middle.addLayout(self._right, 3)
        layout.addWidget(ElidedLabel(clipped(self._rules.rule(self._node), 1500), "heading"))
        layout.addWidget(self.heading)
        layout.addLayout(middle, 1)
        layout.addLayout(row(None, self.apply, Button("Close", self.reject)))
        self.resize(1020, 540)

    def _ask(self, work: Any, done: Any, key: str) -> None:
        self._session.ask(work, lambda found: isValid(self) and done(found), key)

    def _show_rivals(self, column: str | None, rivals: Rivals) -> None:
        self._rivals, columns = rivals, [rival.split.column for rival in rivals.splits]
        self.heading.setText(rivals.heading if columns else "No column tells this node's rows apart.")
        self._lines.show(rivals)
        self.table.resizeColumnsToContents()
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.selectRow(columns.index(column) if column in columns else int(bool(rivals.own and columns[1:])))

    def _pick(self, current: Index) -> None:
        if (rivals := self._rivals) and current.isValid():
            rival = rivals.splits[current.row()]
            self.apply.setEnabled(False)
            self._ask(lambda _: rivals.draft(rival.split), partial(self._edit, rival), "draft of a split")

    def _edit(self, rival: ScoredSplit, draft: Draft) -> None:
        if self.editor:
            self.editor.hide()
            self.editor.deleteLater()
        self.editor = SplitEditor(draft, rival.split, self._rules, self._session.palette)
        self.editor.changed.connect(self._score)
        self.editor.mistyped.connect(self._refuse)
        self._right.insertWidget(1, self.editor, 100 * bool(self.editor.levels))
        self.column.setText(rival.split.column)
        self._show_effect(rival)

    def _score(self) -> None:
        """One split at a time is scored, always the latest, so that a drag shows its effect at any size."""
        if self.editor and self._rivals and not self._is_scoring:
            self._is_scoring, splitter, split = True, self._rivals.splitter, self.editor.trial
            self._ask(lambda _: splitter.score(split), self._scored, "effect of a split")

    def _scored(self, scored: ScoredSplit) -> None:
        self._is_scoring = False
        if self.editor and self.editor.split.column == scored.split.column:
            self._show_effect(scored)
        if self.editor and self.editor.trial != scored.split:
            self._score()

    def _show_effect(self, scored: ScoredSplit) -> None:
        rivals, editor = self._rivals, self.editor
        assert rivals and editor
        names = editor.draft.branches(scored.split)
        self.branches.show_bars([self._bar(name, scored, branch) for branch, name in enumerate(names)])
        self._effect.setFixedHeight(min(self.branches.maximumHeight(), 140))
        if editor.problem or (scored.branch_rows > 0).sum() < 2:
            self._refuse(editor.problem or "This would send every row the same way.")
            return
        in_use = rivals.own is not None and scored.split == rivals.own.split
        beside = f" (the split in use: {rivals.figure(rivals.own.score)})" if rivals.own and not in_use else ""
        set_role(self.verdict, "")
        self.verdict.setText(f"{rivals.measure} {rivals.figure(scored.score)}{beside}")
        self.apply.setEnabled(not in_use)

    def _bar(self, name: str, scored: ScoredSplit, branch: int) -> Bar:
        rows, answer, palette = scored.branch_rows[branch], scored.branch_answers[branch], self._session.palette
        target, share = self._rules.target, rows / scored.branch_rows.sum()
        if not rows:
            return Bar(name, "no rows", [])
        if target.is_regression:
            figure, parts = f"mean {self._rules.amount(answer[0])}", [(share, palette.accent_soft)]
        else:
            named = target.focus if self._rules.follows_focus else int(answer.argmax())
            figure, colours = (
                f"{percent_words(answer[named])} {target.classes[named][:20]}",
                palette.class_colours(target.classes),
            )
            parts = [(share * answer[place], palette.tint(colours[place], 0.4)) for place in self._rules.class_order]
        return Bar(name, f"{figure} of {counted(rows, 'row')}", parts)

    def _refuse(self, reason: str) -> None:
        set_role(self.verdict, "warning")
        self.verdict.setText(reason)
        self.apply.setEnabled(False)

    def _apply(self) -> None:
        assert self.editor
        self.accept()
        self._session.change(split_with(self._result, self._node, self.editor.split), "hand split")

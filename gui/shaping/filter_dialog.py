"""The builder for keeping or leaving out rows."""

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QVBoxLayout, QWidget

from core.errors import UserError
from core.table.columns import Kind
from core.table.shaping import Step
from core.table.shaping.steps import DATE_RELATIONS, RELATIONS, Criterion, Filter, Relation, Where
from gui.controls import combo, line, row, scrolling
from gui.session import Session
from gui.shaping.dialog import StepDialog
from gui.shaping.levels import LevelPicker
from gui.widgets import Label, Link

ALL, ANY, FORMULA = "all of these hold", "any of these holds", "this formula holds"
FORMULA_HELP = "A formula is SQL. Column names with spaces go in double quotes, and text in single quotes."


class CriterionRow(QWidget):
    def __init__(self, dialog: "FilterDialog", criterion: Criterion | None) -> None:
        super().__init__()
        self.table = dialog.table
        self.column = combo("Column", dialog.names(), criterion.column if criterion else "")
        self.relation = combo("Relation", letters=11)
        self.value, self.levels, self.or_blank = line("Value"), LevelPicker(), QCheckBox("or blank")
        self.editors = QStackedWidget()
        for editor in (self.value, self.levels, QWidget()):
            self.editors.addWidget(editor)
        self.editors.setFixedSize(190, self.column.sizeHint().height())
        remove = Link("Remove", lambda: dialog.remove(self))
        self.setLayout(row(self.column, self.relation, self.editors, self.or_blank, remove))
        self.relation.currentIndexChanged.connect(self._show_editor)
        self.column.currentIndexChanged.connect(self._show_column)
        self._show_column()
        if criterion:
            self.relation.setCurrentIndex(max(self.relation.findData(criterion.relation), 0))
            self.value.setText("".join(criterion.values[:1]))
            self.levels.offer(self.spec.levels, criterion.values)
            self.or_blank.setChecked(criterion.or_blank)
        dialog.watch(self.relation.currentIndexChanged, self.value.textChanged, self.levels.changed)
        dialog.watch(self.or_blank.toggled)

    def _show_column(self, *_: object) -> None:
        self.spec = self.table[self.column.currentText()].spec
        words = DATE_RELATIONS if self.spec.kind is Kind.DATE else RELATIONS
        self.relation.clear()
        for relation in words:
            if relation in ("blank", "filled") or (relation in ("in", "not in")) == (self.spec.kind is Kind.CATEGORY):
                self.relation.addItem(words[relation], relation)
        self.levels.offer(self.spec.levels)
        self.value.clear()
        self.value.setPlaceholderText("year-month-day" if self.spec.kind is Kind.DATE else "a number")

    def _show_editor(self, *_: object) -> None:
        has_value = self.relation.currentData() not in ("blank", "filled")
        self.editors.setCurrentIndex(int(self.spec.kind is Kind.CATEGORY) if has_value else 2)
        self.or_blank.setEnabled(has_value)

    def criterion(self) -> Criterion:
        relation: Relation = self.relation.currentData()
        if relation in ("blank", "filled"):
            return Criterion(self.spec.name, relation)
        values = tuple(self.levels.chosen) if self.spec.kind is Kind.CATEGORY else (self.value.text().strip(),)
        if not any(values):
            raise UserError(f"Give a value for {self.spec.name}.")
        return Criterion(self.spec.name, relation, values, self.or_blank.isChecked(), self.spec.kind is Kind.DATE)


class FilterDialog(StepDialog):
    def __init__(self, session: Session, parent: QWidget, index: int | None = None) -> None:
        super().__init__(session, parent, "Filter rows", index)
        old = self.old if isinstance(self.old, Filter | Where) else Filter(())
        self.action = combo("Keep or leave out", ("Keep", "Leave out"), "Keep" if old.keep else "Leave out", 8)
        mode = FORMULA if isinstance(old, Where) else ANY if old.any_of else ALL
        self.mode = combo("How the conditions combine", (ALL, ANY, FORMULA), mode)
        self.formula = line("Formula", getattr(old, "formula", ""), "region <> 'north' AND \"loan amount\" > 1000")
        self.rows: list[CriterionRow] = []

        conditions, written = QWidget(), QWidget()
        self.row_layout = QVBoxLayout(conditions)
        self.row_layout.addWidget(Link("Add a condition", self.add))
        formula_layout = QVBoxLayout(written)
        formula_layout.addWidget(self.formula)
        formula_layout.addWidget(Label(FORMULA_HELP, "muted", wrap=True))
        for layout in (self.row_layout, formula_layout):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.addStretch(1)
        self.pages = QStackedWidget()
        self.pages.addWidget(scrolling(conditions))
        self.pages.addWidget(written)
        self.body.addLayout(row(self.action, "the rows where", self.mode, None))
        self.body.addWidget(self.pages)

        for criterion in getattr(old, "criteria", ()) or [None]:
            self.add(criterion)
        self.mode.currentIndexChanged.connect(self._show_page)
        self._show_page()
        self.watch(self.action.currentIndexChanged, self.mode.currentIndexChanged, self.formula.textChanged)
        self.resize(self.rows[0].sizeHint().width() + 60, 300)

    def add(self, criterion: Criterion | None = None) -> None:
        self.rows.append(CriterionRow(self, criterion))
        self.row_layout.insertWidget(len(self.rows) - 1, self.rows[-1])
        self.edited()

    def remove(self, unwanted: CriterionRow) -> None:
        self.rows.remove(unwanted)
        self.row_layout.removeWidget(unwanted)
        unwanted.deleteLater()
        self.edited()

    def _show_page(self, *_: object) -> None:
        self.pages.setCurrentIndex(int(self.mode.currentText() == FORMULA))

    def step(self) -> Step:
        keep, mode = self.action.currentIndex() == 0, self.mode.currentText()
        if mode != FORMULA:
            return Filter(tuple(each.criterion() for each in self.rows), keep, mode == ANY)
        if not self.formula.text().strip():
            raise UserError("Type a condition.")
        return Where(self.formula.text().strip(), keep)

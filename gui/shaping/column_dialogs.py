"""The builders for a new column and for grouping levels."""

from PySide6.QtWidgets import QFormLayout, QWidget

from core.errors import UserError
from core.table.columns import Kind
from core.table.shaping import Step
from core.table.shaping.steps import COMBINATIONS, Combination, Combine, Derive, GroupLevels
from gui.controls import combo, line
from gui.session import Session
from gui.shaping.dialog import StepDialog
from gui.shaping.filter_dialog import FORMULA_HELP
from gui.shaping.levels import GroupEditor
from gui.widgets import Label

# Each combination's title, and those of its two columns.
_TITLES: dict[Combination, tuple[str, str, str]] = {
    "ratio": ("Ratio", "Take", "Divided by"),
    "difference": ("Difference", "Take", "Minus"),
    "sum": ("Sum", "Take", "Plus"),
    "product": ("Product", "Take", "Times"),
    "days": ("Days between two dates", "From", "To"),
}


class ColumnDialog(StepDialog):
    def __init__(self, session: Session, parent: QWidget, index: int | None = None) -> None:
        super().__init__(session, parent, "New column", index)
        old = self.old
        self.kind = combo("Kind of column", [*(titles[0] for titles in _TITLES.values()), "Formula"])
        self.left, self.right = combo("First column"), combo("Second column")
        self.left_title, self.right_title = Label(), Label()
        self.formula = line("Formula", getattr(old, "formula", ""), '"loan amount" / (income + 1)')
        self.help = Label(FORMULA_HELP, "muted", wrap=True)
        self.name = line("Name of the new column", getattr(old, "name", ""))
        self.form = QFormLayout()
        self.form.addRow("Make a", self.kind)
        self.form.addRow(self.left_title, self.left)
        self.form.addRow(self.right_title, self.right)
        self.form.addRow("Formula", self.formula)
        self.form.addRow("", self.help)
        self.form.addRow("Name", self.name)
        self.body.addLayout(self.form)

        if old:
            self.kind.setCurrentText(_TITLES[old.combination][0] if isinstance(old, Combine) else "Formula")
        self._show_kind()
        if isinstance(old, Combine):
            self.left.setCurrentText(old.left)
            self.right.setCurrentText(old.right)
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.watch(self.left.currentIndexChanged, self.right.currentIndexChanged, self.kind.currentIndexChanged)
        self.watch(self.formula.textChanged, self.name.textChanged)
        self.edited()

    @property
    def combination(self) -> Combination | None:
        return [*_TITLES, None][self.kind.currentIndex()]

    def _show_kind(self, *_: object) -> None:
        combination = self.combination
        for field in (self.left, self.right, self.formula, self.help):
            self.form.setRowVisible(field, (field in (self.left, self.right)) == bool(combination))
        if combination:
            self.left_title.setText(_TITLES[combination][1])
            self.right_title.setText(_TITLES[combination][2])
            names = self.names(Kind.DATE if combination == "days" else Kind.NUMBER)
            for place, box in enumerate((self.left, self.right)):
                if (chosen := box.currentText()) not in names:
                    chosen = names[min(place, len(names) - 1)] if names else ""
                box.clear()
                box.addItems(names)
                box.setCurrentText(chosen)

    def edited(self, *_: object) -> None:
        pair = self.left.currentText(), self.right.currentText()
        natural = COMBINATIONS[self.combination].format(*pair) if self.combination and all(pair) else ""
        self.name.setPlaceholderText(natural or self.formula.text().strip())
        super().edited()

    def step(self) -> Step:
        name = self.name.text().strip() or self.name.placeholderText()
        if self.combination is None:
            if not self.formula.text().strip():
                raise UserError("Type a formula.")
            return Derive(name, self.formula.text().strip())
        if not self.left.count():
            raise UserError(f"This table has no column of {'dates' if self.combination == 'days' else 'numbers'}.")
        return Combine(name, self.combination, self.left.currentText(), self.right.currentText())


class GroupDialog(StepDialog):
    def __init__(self, session: Session, parent: QWidget, index: int | None = None) -> None:
        super().__init__(session, parent, "Group or rename levels", index)
        self.column = combo("Column", self.names(Kind.CATEGORY), getattr(self.old, "column", ""))
        self.name = line("Name of the new column", getattr(self.old, "name", ""))
        self.editor = GroupEditor()
        form = QFormLayout()
        form.addRow("Levels of", self.column)
        form.addRow("New column", self.name)
        self.body.addLayout(form)
        self.body.addWidget(self.editor)
        self._show_column()
        self.column.currentIndexChanged.connect(self._show_column)
        self.watch(self.column.currentIndexChanged, self.name.textChanged, self.editor.changed)
        self.applying.connect(self.editor.finish)
        self.resize(560, 480)

    def _show_column(self, *_: object) -> None:
        if name := self.column.currentText():
            groups = self.old.groups if isinstance(self.old, GroupLevels) and self.old.column == name else ()
            self.editor.offer(self.table[name].spec.levels, groups)
            self.name.setPlaceholderText(f"{name} (grouped)")

    def step(self) -> Step:
        if not self.column.count():
            raise UserError("This table has no column of categories.")
        groups = self.editor.groups()
        return GroupLevels(self.name.text().strip() or self.name.placeholderText(), self.column.currentText(), groups)

"""Try a case: type one row's values and watch its path and answer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from core.errors import UserError
from core.export.scoring.case import Answer, hint, try_case
from core.study.keeping.reopening import same_answers
from core.study.keeping.saving import Work
from core.table.columns import ColumnSpec, Kind
from core.table.reading import Ambiguous
from gui.controls import combo, line, row
from gui.handover.open_work import OpenWork
from gui.handover.parts import scrolling_layout
from gui.widgets import Button, Label

_LEVELS_OFFERED = 1000  # Any other can still be typed.


class CaseDialog(QDialog):
    """It stays open beside the picture and follows the tree as it changes."""

    def __init__(self, open_work: OpenWork, window: QWidget) -> None:
        super().__init__(window)
        self.session, self._open_work = open_work.session, open_work
        self.setWindowTitle("Try a case")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields: dict[str, QLineEdit] = {}
        self._typed: dict[str, str] = {}
        self._work: Work | None = None

        self._form, answer = QFormLayout(), QVBoxLayout()
        self.headline, self.detail = Label(role="title", wrap=True), Label(wrap=True)
        self.path, self.notes = Label(wrap=True), Label(role="muted", wrap=True)
        for label in (self.headline, self.detail, self.path, self.notes):
            answer.addWidget(label)
        answer.setSpacing(10)
        answer.addStretch()
        sides, layout = QHBoxLayout(), QVBoxLayout(self)
        sides.setSpacing(12)
        sides.addWidget(scrolling_layout(self._form), 4)
        sides.addWidget(scrolling_layout(answer), 3)
        layout.addLayout(sides, 1)
        buttons = Button("Clear", self._clear), Button("Close", self.reject)
        layout.addLayout(row(Label("An empty box is a blank.", "muted"), None, *buttons))
        self.resize(700, 290)
        corner = window.geometry().bottomLeft()  # In the middle it would hide the path that it shows.
        self.move(corner.x() + 8, max(corner.y() - self.height() - 40, window.y()))
        self.session.result_changed.connect(self._follow_tree)
        self.session.opened.connect(self.reject)
        self._follow_tree()

    def done(self, result: int) -> None:
        self.session.runner.drop(lambda job: job.key in ("case", "case form"))
        super().done(result)

    def _follow_tree(self) -> None:
        if self.session.model and not self.session.is_stale:
            self.session.ask(self._open_work.getter(), self._build_form, "case form")

    def _build_form(self, work: Work) -> None:
        before, self._work = self._work, work
        if before is None or before.model.sources != work.model.sources:
            while self._form.rowCount():
                self._form.removeRow(0)
            self.fields = {}
            for spec in work.model.sources:
                self._form.addRow(Label(spec.name, wrap=True), self._field(work, spec))
            if before is None and self.fields:
                next(iter(self.fields.values())).setFocus()
        self._ask()

    def _field(self, work: Work, spec: ColumnSpec) -> QWidget:
        field = line(spec.name)
        widget: QLineEdit | QComboBox = field
        if spec.kind is Kind.CATEGORY:
            widget = combo(spec.name, ["", *spec.levels[:_LEVELS_OFFERED]], letters=12)
            widget.setEditable(True)
            field = widget.lineEdit() or field
            widget.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        else:
            field.setPlaceholderText(hint(work, spec))
        field.setText(self._typed.get(spec.name, ""))
        field.textChanged.connect(partial(self._edited, spec.name))
        self.fields[spec.name] = field
        return widget

    def _edited(self, name: str, text: str) -> None:
        self._typed[name] = text
        self._ask()

    def _clear(self) -> None:
        self._typed = {}
        for field in self.fields.values():
            field.clear()

    def _ask(self) -> None:
        if self._work:
            self.session.ask(
                partial(try_case, self._work, dict(self._typed)), self._show, "case", refused=self._refused
            )

    def _show(self, answer: Answer) -> None:
        self._say(answer.headline, answer.detail, "\n".join(answer.path), "\n".join(answer.notes))
        if self._work and self.session.model and same_answers(self._work.model, self.session.model):
            self.session.select_node(answer.node)

    def _refused(self, error: UserError) -> None:
        unclear = isinstance(error, Ambiguous) and f"{error.question} Write it like 1234.5 or 2026-04-03."
        self._say("No answer yet", unclear or str(error), "", "")

    def _say(self, *texts: str) -> None:
        for label, text in zip((self.headline, self.detail, self.path, self.notes), texts, strict=True):
            label.setText(text)

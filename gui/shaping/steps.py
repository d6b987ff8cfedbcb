"""The Steps tab: the steps in plain words, each with its effect and a way to change or remove it."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from core.study.changing.narrowing import node_filter
from core.study.changing.restepping import date_part_words, rows_words
from core.table.shaping import Step
from core.table.shaping.steps import ColumnStep, GroupLevels, RowStep, is_resting
from core.wording import counted
from gui.controls import row, scrolling
from gui.session import Session
from gui.shaping.column_dialogs import ColumnDialog, GroupDialog
from gui.shaping.dialog import StepDialog, change_steps
from gui.shaping.filter_dialog import FilterDialog
from gui.shaping.target_dialog import TargetDialog
from gui.widgets import Button, ElidedLabel, Label, LazyPane, Link, clear_layout, set_role

Builder = type[FilterDialog | TargetDialog | ColumnDialog | GroupDialog]
_BUILDERS: dict[Builder, tuple[str, str]] = {
    FilterDialog: ("Filter rows…", "Keep or leave out rows by conditions."),
    TargetDialog: ("Shape the target…", "Turn a number into classes, merge classes, or use the log scale."),
    ColumnDialog: ("New column…", "A ratio, difference, sum or product, or the days between two dates."),
    GroupDialog: ("Group levels…", "Put the levels of a category together, or rename them."),
}
_NO_STEPS = (
    "No steps yet. A step changes the question, never your file, and the model repeats it on any file it scores."
)


def study_only(session: Session, node: int) -> None:
    """Add the filter that keeps the rows of a node, and grow a new tree on them."""
    if session.result and session.choices and (step := node_filter(session.result, node)).criteria:
        change_steps(session, (*session.choices.steps, step), "study only these rows", keep_edits=False)
        session.select_node(None)
        session.show_tab("Steps")


class StepsPane(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.dialog: StepDialog | None = None
        self.buttons = [Button(title, partial(self.build, kind), help) for kind, (title, help) in _BUILDERS.items()]
        self.rows_in = Label(role="muted")
        page = QWidget()
        set_role(page, "page")
        self.grid = QGridLayout()
        self.grid.setColumnStretch(1, 1)
        self.grid.setHorizontalSpacing(14)
        self.grid.setVerticalSpacing(3)
        page_layout = QVBoxLayout(page)
        page_layout.setContentsMargins(0, 0, 6, 0)
        page_layout.addLayout(self.grid)
        page_layout.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 8, 12, 4)
        layout.addLayout(row(*self.buttons, None, self.rows_in))
        layout.addWidget(scrolling(page))
        self._shown: object = None
        self.watch(session.choices_changed, session.question_changed, session.result_changed)

    def build(self, builder: Builder, index: int | None = None) -> None:
        self.dialog = builder(self.session, self, index)
        self.dialog.open()

    def remove(self, index: int) -> None:
        if choices := self.session.choices:
            steps = (*choices.steps[:index], *choices.steps[index + 1 :])
            change_steps(self.session, steps, "removing a step")

    def refresh(self) -> None:
        session, question = self.session, self.session.question
        for button in self.buttons:
            button.setEnabled(session.reading is not None)
        steps = session.choices.steps if session.choices else ()
        summary, reasons = rows_words(question) if question else ("", [])
        self.rows_in.setText(summary and f"{summary} studied")
        if session.choices:
            remarks = [] if steps else [_NO_STEPS]
            lines = [(step.words, self._effect(step)) for step in steps]
        else:
            remarks = []
            lines = [(words, "") for words in session.model.recipe.words] if session.model else []
        if question:
            remarks += [*reasons, *question.shaped.doubts]
            remarks.append(date_part_words(question.shaped))
        if (steps, lines, remarks) == self._shown:
            return
        self._shown = steps, lines, remarks
        clear_layout(self.grid)
        for index, (words, effect) in enumerate(lines):
            widgets: list[QWidget] = [Label(f"{index + 1}.", "muted"), ElidedLabel(words), Label(effect, "muted")]
            if steps:
                widgets.append(Link("Change", partial(self.build, _builder(steps[index]), index)))
                widgets[-1].setEnabled(question is not None)
                widgets.append(Link("Remove", partial(self.remove, index)))
            for column, widget in enumerate(widgets):
                self.grid.addWidget(widget, index, column)
        for index, remark in enumerate(filter(None, remarks), len(lines)):
            self.grid.addWidget(ElidedLabel(remark, "muted"), index, 0, 1, 5)

    def _effect(self, step: Step) -> str:
        if not self.session.question:
            return ""
        shaped = self.session.question.shaped
        if isinstance(step, RowStep):
            count = next((count for words, count in shaped.excluded if words == step.words), None)
            return "" if count is None else f"leaves out {counted(count, 'row')}"
        if isinstance(step, ColumnStep):
            return "not a predictor" if step.name in self.session.question.left_out else ""
        return "not in use: another column is predicted" if is_resting(step, shaped.target.name) else ""


def _builder(step: Step) -> Builder:
    if isinstance(step, ColumnStep):
        return GroupDialog if isinstance(step, GroupLevels) else ColumnDialog
    return FilterDialog if isinstance(step, RowStep) else TargetDialog

"""The builder for what is predicted. It sets all the steps on one target at once."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QGridLayout, QRadioButton, QWidget

from core.study.changing.restepping import target_steps, with_target_steps
from core.table.columns import Kind
from core.table.shaping import Step, steps
from core.table.shaping.binding import read_number, read_numbers
from core.table.shaping.targets import MOST_CLASSES, class_names
from gui.controls import combo, line, row
from gui.session import Session
from gui.shaping.dialog import StepDialog
from gui.shaping.levels import GroupEditor

_TITLES: dict[type | None, str] = {
    None: "As it is",
    steps.Above: "Whether it is above",
    steps.ZeroOrNot: "Whether it is zero or not",
    steps.Ranges: "Its range, cut at",
    steps.LogScale: "On the log scale, with answers in its own units",
    steps.OneAgainstRest: "One class against the rest",
    steps.BlankOrNot: "Whether it is filled in or blank",
    steps.MergeClasses: "With classes merged or renamed",
}
_FOR_NUMBERS = (steps.Above, steps.ZeroOrNot, steps.Ranges, steps.LogScale)
_FOR_CLASSES = (steps.OneAgainstRest, steps.MergeClasses)


class TargetDialog(StepDialog):
    def __init__(self, session: Session, parent: QWidget, index: int | None = None) -> None:
        super().__init__(session, parent, "Shape the target", index)
        self.column = combo("Column to predict", self.names(), getattr(self.old, "column", "") or self.target, 24)
        self.above, self.cuts = line("Value", example="a number"), line("Cuts", example="for example 0; 15; 60")
        self.level, self.editor = combo("Class"), GroupEditor()
        self.blank_class = QCheckBox("Treat a blank as a class of its own")
        self.options = {kind: QRadioButton(title) for kind, title in _TITLES.items()}
        self.inputs: dict[type | None, QWidget] = {
            steps.Above: self.above,
            steps.Ranges: self.cuts,
            steps.OneAgainstRest: self.level,
        }
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(1, 1)
        for at, (kind, option) in enumerate(self.options.items()):
            option.setMinimumHeight(self.level.sizeHint().height() + 4)
            grid.addWidget(option, at, 0, 1, 1 if kind in self.inputs else 2)
            if kind in self.inputs:
                grid.addWidget(self.inputs[kind], at, 1)
            option.toggled.connect(self._show_option)
        self.body.addLayout(row("Predict", self.column, None))
        self.body.addLayout(grid)
        self.body.addWidget(self.editor, 1)
        self.body.addWidget(self.blank_class)
        self.body.addStretch()

        self._show_column()
        self.column.currentIndexChanged.connect(self._show_column)
        self.above.textEdited.connect(self.options[steps.Above].click)
        self.cuts.textEdited.connect(self.options[steps.Ranges].click)
        self.level.activated.connect(self.options[steps.OneAgainstRest].click)
        self.watch(self.above.textChanged, self.cuts.textChanged, self.level.currentIndexChanged)
        self.watch(self.editor.changed, self.blank_class.toggled)
        self.applying.connect(self.editor.finish)

    def _show_column(self, *_: object) -> None:
        self.target = self.column.currentText()
        column = self.table[self.target]
        self.classes = class_names(column)
        for kind, option in self.options.items():
            suits = column.kind is Kind.NUMBER if kind in _FOR_NUMBERS else kind not in _FOR_CLASSES or self.classes
            for widget in (option, self.inputs.get(kind, option)):
                widget.setVisible(bool(suits) and (kind is not None or column.kind is not Kind.DATE))
        present = target_steps(self.steps, self.target)
        main = next((step for step in present if not isinstance(step, steps.BlankAsClass)), None)
        self.level.clear()
        self.level.addItems(self.classes[: 10 * MOST_CLASSES])
        self.level.setCurrentText(getattr(main, "level", ""))
        self.above.setText(column.spec.text(main.value) if isinstance(main, steps.Above) else "")
        self.cuts.setText("; ".join(map(column.spec.text, getattr(main, "cuts", ()))))
        merges = [step for step in present if isinstance(step, steps.MergeClasses)]
        self.editor.offer(self.classes, tuple(group for step in merges for group in step.groups))
        self.blank_class.setChecked(any(isinstance(step, steps.BlankAsClass) for step in present))
        self.options[type(main) if main else steps.BlankOrNot if column.kind is Kind.DATE else None].setChecked(True)
        self._show_option()

    @property
    def chosen(self) -> type | None:
        return next((kind for kind, option in self.options.items() if option.isChecked()), None)

    def _show_option(self, *_: object) -> None:
        chosen = self.chosen
        self.editor.setVisible(chosen is steps.MergeClasses)
        has_classes = bool(self.classes) if chosen is None else chosen not in (steps.LogScale, steps.BlankOrNot)
        self.blank_class.setEnabled(has_classes)
        self.edited()

    def proposal(self) -> tuple[Sequence[Step], None]:
        name, chosen = self.target, self.chosen
        made: list[steps.TargetStep] = []
        if chosen is steps.Above:
            made = [steps.Above(name, read_number(self.above.text()))]
        elif chosen is steps.Ranges:
            made = [steps.Ranges(name, read_numbers(self.cuts.text()))]
        elif chosen is steps.OneAgainstRest:
            made = [steps.OneAgainstRest(name, self.level.currentText())]
        elif chosen is steps.MergeClasses:
            made = [steps.MergeClasses(name, self.editor.groups())]
        elif chosen:
            made = [chosen(name)]
        if self.blank_class.isEnabled() and self.blank_class.isChecked():
            made.append(steps.BlankAsClass(name))
        return with_target_steps(self.steps, name, made), None

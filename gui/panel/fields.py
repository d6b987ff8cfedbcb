"""A control for each form of setting. It shows what is in force, and sends what the user asks for."""

import math
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from core.errors import UserError
from core.settings import DECLARATIONS, DEFAULTS, Settings, offered_choices
from core.study.changing.typed_settings import number_text, parse_setting, stepped
from core.table.columns import Kind
from gui.controls import NoWheel
from gui.session import Session
from gui.widgets import describe

Options = Sequence[tuple[Any, str]]  # Each value with its label.
AUTO, GUESS = " (auto)", " (guess)"


class Field:
    """What the controls share. Each is also a Qt widget."""

    def bind(self, session: Session, name: str) -> None:
        self.session, self.name, self.declared = session, name, DECLARATIONS[name]
        assert isinstance(self, QWidget)
        describe(self, self.declared.label, self.declared.help)

    @property
    def asked(self) -> Any:
        """The user's own value, if it is the one in force. None means automatic, or not set."""
        assert self.session.settings
        in_force = getattr(self.session.settings, self.name)
        choices = self.session.choices
        return in_force if not choices or getattr(choices.settings, self.name) == in_force else None

    def applies(self, settings: Settings) -> bool:
        return self.declared.scope.holds(settings)

    def refresh(self, settings: Settings) -> None:
        raise NotImplementedError

    def send(self, value: Any) -> None:
        self.session.change_settings(self.declared.label.lower(), **{self.name: value})


class Choice(NoWheel, QComboBox, Field):
    def __init__(self) -> None:
        super().__init__()
        self._options: Options = ()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(lambda index: self.send(self._options[index][0]))

    def options(self, settings: Settings) -> Options:
        offered = offered_choices(self.name, settings)
        if getattr(DEFAULTS, self.name) is not None:
            return list(offered.items())
        return self.with_automatic(list(offered.items()), offered.get(getattr(settings, self.name)))

    def with_automatic(self, options: Options, in_force: str | None, mark: str = AUTO) -> Options:
        label = in_force + mark if in_force and self.asked is None else self.declared.unset
        return [(None, label), *options]

    def chosen(self, settings: Settings) -> Any:
        return self.asked

    def refresh(self, settings: Settings) -> None:
        options = self.options(settings)
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([label for _, label in options])
        values, chosen = [value for value, _ in options], self.chosen(settings)
        self.setCurrentIndex(values.index(chosen) if chosen in values else 0)

    def showPopup(self) -> None:
        longest = max((label for _, label in self._options), key=len, default="")
        self.view().setMinimumWidth(min(self.fontMetrics().horizontalAdvance(longest) + 40, 480))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = QStyleOptionComboBox()
        self.initStyleOption(look)
        metrics, text, field = self.fontMetrics(), self.currentText(), QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(QStyle.ComplexControl.CC_ComboBox, look, field, self).width()
        if metrics.horizontalAdvance(text) > room:
            # That the target is a guess matters more than its last letters.
            mark = GUESS if text.endswith(GUESS) else ""
            text, room = text.removesuffix(GUESS).removesuffix(AUTO), room - metrics.horizontalAdvance(mark)
            look.currentText = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room) + mark
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, look, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, look, painter, self)


class TaskChoice(Choice):
    def applies(self, settings: Settings) -> bool:
        question = self.session.question
        return question is None or question.shaped.target.kind is Kind.NUMBER


class ColumnChoice(Choice):
    KINDS = {"weight_column": Kind.NUMBER, "test_latest": Kind.DATE}  # noqa: RUF012

    def options(self, settings: Settings) -> Options:
        studied, in_force = self.session.question or self.session.reading, getattr(settings, self.name)
        kind = self.KINDS.get(self.name)
        names = [column.name for column in studied.table.columns if kind in (None, column.kind)] if studied else []
        if in_force and in_force not in names:
            names.append(in_force)
        mark = GUESS if self.name == "target" else AUTO
        return self.with_automatic([(name, name) for name in names], in_force, mark)


class ClassChoice(Choice):
    def options(self, settings: Settings) -> Options:
        target = self.session.target
        if not target or target.is_regression:
            return self.with_automatic([], None)
        return self.with_automatic([(name, name) for name in target.classes], target.classes[target.focus])


class Segments(QWidget, Field):
    """A choice of a few, all in view."""

    def bind(self, session: Session, name: str) -> None:
        super().bind(session, name)
        self.buttons = {value: QPushButton(label) for value, label in self.declared.choices.items()}
        group, layout = QButtonGroup(self), QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        for value, button in self.buttons.items():
            describe(button, button.text(), self.declared.help)
            button.clicked.connect(lambda _=False, value=value: self.send(value))
            button.setCheckable(True)
            group.addButton(button)
            layout.addWidget(button)

    def refresh(self, settings: Settings) -> None:
        offered = offered_choices(self.name, settings)
        for value, button in self.buttons.items():
            button.setEnabled(value in offered)
        self.buttons[getattr(settings, self.name)].setChecked(True)


class Switch(QCheckBox, Field):
    def bind(self, session: Session, name: str) -> None:
        super().bind(session, name)
        self.setText(self.declared.label)
        self.clicked.connect(self.send)

    def refresh(self, settings: Settings) -> None:
        self.setChecked(getattr(settings, self.name))


class Number(NoWheel, QAbstractSpinBox, Field):
    """Empty means automatic, and then shows what was chosen in grey."""

    def bind(self, session: Session, name: str) -> None:
        super().bind(session, name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if self.declared.form != "whole":
            self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self._is_typed = False  # Text that is being typed is not overwritten by a tree that arrives meanwhile.
        self.lineEdit().textEdited.connect(self._note_typing)
        self.editingFinished.connect(self._send_typed)

    def in_force(self, settings: Settings) -> float | None:
        return getattr(settings, self.name)

    def refresh(self, settings: Settings) -> None:
        line, asked, in_force = self.lineEdit(), self.asked, self.in_force(settings)
        text = number_text(asked) if isinstance(asked, int | float) else ""
        if not self._is_typed and text != line.text():
            line.setText(text)
            line.setCursorPosition(0)
        is_automatic = in_force is not None and math.isfinite(in_force) and not text
        line.setPlaceholderText(number_text(in_force, 3) + AUTO if is_automatic else self.declared.unset)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        flags = QAbstractSpinBox.StepEnabledFlag
        return flags.StepUpEnabled | flags.StepDownEnabled if self.declared.form == "whole" else flags.StepNone

    def stepBy(self, steps: int) -> None:
        self._send_typed()
        if settings := self.session.settings:
            self.send(stepped(self.name, settings, self.session.model, steps))

    def _note_typing(self) -> None:
        self._is_typed = True

    def _send_typed(self) -> None:
        if self._is_typed and (settings := self.session.settings):
            self._is_typed = False
            try:
                self.send(parse_setting(self.name, self.text()))
            except UserError as error:
                self.session.report(error)
            self.refresh(self.session.settings or settings)


class Price(Number):
    def in_force(self, settings: Settings) -> float | None:
        result = self.session.result
        return result.alpha if result and not self.session.is_stale else None


class PriceRule(Choice):
    """How the price per leaf is chosen."""

    def bind(self, session: Session, name: str) -> None:
        super().bind(session, name)
        self.setAccessibleName("Choose size by")

    def options(self, settings: Settings) -> Options:
        return [*self.declared.choices.items(), (None, "By hand")]

    def chosen(self, settings: Settings) -> Any:
        return settings.alpha if isinstance(settings.alpha, str) else None

    def send(self, value: Any) -> None:
        result, choices = self.session.result, self.session.choices
        if value or not (result and choices):
            super().send(value or 0.0)
        else:
            self.session.change(choices.at_price(result.alpha or 0.0, result.model.settings.leaf_answer), "tree size")

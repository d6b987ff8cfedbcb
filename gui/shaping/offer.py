"""Under the choice of target: how it is shaped, and what a skewed target calls for."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gui.session import Session
from gui.widgets import Label, Link, clear_layout

if TYPE_CHECKING:  # The window does not wait for numba and pandas.
    from core.table.shaping.steps import TargetStep


class TargetOffer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.lines = QVBoxLayout(self)
        self.lines.setContentsMargins(0, 0, 0, 0)
        self.lines.setSpacing(2)
        self._shown: tuple[object, ...] = (None, None, None)
        session.question_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        question = self.session.question
        self.setHidden(question is None)
        if question is None:
            self._shown = None, None, None
            return
        basis = question.shaped, question.partition, question.target.is_regression
        if all(new is old for new, old in zip(basis, self._shown, strict=True)):
            return
        self._shown = basis
        from core.study.changing.offers import target_offer
        from core.table.shaping.steps import LogScale

        clear_layout(self.lines)
        if shaping := question.shaped.target_words:
            self.lines.addWidget(Label(". ".join(shaping), "muted", wrap=True))
        if offer := target_offer(question):
            self.lines.addWidget(Label(offer.reason, "muted", wrap=True))
            for step in offer.steps:
                title = "Use the log scale" if isinstance(step, LogScale) else "Predict zero or not"
                self.lines.addWidget(Link(title, partial(self._take, step), step.words))
        self.lines.addWidget(Link("Shape the target…", self._shape, "Above a value, ranges, merged classes and more."))

    def _take(self, step: TargetStep) -> None:
        from core.study.changing.restepping import with_target_steps
        from gui.shaping.dialog import change_steps

        assert self.session.choices
        change_steps(self.session, with_target_steps(self.session.choices.steps, step.column, [step]), "step")

    def _shape(self) -> None:
        from gui.shaping.target_dialog import TargetDialog

        TargetDialog(self.session, self.window()).open()

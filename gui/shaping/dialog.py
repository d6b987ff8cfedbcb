"""What the builders share: a step is tried on the worker thread as it is typed, and applied only if it works."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from core.errors import UserError
from core.study.changing.restepping import effect_words, with_steps
from core.table.columns import Kind
from core.table.shaping import Step
from core.table.shaping.shaper import StepError
from gui.controls import row
from gui.session import Session
from gui.widgets import Button, Label, set_role

TYPING_PAUSE_MILLISECONDS = 200


def change_steps(
    session: Session, steps: Sequence[Step], label: str, target: str = "", keep_edits: bool = True
) -> None:
    """Make an undoable change of the steps, and of the target if one is named."""
    if before := session.choices:
        present = current_target(session) or ""
        after = before if target in ("", present) else before.with_settings(target=target)
        after = with_steps(after if keep_edits else replace(after, edits=()), steps, target or present)
        session.change(after, label)


class StepDialog(QDialog):
    """Adds a step, or changes the one at `index`. A subclass fills `body` and gives the step that it describes."""

    applying = Signal()

    def __init__(self, session: Session, parent: QWidget, title: str, index: int | None = None) -> None:
        super().__init__(parent)
        assert session.reading and session.choices
        self.session, self.index, self.steps = session, index, session.choices.steps
        self.raw = session.reading.table
        self.table = session.question.shaped.table if session.question else self.raw
        self.target = current_target(session) or self.raw.names[-1]
        self.old = None if index is None else self.steps[index]
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(560)

        self.body = QVBoxLayout()
        self.effect = Label(role="muted", wrap=True)
        self.effect.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.effect.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.apply_button = Button("Apply", self.accept, role="primary")
        self.apply_button.setDefault(True)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addLayout(self.body, 1)
        layout.addWidget(self.effect)
        layout.addLayout(row(None, Button("Cancel", self.reject), self.apply_button))

        self._is_closed = False
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._try)
        self._pause.start(0)
        self._pause.setInterval(TYPING_PAUSE_MILLISECONDS)
        session.choices_changed.connect(self.reject)

    def step(self) -> Step:
        """Raises UserError while the form is incomplete."""
        raise NotImplementedError

    def proposal(self) -> tuple[Sequence[Step], Step | None]:
        """All the steps as they would be, and the one to describe."""
        step, at = self.step(), len(self.steps) if self.index is None else self.index
        return (*self.steps[:at], step, *self.steps[at + 1 :]), step

    def watch(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.edited)

    def edited(self, *_: object) -> None:
        self._pause.start()

    def names(self, *kinds: Kind) -> list[str]:
        own = getattr(self.old, "name", None)
        return [column.name for column in self.table.columns if column.kind in (kinds or Kind) and column.name != own]

    def accept(self) -> None:
        self.apply_button.setFocus()  # Ends any editing of a cell.
        self.applying.emit()
        self._pause.stop()
        self._try(apply=True)

    def done(self, result: int) -> None:
        self._is_closed = True
        self._pause.stop()
        super().done(result)

    def _try(self, apply: bool = False) -> None:
        try:
            steps, step = self.proposal()
        except UserError as error:
            self._say(str(error), "warning" if apply else "muted")
            return
        target = self.target

        def worked(words: str) -> None:
            self._say(words, "muted")
            if apply and not self._is_closed:
                self.session.choices_changed.disconnect(self.reject)
                self.done(QDialog.DialogCode.Accepted)
                change_steps(self.session, steps, "step", target if step is None else "")

        work = partial(effect_words, self.raw, steps, target, step)
        self.session.ask(work, worked, "step", refused=self._refused)

    def _refused(self, error: UserError) -> None:
        self._say(
            error.cause if isinstance(error, StepError) and error.step not in self.steps else str(error), "warning"
        )

    def _say(self, words: str, role: str) -> None:
        if not self._is_closed:
            self.effect.setText(words)
            set_role(self.effect, role)
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))


def current_target(session: Session) -> str | None:
    chosen = session.choices.settings.target if session.choices else None
    return chosen or (session.question.shaped.target.name if session.question else None)

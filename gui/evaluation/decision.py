"""With two classes: the class of interest, and the cut-off or the costs that decide when to predict it."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QSlider

from core.evaluation.decision import cutoff_in_use
from core.settings import DEFAULTS, Settings
from gui.controls import NoWheel
from gui.panel.fields import ClassChoice, Number
from gui.session import Session
from gui.widgets import Label, LazyPane, Link, describe, stack

_UNSET = {name: getattr(DEFAULTS, name) for name in ("cutoff", "miss_cost", "false_alarm_cost")}


class _Cutoff(Number):
    """Costs only serve to set the cut-off, so whichever is given last replaces the other."""

    def in_force(self, settings: Settings) -> float | None:
        return cutoff_in_use(self.session.target) if self.session.target else None

    def send(self, value: Any, merge: bool = False) -> None:
        self.session.change_settings("cut-off", merge, **_UNSET | {"cutoff": value})


class _Cost(Number):
    def send(self, value: Any) -> None:
        self.session.change_settings("costs", False, **{"cutoff": None, self.name: value})


class _Slider(NoWheel, QSlider):
    pass


class DecisionControls(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        focus, cutoff, miss_cost, false_alarm_cost = ClassChoice(), _Cutoff(), _Cost(), _Cost()
        self.fields: dict[str, ClassChoice | Number] = {"focus": focus, "cutoff": cutoff}
        self.fields |= {"miss_cost": miss_cost, "false_alarm_cost": false_alarm_cost}
        for (name, field), letters in zip(self.fields.items(), (13, 14, 8, 8), strict=True):
            field.bind(session, name)
            width = letters * self.fontMetrics().horizontalAdvance("0")
            field.setMinimumWidth(width)
            field.setMaximumWidth(2 * width if field is focus else width)
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100)
        describe(self.slider, "Cut-off in percent", cutoff.accessibleDescription())
        self.slider.valueChanged.connect(lambda percent: cutoff.send(percent / 100, merge=True))
        self.reset = Link("Reset", lambda: cutoff.send(None), "Predict the likelier class.")
        layout = stack(self, spacing=4)
        for parts in (
            (Label("Predict"), focus, Label("from"), cutoff, self.slider),
            (Label("A miss costs"), miss_cost, Label("a false alarm"), false_alarm_cost, self.reset),
        ):
            line = QHBoxLayout()
            line.setSpacing(6)
            for part in parts:
                line.addWidget(part, part in (focus, self.slider))
            line.addStretch()
            layout.addLayout(line)
        self.watch(session.choices_changed, session.question_changed)

    def refresh(self) -> None:
        settings, target = self.session.settings, self.session.target
        if not (settings and target and len(target.classes) == 2):
            return
        for field in self.fields.values():
            field.refresh(settings)
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(100 * cutoff_in_use(target)))
        self.reset.setVisible(any(getattr(settings, name) != unset for name, unset in _UNSET.items()))

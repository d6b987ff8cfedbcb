"""With two classes: the class of interest, and the cut-off or the costs that decide when to predict it."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QHBoxLayout, QSlider, QVBoxLayout, QWidget

from core.evaluation.decision import cutoff_in_use
from core.settings import DECLARATIONS, DEFAULTS
from gui.session import Session
from gui.widgets import Label, Link, describe

_UNSET = {name: getattr(DEFAULTS, name) for name in ("cutoff", "miss_cost", "false_alarm_cost")}


class _Number(QDoubleSpinBox):
    def __init__(self, least: float, most: float, suffix: str = "") -> None:
        super().__init__(minimum=least, maximum=most, decimals=2, suffix=suffix, keyboardTracking=False)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setFixedWidth(64)

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 12).replace(self.locale().groupSeparator(), "")


class DecisionControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.focus, self.slider = QComboBox(), QSlider(Qt.Orientation.Horizontal, maximum=100)
        self.focus.setMaximumWidth(130)
        self.cutoff, self.miss_cost, self.false_alarm_cost = (
            _Number(0, 100, "%"),
            _Number(0.01, 1e9),
            _Number(0.01, 1e9),
        )
        self.reset = Link("Reset", lambda: session.change_settings("cut-off", **_UNSET), "Predict the likelier class.")
        controls = {name: getattr(self, name) for name in ("focus", *_UNSET)}
        for name, control in (*controls.items(), ("cutoff", self.slider)):
            describe(control, DECLARATIONS[name].label, DECLARATIONS[name].help)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for parts in (
            (Label("Predict"), self.focus, Label("from"), self.cutoff, self.slider),
            (Label("A miss costs"), self.miss_cost, Label("a false alarm"), self.false_alarm_cost, self.reset),
        ):
            line = QHBoxLayout()
            line.setSpacing(6)
            for part in parts:
                line.addWidget(part, part is self.slider)
            line.addStretch()
            layout.addLayout(line)
        self.focus.activated.connect(self._choose_focus)
        self.slider.valueChanged.connect(self._move_cutoff)
        self.cutoff.valueChanged.connect(self._move_cutoff)
        self.miss_cost.valueChanged.connect(self._set_costs)
        self.false_alarm_cost.valueChanged.connect(self._set_costs)

    def refresh(self) -> None:
        model = self.session.model
        self.setVisible(bool(self.session.result and model and len(model.target.classes) == 2))
        if not model or self.isHidden() or self.session.is_stale or self.slider.isSliderDown():
            return
        settings, percent = model.settings, 100 * cutoff_in_use(model.target)
        self.focus.clear()
        self.focus.addItems(model.target.classes)
        self.focus.setCurrentIndex(model.target.focus)
        _show(self.slider, round(percent))
        _show(self.cutoff, percent)
        _show(self.miss_cost, settings.miss_cost)
        _show(self.false_alarm_cost, settings.false_alarm_cost)
        self.reset.setVisible(any(getattr(settings, name) != unset for name, unset in _UNSET.items()))

    def _choose_focus(self) -> None:
        self.session.change_settings("class of interest", focus=self.focus.currentText())

    def _move_cutoff(self, percent: float) -> None:
        _show(self.cutoff, percent)
        self.session.change_settings("cut-off", True, **_UNSET | {"cutoff": percent / 100})

    def _set_costs(self) -> None:
        costs = {"miss_cost": self.miss_cost.value(), "false_alarm_cost": self.false_alarm_cost.value()}
        self.session.change_settings("costs", False, **_UNSET | costs)


def _show(control: QSlider | QDoubleSpinBox, value: float) -> None:
    with QSignalBlocker(control):
        control.setValue(value)  # type: ignore[arg-type]

"""Class weights: none, balanced, or typed for each class."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QFormLayout, QVBoxLayout, QWidget

from core.settings import Settings
from gui.controls import ok_or_cancel, scrolling
from gui.panel.fields import Choice, Options
from gui.widgets import Label

TYPED = "typed"
BALANCED = ("balanced",)
LONGEST_NAME = 40


class ClassWeights(Choice):
    def options(self, settings: Settings) -> Options:
        typed = ", ".join(settings.class_weight) if self.chosen(settings) == TYPED else "Type them…"
        return [((), "Equal"), (BALANCED, "Balanced"), (TYPED, typed)]

    def chosen(self, settings: Settings) -> Any:
        return settings.class_weight if settings.class_weight in ((), BALANCED) else TYPED

    def send(self, value: Any) -> None:
        if value != TYPED:
            super().send(value)
        elif target := self.session.target:
            dialog = WeightsDialog(self, target.classes, target.class_weights)
            if dialog.exec():
                super().send(dialog.weights())
            dialog.deleteLater()
        if settings := self.session.settings:
            self.refresh(settings)


class WeightsDialog(QDialog):
    def __init__(self, parent: QWidget, classes: Sequence[str], weights: Sequence[float]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Class weights")
        self.boxes: dict[str, QDoubleSpinBox] = {}
        rows = QWidget()
        form = QFormLayout(rows)
        for name, weight in zip(classes, weights, strict=True):
            self.boxes[name] = box = QDoubleSpinBox(decimals=3, minimum=0.001, maximum=1e6, value=weight)
            box.setAccessibleName(f"Weight of {name}")
            form.addRow(Label(name[:LONGEST_NAME]), box)
        layout = QVBoxLayout(self)
        layout.addWidget(Label("A row of a class with weight 2 counts as two rows.", "muted"))
        layout.addWidget(scrolling(rows))
        layout.addWidget(ok_or_cancel(self))

    def weights(self) -> tuple[str, ...]:
        return tuple(f"{name}={box.value():.10g}" for name, box in self.boxes.items() if box.value() != 1)

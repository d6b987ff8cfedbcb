"""Stepping through every size of the tree, for the chart and the slider alike."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSlider

from core.study.choices import Choices
from core.study.fitting.validating import SizeCurve
from core.study.judging.candidates import curve_key
from gui.controls import NoWheel
from gui.session import Session
from gui.widgets import describe

_Action = QSlider.SliderAction
_STEPS = {
    _Action.SliderSingleStepAdd.value: 1,
    _Action.SliderSingleStepSub.value: -1,
    _Action.SliderPageStepAdd.value: 1,
    _Action.SliderPageStepSub.value: -1,
}


class Sizes(QObject):
    curve_changed = Signal()
    moved = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.curve: SizeCurve | None = None
        self.is_current = self.is_edited = False
        self.leaves: int | None = None  # Of the tree on show, or of the one that a drag is asking for.
        self._curve_is_for: Choices | None = None
        self._waiting: int | None = None
        self._continues = False
        session.opened.connect(self._forget)
        session.choices_changed.connect(self._check_curve)
        session.result_changed.connect(self._on_result)

    @property
    def index(self) -> int:
        """By the price per leaf where that was set here, since hand edits change the number of leaves."""
        settings, alphas = self._session.settings, self.curve.alphas.tolist() if self.curve else []
        if self._waiting is not None:
            return self._waiting
        return alphas.index(settings.alpha) if settings and settings.alpha in alphas else self.nearest(self.leaves or 1)

    def nearest(self, leaves: float) -> int:
        return int(np.abs(np.log(self.curve.leaves / leaves)).argmin()) if self.curve else 0

    def go_to(self, index: int) -> None:
        """Ask for a size. While one is on its way only the latest wish waits, so a drag shows tree after tree."""
        if self.curve and self.is_current and 0 <= index < len(self.curve.leaves):
            self._waiting = index
            self._show(int(self.curve.leaves[index]))
            if not self._session.is_stale:
                self._send()

    def begin_drag(self) -> None:
        """What follows is one step to undo."""
        self._continues = False

    def _send(self) -> None:
        index, self._waiting = self._waiting, None
        if index is not None and self.curve and self.is_current and (choices := self._session.choices):
            merge, self._continues = self._continues, True
            self._session.change(self.curve.choices_at(choices, index), "tree size", merge)

    def _show(self, leaves: int | None) -> None:
        if leaves != self.leaves:
            self.leaves = leaves
            self.moved.emit()

    def _key(self) -> Choices | None:
        choices, settings = self._session.choices, self._session.settings
        return curve_key(choices, settings) if choices and settings else None

    def _forget(self) -> None:
        self._waiting = None
        self._set_curve(None, None)

    def _set_curve(self, key: Choices | None, curve: SizeCurve | None) -> None:
        self._curve_is_for, self.curve, self.is_current = key, curve, curve is not None
        self.curve_changed.emit()

    def _check_curve(self) -> None:
        choices = self._session.choices
        state = self.curve is not None and self._key() == self._curve_is_for, bool(choices and choices.edits)
        if state != (self.is_current, self.is_edited):
            self.is_current, self.is_edited = state
            self.curve_changed.emit()

    def _on_result(self) -> None:
        session = self._session
        self._check_curve()
        self._send()
        if not session.is_stale:
            self._show(session.model.tree.leaf_count if session.model else None)
            if session.study and not self.is_current and (key := self._key()):
                work = partial(session.study.size_curve, key)
                session.ask(work, partial(self._set_curve, key), "size curve", background=True)


class SizeSlider(NoWheel, QSlider):
    """Its positions follow the chart's scale, on which small trees have room. Keys step one size at a time."""

    STEPS = 1000

    def __init__(self, sizes: Sizes) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._sizes = sizes
        self.setRange(0, self.STEPS)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        describe(self, "Tree size", "Step through every size of the tree, from one leaf to all that were grown.")
        self.sliderPressed.connect(sizes.begin_drag)
        self.sliderReleased.connect(self._follow)
        self.actionTriggered.connect(self._on_action)
        sizes.curve_changed.connect(self._follow)
        sizes.moved.connect(self._follow)
        self._follow()

    def _most_leaves(self) -> int:
        return int(self._sizes.curve.leaves[-1]) if self._sizes.curve else 1

    def _on_action(self, action: int) -> None:
        sizes, wanted = self._sizes, self.sliderPosition()
        if action in _STEPS:
            sizes.go_to(sizes.index + _STEPS[action])
        else:
            sizes.go_to(sizes.nearest(self._most_leaves() ** (wanted / self.STEPS)))
        if not self.isSliderDown():
            self.setSliderPosition(self._position())

    def _position(self) -> int:
        most = self._most_leaves()
        return round(self.STEPS * math.log(self._sizes.leaves or 1, most)) if most > 1 else 0

    def _follow(self) -> None:
        self.setEnabled(self._sizes.is_current and self._most_leaves() > 1)
        if not self.isSliderDown():
            self.setValue(self._position())

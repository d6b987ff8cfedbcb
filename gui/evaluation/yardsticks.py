"""What the tree on show is measured against: a pinned tree, and a random forest."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout

from core.drawing.charts.evaluation_charts import forest_chart
from core.study.judging.forest import ForestReport, ForestTrial, forest_key
from core.study.judging.pinning import Pin, against_pin, pin
from gui.controls import row
from gui.evaluation.chart_view import ChartView
from gui.session import Session
from gui.widgets import Button, Label, LazyPane, Link

_FOREST = "forest"


class Yardsticks(LazyPane):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.current: Pin | None = None
        self.pinned: Pin | None = None
        self.forest: ForestReport | None = None
        self._trial: ForestTrial | None = None
        self.pin_button = Button("Pin this tree", self._pin, "Keep its score, to compare it with the next tree.")
        help = "Many trees together usually score higher, but cannot be read. See how much one tree gives up."
        self.forest_button = Button("Try a forest", self._grow_forest, help)
        self.back = Link("Back to pinned", self._go_back)
        self.pin_words, self.forest_words, self.chart = Label(wrap=True), Label(wrap=True), ChartView(turn=1)
        self.chart.setMinimumHeight(200)
        self.chart.setMaximumWidth(560)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row(self.pin_button, self.forest_button, self.back, None))
        layout.addWidget(self.pin_words)
        layout.addWidget(self.forest_words)
        session.opened.connect(self._forget)
        session.runner.busy_changed.connect(self._show_forest_button)
        self.watch(session.scores_changed, session.theme_changed)

    def refresh(self) -> None:
        session = self.session
        result, validated = session.result, session.cross_validation
        if self._trial and not (result and forest_key(result.question) == forest_key(self._trial.question)):
            self.forest = self._trial = None
            session.runner.drop(lambda job: job.key == _FOREST)
        self._show(None)
        if result and session.is_scored:
            session.ask(lambda _: pin(result, validated), self._show, "pin")

    def _forget(self) -> None:
        self.current = self.pinned = self.forest = self._trial = None

    def _show(self, current: Pin | None) -> None:
        self.current = current
        self.pin_button.setEnabled(current is not None)
        self.back.setVisible(self.pinned is not None and self.pinned.choices != self.session.choices)
        for label, source in ((self.pin_words, self.pinned), (self.forest_words, self.forest)):
            label.setVisible(source is not None)
            label.setEnabled(current is not None)
        if current:
            self.pin_words.setText(against_pin(self.pinned, current) if self.pinned else "")
            self.forest_words.setText(self.forest.words(current) if self.forest else "")
        self.chart.show_chart(forest_chart(self.forest) if self.forest else None, self.session.palette)
        self._show_forest_button()
        self.changed.emit()

    def _show_forest_button(self) -> None:
        is_growing = any(job.key == _FOREST for job in self.session.runner.jobs)
        self.forest_button.setEnabled(self.forest is None and not is_growing)

    def _pin(self) -> None:
        self.pinned = self.current
        self._show(self.current)

    def _go_back(self) -> None:
        if self.pinned:
            self.session.change(self.pinned.choices, "pinned tree")

    def _grow_forest(self) -> None:
        if self.session.result:
            self._trial = self._trial or ForestTrial(self.session.result.question)
            self.session.ask(self._trial.run, self._show_forest, _FOREST, background=True, steady=True)

    def _show_forest(self, report: ForestReport) -> None:
        self.forest = report
        self._show(self.current)

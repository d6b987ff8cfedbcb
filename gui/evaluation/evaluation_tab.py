"""How good the tree is: the verdict, the scores, the confusion matrix and the charts."""

from itertools import zip_longest
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from core.drawing.charts.evaluation_charts import evaluation_charts
from core.evaluation.metrics import MEANINGS, rows_in_cell
from core.evaluation.summary import CROSS_VALIDATED, TEST, Evaluation, Sample
from core.study.evaluation import evaluate
from core.tree.wording import counted
from gui.evaluation.chart_view import ChartView
from gui.evaluation.decision import DecisionControls
from gui.evaluation.figure_table import FigureTable, scrolling_page
from gui.session import Session
from gui.widgets import Label, LazyPane, describe

_TOP = Qt.AlignmentFlag.AlignTop
_ROOM_FOR_TABLES = 0.72  # Of the width; a larger confusion matrix goes under the scores.
_PATIENCE_MILLISECONDS = 400


class _SampleChoice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the tab.


class EvaluationTab(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.evaluation: Evaluation | None = None
        self.notice = Label(role="muted", wrap=True)
        self.headline, self.details = Label(role="heading", wrap=True), Label(wrap=True)
        self.decision = DecisionControls(session)
        self.scores, self.confusion = FigureTable("Scores"), FigureTable("Confusion matrix", is_clickable=True)
        self.sample_choice, self.confusion_key = _SampleChoice(), Label(role="muted")
        describe(self.sample_choice, "Rows shown", "The rows behind the confusion matrix and the charts.")
        self.charts = [ChartView(turn) for turn in range(4)]
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._stop_waiting)
        self._lay_out()
        self._show(None)
        session.opened.connect(lambda: self._show(None))
        self.sample_choice.activated.connect(self._show_sample)
        self.confusion.picked.connect(self._show_rows)
        self.watch(session.scores_changed, session.theme_changed)

    def _lay_out(self) -> None:
        self.body, layout = scrolling_page(self, self.notice)
        self.grid, self.detail = QGridLayout(), QWidget()
        words, detail, charts = QVBoxLayout(), QVBoxLayout(self.detail), QHBoxLayout()
        for label in (self.headline, self.details):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        for column, parts in (
            (words, (self.headline, self.details, self.decision)),
            (detail, (self.sample_choice, self.confusion_key, self.confusion)),
        ):
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(5)
            for part in parts:
                column.addWidget(part)
            column.addStretch()
        detail.setAlignment(self.sample_choice, Qt.AlignmentFlag.AlignLeft)
        self.grid.setHorizontalSpacing(18)
        self.grid.addLayout(words, 0, 0)
        self.grid.addWidget(self.scores, 0, 1, _TOP)
        self.grid.setColumnStretch(0, 1)
        for chart in self.charts:
            chart.setMinimumHeight(200)
            charts.addWidget(chart, 1)
        layout.addLayout(self.grid)
        layout.addLayout(charts, 1)

    def refresh(self) -> None:
        session, result = self.session, self.session.result
        self.decision.setVisible(result is not None and len(result.model.target.classes) == 2)
        self._patience.stop()
        if result is None:
            self._show(session.saved_evaluation, "Open a table to see how good its tree is.")
        elif session.is_scored:
            self._evaluate()
        else:
            self._patience.start()

    def _evaluate(self) -> None:
        if result := self.session.result:
            validated = self.session.cross_validation
            self.session.ask(lambda _: evaluate(result, validated), self._show, "evaluation")

    def _stop_waiting(self) -> None:
        """Cross-validation is slow, or was cancelled: show what can be shown without it."""
        self._set_current(False)
        self.notice.setText("Checking the tree…")
        if self.session.result and (self.session.result.test or not self.session.runner.jobs):
            self._evaluate()

    def _set_current(self, is_current: bool) -> None:
        """Grey out figures that belong to an earlier tree."""
        for part in (self.headline, self.details, self.scores, self.detail):
            part.setEnabled(is_current)

    def _show(self, evaluation: Evaluation | None, notice: str = "") -> None:
        self.evaluation = evaluation
        self.notice.setText(notice)
        self.notice.setVisible(evaluation is None)
        self.body.setVisible(evaluation is not None)
        if evaluation is None:
            return
        self._set_current(True)
        self.headline.setText(" ".join(evaluation.verdict[:1]))
        self.details.setText(" ".join(evaluation.verdict[1:]))
        meanings = dict(enumerate(MEANINGS[name] for name in evaluation.metrics))
        self.scores.show_lines(
            evaluation.score_table(), lambda line, column: {"tip": meanings.get(line, ""), "bold": column == 0}
        )
        chosen = self.sample_choice.currentText() if self.sample_choice.currentIndex() > 0 else ""
        self.sample_choice.clear()
        self.sample_choice.addItems([f"{sample.label} rows" for sample in evaluation.samples])
        self.sample_choice.setCurrentText(chosen)
        self._show_sample()
        is_narrow = (
            self.scores.sizeHint().width() + self.confusion.sizeHint().width() <= _ROOM_FOR_TABLES * self.width()
        )
        self.grid.addWidget(self.detail, *((0, 2, 1, 1) if is_narrow else (1, 0, 1, 2)))

    def _sample(self) -> Sample:
        assert self.evaluation
        return self.evaluation.samples[self.sample_choice.currentIndex()]

    def _show_sample(self) -> None:
        assert self.evaluation
        sample, palette = self._sample(), self.session.palette
        for view, chart in zip_longest(self.charts, evaluation_charts(self.evaluation, sample)):
            view.show_chart(chart, palette)

        def look(actual: int, predicted: int) -> dict[str, Any]:
            share = sample.confusion[actual][predicted] / (sum(sample.confusion[actual]) or 1)
            colour = palette.accent if actual == predicted else palette.warning
            words = f"{share:.0%} of the rows of this actual class. Click to see them."
            return {"tint": palette.tint(colour, round(0.06 + 0.3 * share, 2)) if share else "", "tip": words}

        self.confusion_key.setText("Actual ↓  predicted →" + ("\nSums of row weights" if sample.is_weighted else ""))
        self.confusion.show_lines(self.evaluation.confusion_table(sample), look)
        for part in (self.confusion_key, self.confusion):
            part.setVisible(bool(sample.confusion))

    def _show_rows(self, actual: int, predicted: int) -> None:
        session, result, sample = self.session, self.session.result, self._sample()
        if result is None or self.evaluation is None:
            session.tell("A saved model holds no rows. Open its data to see them.")
            return
        held_out = {TEST: result.test, CROSS_VALIDATED: session.cross_validation}
        if outcomes := held_out.get(sample.label) or result.training:
            names = self.evaluation.actual_names(sample)
            rows = rows_in_cell(outcomes, actual, predicted)
            some = counted(len(rows), f"{sample.label.lower()} row")
            repeats = " in some repeat" if len(outcomes.rows) > sample.rows else ""
            session.select_node(None)
            session.show_rows(rows, f'{some} of "{names[actual]}", predicted "{names[predicted]}"{repeats}')
            session.show_tab("Data")

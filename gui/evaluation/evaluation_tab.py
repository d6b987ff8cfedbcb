"""How good the tree is: the verdict, the scores, the confusion matrix and the charts."""

from itertools import zip_longest
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy, QWidget

from core.drawing.charts.evaluation_charts import evaluation_charts
from core.evaluation.metrics import MEANINGS, rows_in_cell
from core.evaluation.summary import CROSS_VALIDATED, TEST, Evaluation, Sample
from core.wording import counted
from gui.controls import NoWheel
from gui.evaluation.chart_view import ChartView
from gui.evaluation.decision import DecisionControls
from gui.evaluation.figure_table import FigureTable
from gui.evaluation.page import Page, stacked
from gui.session import Session
from gui.widgets import Label, describe

_PATIENCE_MILLISECONDS = 400


class _SampleChoice(NoWheel, QComboBox):
    pass


class EvaluationTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.evaluation: Evaluation | None = None
        self.headline, self.details = Label(role="heading", wrap=True), Label(wrap=True)
        for label in (self.headline, self.details):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.decision = DecisionControls(session)
        self.scores, self.confusion = FigureTable("Scores"), FigureTable("Confusion matrix", is_clickable=True)
        self.sample_choice, self.confusion_key = _SampleChoice(), Label(role="muted")
        self.sample_choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sample_choice.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        describe(self.sample_choice, "Rows shown", "The rows behind the confusion matrix and the charts.")
        self.words = stacked(self.headline, self.details, self.decision)
        self.detail = stacked(self.sample_choice, self.confusion_key, self.confusion)
        self._figures = stacked(self.scores)
        self.arrange()
        self.charts, charts = [ChartView(turn) for turn in range(4)], QHBoxLayout()
        for chart in self.charts:
            chart.setMinimumHeight(200)
            charts.addWidget(chart, 1)
        self.lines.addLayout(charts, 1)

        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._stop_waiting)
        self.sample_choice.activated.connect(self._show_sample)
        self.confusion.picked.connect(self._show_rows)
        session.opened.connect(lambda: self._show(None))
        self.watch(session.scores_changed, session.theme_changed)
        self._show(None)

    def parts(self) -> list[tuple[QWidget, int]]:
        """The matrix stands next to the cut-off that moves it, and otherwise after the scores."""
        tables = [(self._figures, 0), (self.detail, 0)]
        return [(self.words, 1), *(tables if self.decision.isHidden() else reversed(tables))]

    def first_stands_alone(self) -> bool:
        return self.decision.isHidden()  # The verdict is then short, and the two tables are about as tall.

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
            self.session.ask(lambda _: result.evaluation(validated), self._show, "evaluation")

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
        self.show_notice(None if evaluation else notice)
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
        self.words.setMinimumWidth(self.fontMetrics().averageCharWidth() * (40 if self.decision.isHidden() else 58))
        self.arrange()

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

        self.confusion_key.setText("\n".join(["Actual ↓  predicted →", *sample.count_notes]))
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
            repeats = " in some repeat" if sample.repeats > 1 else ""
            session.select_node(None)
            session.show_rows(rows, f'{some} of "{names[actual]}", predicted "{names[predicted]}"{repeats}')
            session.show_tab("Data")

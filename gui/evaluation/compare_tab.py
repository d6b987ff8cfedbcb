"""Every algorithm and pruning method side by side, a pinned tree, and a forest as a yardstick."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.drawing.charts.compare_chart import Mark, compare_chart
from core.settings import ALGORITHMS, PRUNING_METHODS
from core.study.choices import Choices
from core.study.judging.compare import BEST, TIE, WORSE, Comparison, Entry, contenders, enter, metric_of
from core.study.judging.pinning import CROSS_VALIDATED
from core.wording import counted
from gui.evaluation.chart_view import ChartView
from gui.evaluation.figure_table import FigureTable
from gui.evaluation.page import Page, stacked
from gui.evaluation.yardsticks import Yardsticks
from gui.session import Session
from gui.widgets import Button, Label

_STANDINGS = {BEST: "The best score.", TIE: "Ties with the best.", WORSE: "Behind the best by more than the noise."}
_KEY = "Cells show score · leaves; ties are shaded. Click one to adopt it."
_REACH_PIXELS = 12


class CompareTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.contenders: dict[tuple[str, str], Choices] = {}
        self.entries: dict[Choices, Entry | str] = {}  # Or why there is none.
        self.comparison: Comparison | None = None
        self.table, self.chart = FigureTable("Scores and leaves of each method", is_clickable=True), ChartView()
        self.words, self.resume = Label(wrap=True), Button("Carry on comparing", self.refresh)
        self.yardsticks = Yardsticks(session)
        self.resume.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.chart.setMinimumWidth(270)
        self._figures = stacked(self.table)
        self._side = stacked(self.words, self.resume, self.yardsticks, least_width=300)
        self.arrange()
        self.lines.addWidget(self.yardsticks.chart)
        self.table.picked.connect(lambda line, column: self._adopt(self._cell(line, column)))
        self.chart.canvas.clicked.connect(self._adopt_nearest)
        self.yardsticks.changed.connect(self._show)
        session.opened.connect(self.entries.clear)
        self.watch(session.result_changed, session.theme_changed)
        session.runner.busy_changed.connect(self._show_resume)

    def parts(self) -> list[tuple[QWidget, int]]:
        return [(self._figures, 0), (self.chart, 1), (self._side, 1)]

    def refresh(self) -> None:
        result = self.session.result
        self.show_notice(None if result else "Open a table to compare trees.")
        self.contenders = contenders(result.choices, result.question) if result else {}
        for outdated in self.entries.keys() - self.contenders.values():
            del self.entries[outdated]
        self._go_on()

    def _missing(self) -> list[Choices]:
        return [choices for choices in self.contenders.values() if choices not in self.entries]

    def _go_on(self) -> None:
        """Score one contender at a time, so that a click elsewhere loses little and a hidden tab costs nothing."""
        if self.session.result is None or self.session.study is None:
            return
        self._compare()
        if missing := self._missing():
            choices, study = missing[0], self.session.study
            work, done = partial(enter, study, choices), partial(self._entered, choices)
            self.session.ask(work, done, "compare", background=True, refused=lambda error: done(str(error)))
        self._show()

    def _compare(self) -> None:
        assert self.session.result
        entries = [entry for entry in self.entries.values() if isinstance(entry, Entry)]
        if not self.comparison or entries != self.comparison.entries:
            self.comparison = Comparison.of(metric_of(self.session.result.question), entries) if entries else None

    def _entered(self, choices: Choices, entry: Entry | str) -> None:
        self.entries[choices] = entry
        self.invalidate()

    def _show_resume(self) -> None:
        self.resume.setVisible(not self.session.runner.jobs and bool(self._missing()))

    def _axes(self) -> tuple[list[str], list[str]]:
        algorithms, methods = zip(*self.contenders, strict=True)
        return list(dict.fromkeys(algorithms)), list(dict.fromkeys(methods))

    def _cell(self, line: int, column: int) -> Choices:
        algorithms, methods = self._axes()
        return self.contenders[algorithms[column], methods[line]]

    def _show(self) -> None:
        result, comparison, palette = self.session.result, self.comparison, self.session.palette
        if result is None or not self.contenders:
            return
        algorithms, methods = self._axes()
        contenders, entries, settings = self.contenders, dict(self.entries), result.model.settings
        is_listed = not result.choices.edits and isinstance(settings.alpha, str)

        def text(choices: Choices) -> str:
            entry = entries.get(choices)
            if not (comparison and isinstance(entry, Entry)):
                return "…" if entry is None else "–"
            return f"{comparison.figure(entry)} · {entry.leaves:,}"

        def look(line: int, column: int) -> dict[str, Any]:
            key = algorithms[column], methods[line]
            entry = entries.get(contenders[key])
            if not (comparison and isinstance(entry, Entry)):
                return {"tip": entry or ""}
            standing, size = comparison.standings[entry], counted(entry.leaves, "leaf", "leaves")
            return {
                "tint": {BEST: palette.tint(palette.accent, 0.36), TIE: palette.accent_soft}.get(standing),
                "bold": key == (settings.algorithm, settings.prune) and is_listed,
                "tip": f"{entry.name}: {size}. {_STANDINGS[standing]} Click to adopt it.",
            }

        lines = [
            [PRUNING_METHODS[method], *(text(contenders[own, method]) for own in algorithms)] for method in methods
        ]
        self.table.show_lines([["", *(ALGORITHMS[own] for own in algorithms)], *lines], look, least_width=92)
        self.chart.show_chart(compare_chart(comparison, self._marks(comparison)) if comparison else None, palette)
        if self._missing():
            self.words.setText(f"Compared {len(entries)} of {len(contenders)} so far…")
        elif comparison:
            unedited = " These trees have none of your hand edits." if result.choices.edits else ""
            self.words.setText(f"{comparison.words}{unedited} {_KEY}")
        else:
            self.words.setText(str(next(iter(entries.values()))))
        self._show_resume()
        self.arrange()

    def _marks(self, comparison: Comparison) -> list[Mark]:
        now, pinned, forest = self.yardsticks.current, self.yardsticks.pinned, self.yardsticks.forest
        marks: list[Mark] = [
            (name, tree.leaves, tree.scores[CROSS_VALIDATED].value)
            for name, tree in (("now", now), ("pinned", pinned))
            if now and tree and tree.metric == comparison.metric and tree.shared_rows(now) == CROSS_VALIDATED
        ]
        return marks + ([("forest", None, forest.score.value)] if forest and forest.kind == CROSS_VALIDATED else [])

    def _adopt(self, choices: Choices) -> None:
        had_edits = bool(self.session.choices and self.session.choices.edits)
        self.session.change(choices, "adopted tree")
        if had_edits:
            self.session.tell("The adopted tree has none of your hand edits. Undo brings them back.")

    def _adopt_nearest(self, position: QPointF) -> None:
        def distance(entry: Entry) -> float:
            return (self.chart.canvas.place_of(entry.leaves, entry.score.value) - position).manhattanLength()

        if self.comparison and distance(nearest := min(self.comparison.entries, key=distance)) <= _REACH_PIXELS:
            self._adopt(nearest.choices)

"""A list of choices, each with the leaves and the cross-validated score that a click would give."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QSizePolicy, QWidget

from core.errors import UserError
from core.settings import DECLARATIONS, PRUNING_SENTENCES, SET_ROWS_ASIDE
from core.study.choices import Choices
from core.study.judging.candidates import Figures, candidate, figures_of, in_use, listed, pick
from gui.runner import Job, Rank
from gui.session import Session
from gui.widgets import describe, stack

MARGIN = 5
SCORE_WIDTH = "100.0%  "  # The widest score, which sets where the leaves end.
WAITING = "…"
NOT_POSSIBLE = Figures("–", "–")


def draw_columns(painter: QPainter, area: QRect, leaves: str, score: str) -> None:
    right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(area.adjusted(0, 0, -MARGIN, 0), right, score)
    score_width = painter.fontMetrics().horizontalAdvance(SCORE_WIDTH)
    painter.drawText(area.adjusted(0, 0, -MARGIN - score_width, 0), right, leaves)


class ScoredRow(QRadioButton):
    def __init__(self, session: Session, title: str, help: str) -> None:
        super().__init__(title)
        self._session = session
        self.figures: Figures | None = None
        self.is_current = False
        self.setProperty("role", "row")
        describe(self, title, help)

    def show_figures(self, figures: Figures | None, is_current: bool) -> None:
        if (figures, is_current) != (self.figures, self.is_current):
            self.figures, self.is_current = figures, is_current
            spoken = f", leaves {figures.leaves}, score {figures.score}" if figures and is_current else ""
            self.setAccessibleName(self.text() + spoken)
            self.update()

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self.fontMetrics().horizontalAdvance("1,000" + SCORE_WIDTH), 0)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        palette = self._session.palette
        with QPainter(self) as painter:
            font = self.font()
            font.setStrikeOut(bool(self.figures and not self.is_current))
            painter.setFont(font)
            painter.setPen(QColor(palette.text if self.is_current else palette.muted))
            if self.figures:
                draw_columns(painter, self.rect(), self.figures.leaves, self.figures.score)
            elif self.isEnabled():
                draw_columns(painter, self.rect(), WAITING, WAITING)


class ScoredList(QWidget):
    """For the setting "prune" or "size". Figures that are out of date are struck through until new ones come."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session, self._name, declared = session, name, DECLARATIONS[name]
        self._known: dict[Choices, Figures] = {}
        self._candidates: dict[str, Choices] = {}
        self._shown_for: object = None
        self.rows: dict[str, ScoredRow] = {}
        self.setAccessibleName(declared.label)
        self._group, layout = QButtonGroup(self), stack(self)
        for value, title in declared.choices.items():
            self.rows[value] = row = ScoredRow(session, title, PRUNING_SENTENCES.get(value, declared.help))
            row.clicked.connect(partial(self._pick, value))
            self._group.addButton(row)
            layout.addWidget(row)
        session.opened.connect(self._forget)
        session.choices_changed.connect(self._refresh)
        session.question_changed.connect(self._refresh)
        session.result_changed.connect(self._ask_for_missing)

    def _forget(self) -> None:
        self._known.clear()
        self._shown_for = None
        for row in self.rows.values():
            row.show_figures(None, False)

    def _pick(self, value: str, *_: object) -> None:
        settings, choices = self._session.settings, self._session.choices
        if settings and choices and value != in_use(self._name, settings):
            self._session.change(pick(choices, self._name, value), "pruning")

    def _refresh(self) -> None:
        settings, choices = self._session.settings, self._session.choices
        if settings is None or (settings, choices) == self._shown_for:
            return
        self._shown_for, offered, chosen = (
            (settings, choices),
            listed(self._name, settings),
            in_use(self._name, settings),
        )
        self._candidates = {value: candidate(choices, settings, self._name, value) for value in offered if choices}
        self.setVisible(bool(offered))
        self._group.setExclusive(chosen is not None)
        for value, row in self.rows.items():
            row.setVisible(value in offered)
            row.setChecked(value == chosen)
            self._show_row(value)

    def _show_row(self, value: str) -> None:
        row, known = self.rows[value], self._known.get(self._candidates[value]) if value in self._candidates else None
        row.show_figures(known or row.figures, known is not None)

    def _ask_for_missing(self) -> None:
        session = self._session
        if not (session.study and session.result) or session.is_stale:
            return
        # The method in use comes first, and those that grow trees of their own last.
        for value in sorted(
            self._candidates, key=lambda value: (not self.rows[value].isChecked(), value in SET_ROWS_ASIDE)
        ):
            if (choices := self._candidates[value]) not in self._known:
                if self.rows[value].isChecked():
                    self.rows[value].show_figures(Figures(f"{session.result.model.tree.leaf_count:,}", WAITING), True)
                work, done = partial(figures_of, session.study, choices), partial(self._learn, value, choices)
                session.runner.submit(
                    Job(f"{self._name} {value}", Rank.FILLING, work, done, partial(self._fail, value))
                )

    def _learn(self, value: str, choices: Choices, figures: Figures) -> None:
        self._known[choices] = figures
        self._show_row(value)

    def _fail(self, value: str, error: BaseException) -> None:
        """A method that cannot run on this table explains itself when it is clicked, not before."""
        self._learn(value, self._candidates[value], NOT_POSSIBLE)
        if not isinstance(error, UserError):
            self._session.report(error)


class ColumnTitles(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._metric = session, ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_metric(self, label: str, help: str) -> None:
        self._metric = "correct" if label == "Accuracy" else label  # The longer word does not fit.
        describe(self, f"Leaves and {label}", help)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(self._session.palette.muted))
            draw_columns(painter, self.rect(), "leaves" if self._metric else "", self._metric)

"""The Columns tab's lines, one per column. A column is summarised only once its line is on show."""

from enum import IntEnum
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QAbstractTableModel, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from core.progress import Progress
from core.study.changing.roles import Concern, Role, Standing
from core.table.columns import Column, Kind
from core.table.summary import BARS, Summary, summarise
from core.wording import percent_words
from gui.session import Session
from gui.tables.grid import ALIGNMENT, COLOUR, LEFT, NO_PARENT, RIGHT, TEXT, TIP, Index, Padded
from gui.widgets import tip

_QUICK_ROWS = 20_000  # Up to here a summary takes less time than painting its line.
_MOST_WANTED = 60


class Part(IntEnum):
    NAME, KIND, ROLE, BLANKS, DISTINCT, PICTURE, NOTE, YES, NO = range(9)


HEADINGS = ("Column", "Kind", "Role", "Blanks", "Distinct", "Distribution", "Values and notes", "", "")
ANSWERS = {
    (Concern.DOUBT, Part.YES): "Yes, keep",
    (Concern.DOUBT, Part.NO): "No, leave out",
    (Concern.LEFT_OUT, Part.YES): "Bring back",
    (Concern.CODES, Part.YES): "As category",
}


class ColumnsModel(QAbstractTableModel):
    summarised = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.lines: list[Standing] = []
        self._summaries: WeakKeyDictionary[Column, Summary] = WeakKeyDictionary()
        self._wanted: dict[Column, None] = {}
        self._asking = QTimer(self, singleShot=True, interval=0)
        self._asking.timeout.connect(self._ask_for_summaries)
        session.opened.connect(self._wanted.clear)

    def show(self, lines: list[Standing]) -> None:
        """The same columns in the same order keep their selection and their place."""
        if [line.column.name for line in lines] == [line.column.name for line in self.lines]:
            self.lines = lines
            return
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def summary(self, column: Column) -> Summary | None:
        if column not in self._summaries:
            if len(column.values) <= _QUICK_ROWS:
                self._summaries[column] = summarise(column)
            elif column not in self._wanted or not self.session.runner.jobs:  # Cancel may have dropped the request.
                self._wanted[column] = None
                self._asking.start()
        return self._summaries.get(column)

    def _ask_for_summaries(self) -> None:
        columns = [column for column in self._wanted if column not in self._summaries][-_MOST_WANTED:]
        self._wanted.clear()
        self._wanted.update(dict.fromkeys(columns))

        def work(progress: Progress) -> dict[Column, Summary]:
            summaries = {}
            for column in columns:
                progress.report("Summarising the columns")
                summaries[column] = summarise(column)
            return summaries

        def done(summaries: dict[Column, Summary]) -> None:
            self._summaries.update(summaries)
            self._wanted.clear()
            self.summarised.emit()

        self.session.ask(work, done, "column summaries", steady=True)

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.lines)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(Part)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        return HEADINGS[section] if role == TEXT else _alignment(section) if role == ALIGNMENT else None

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role not in (TEXT, TIP, COLOUR, ALIGNMENT):
            return None
        line, part = self.lines[index.row()], Part(index.column())
        if role == TEXT:
            return " ".join(self._text(line, part)[:400].splitlines())
        if role == TIP:
            return tip(self._explanation(line, part))
        return _alignment(part) if role == ALIGNMENT else QColor(self._colour(line, part))

    def _text(self, line: Standing, part: Part) -> str:
        column = line.column
        if part is Part.NAME:
            return column.name
        if part is Part.KIND:
            return f"{'Ordered' if column.spec.ordered else column.kind.title()} ▾"
        if part is Part.ROLE:
            return f"{line.role.title()} ▾" if line.role else "▾"
        if part in (Part.YES, Part.NO, Part.PICTURE):
            return ANSWERS.get((line.concern, part), "")
        if part is Part.NOTE and line.note:
            return line.note
        if not (summary := self.summary(column)):
            return "…"
        if part is Part.BLANKS:
            return f"{summary.blanks:,}" if summary.blanks else "–"
        return f"{summary.distinct:,}" if part is Part.DISTINCT else summary.words

    def _explanation(self, line: Standing, part: Part) -> str:
        summary = self.summary(line.column)
        if summary and part is Part.BLANKS:
            return f"{percent_words(summary.blanks / len(line.column.values))} of the rows are blank."
        if summary and part is Part.PICTURE:
            return summary.words
        return self._text(line, part) if part in (Part.NAME, Part.NOTE) else ""

    def _colour(self, line: Standing, part: Part) -> str:
        palette = self.session.palette
        if part in (Part.YES, Part.NO) or (line.role is Role.TARGET and part in (Part.NAME, Part.ROLE)):
            return palette.accent
        if part is Part.NOTE and line.concern is not Concern.NONE:
            return palette.warning if line.concern is Concern.DOUBT else palette.text
        return palette.muted if part is Part.NOTE or line.role is Role.IGNORED else palette.text


def _alignment(part: int) -> Qt.AlignmentFlag:
    return RIGHT if part in (Part.BLANKS, Part.DISTINCT) else LEFT


class Note(Padded):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.rect.height() > 2 * option.fontMetrics.height():
            option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText


class Distribution(Padded):
    """Bars that touch for a range of numbers, and stand apart for separate values."""

    def __init__(self, model: ColumnsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        line, palette = self._model.lines[index.row()], self._model.session.palette
        summary = self._model.summary(line.column)
        if not summary or not summary.bars:
            return
        area = option.rect.adjusted(3, 0, -3, 0)
        area.adjust(0, (area.height() - 16) // 2, 0, (16 - area.height()) // 2)
        step, tallest = min(area.width() // len(summary.bars), 16), max(summary.bars)
        gap = line.column.kind is Kind.CATEGORY or summary.distinct <= BARS
        colour = QColor(palette.branch if line.role is Role.IGNORED else palette.tint(palette.accent, 0.75))
        for place, count in enumerate(summary.bars):
            height = max(round(area.height() * count / tallest), count > 0)
            painter.fillRect(QRectF(area.left() + place * step, area.bottom() + 1 - height, step - gap, height), colour)

"""A chart with its title. It is drawn only when it comes into view, and one chart at a time, so nothing stalls."""

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QPointF, QTimer, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.drawing.charts.chart import Chart
from core.drawing.style import Palette
from gui.widgets import ElidedLabel, describe, stack

_TURN_MILLISECONDS = 70  # Longer than one chart takes, so that the window answers between two.


class ChartCanvas(QWidget):
    clicked = Signal(QPointF)

    def __init__(self, turn: int) -> None:
        super().__init__()
        self.setMinimumSize(160, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.figure: Figure | None = None
        self._shown: tuple[Chart, Palette] | None = None
        self._image, self._drawn = QImage(), self._wanted()
        self._timer = QTimer(self, singleShot=True, interval=turn * _TURN_MILLISECONDS)
        self._timer.timeout.connect(self.draw)

    def show_chart(self, chart: Chart, palette: Palette) -> None:
        self._shown = chart, palette
        if self.visibleRegion().isEmpty():  # In view, the last picture stays until the next is ready.
            self.figure, self._image = None, QImage()
        self.update()

    def place_of(self, x: float, y: float) -> QPointF:
        """Where a point of the chart lies in the widget."""
        assert self.figure
        across, up = self.figure.axes[0].transData.transform((x, y)) / self.figure.bbox.size
        return QPointF(across * self.width(), (1 - up) * self.height())

    def _wanted(self) -> tuple[object, ...]:
        return self._shown, self.size(), self.devicePixelRatioF()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawn != self._wanted() and not self._timer.isActive():
            self._timer.start()
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.figure:
            self.clicked.emit(event.position())

    def draw(self) -> None:
        self._drawn = self._wanted()
        if self._shown:
            chart, palette = self._shown
            self.figure = chart.figure(palette, self.width(), self.height(), self.devicePixelRatioF())
            pixels, (width, height) = FigureCanvasAgg(self.figure).print_to_buffer()
            self._image = QImage(pixels, width, height, QImage.Format.Format_RGBA8888).copy()
            self.update()


class ChartView(QWidget):
    def __init__(self, turn: int = 0) -> None:
        """Charts that stand side by side take different turns."""
        super().__init__()
        self.title, self.canvas = ElidedLabel(role="heading"), ChartCanvas(turn)
        stack(self, self.title, spacing=2).addWidget(self.canvas, 1)

    def show_chart(self, chart: Chart | None, palette: Palette) -> None:
        self.setVisible(chart is not None)
        if chart:
            self.title.setText(chart.title)
            describe(self.canvas, chart.title, chart.help)
            self.canvas.show_chart(chart, palette)

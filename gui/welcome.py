"""The page that the empty window shows: ways to open a table, the samples and the recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from core.resources import APP_NAME, Sample, samples
from gui.folders import recent_files
from gui.widgets import Button, Label, Link, describe, set_role, stack

WIDTH = 720
CARDS_PER_ROW = 2
RECENT_SHOWN = 5


class _SampleCard(Button):
    def __init__(self, sample: Sample, open_path: Callable[[Path], None]) -> None:
        super().__init__("", partial(open_path, sample.path), role="card")
        self.setAccessibleName(f"Open the sample {sample.title}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(14, 10, 14, 10)
        self._layout.setSpacing(3)
        self._layout.addWidget(Label(sample.title, "heading"))
        self._layout.addWidget(Label(sample.description, "muted", wrap=True))
        self._layout.addStretch()

    def sizeHint(self) -> QSize:
        width = WIDTH // CARDS_PER_ROW - 10
        return QSize(width, self._layout.heightForWidth(width))


class Welcome(QScrollArea):
    def __init__(self, choose: Callable[[], None], paste: Callable[[], None], open_path: Callable[[Path], None]):
        super().__init__()
        describe(self, "Welcome")
        column = QWidget()
        column.setFixedWidth(WIDTH)
        layout = stack(column, spacing=8)
        layout.addWidget(Label(APP_NAME, "title"))
        layout.addWidget(Label("Open a spreadsheet and see its decision tree at once.", "muted"))
        layout.addSpacing(8)

        ways = QHBoxLayout()
        ways.addWidget(Button("Open a file…", choose, "A CSV file, a workbook or a saved model.", "primary"))
        ways.addWidget(Button("Paste cells", paste, "Study the cells that you copied, with their headings."))
        ways.addWidget(Label("or drop a file anywhere on this window", "muted"), 1)
        layout.addLayout(ways)

        layout.addSpacing(18)
        layout.addWidget(Label("Try a sample", "heading"))
        cards = QGridLayout()
        for place, sample in enumerate(samples()):
            cards.addWidget(_SampleCard(sample, open_path), *divmod(place, CARDS_PER_ROW))
        layout.addLayout(cards)

        if recent := recent_files()[:RECENT_SHOWN]:
            layout.addSpacing(18)
            layout.addWidget(Label("Recent", "heading"))
            for path in recent:
                layout.addWidget(Link(path.name, partial(open_path, path), str(path)))

        page = QFrame()
        set_role(page, "page")
        QVBoxLayout(page).addWidget(column, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setWidget(page)
        self.setWidgetResizable(True)

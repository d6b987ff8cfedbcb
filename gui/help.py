"""The manual, read from the pages that ship with the app, and the About box."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl, qVersion
from PySide6.QtGui import QImage, QTextCursor, QTextDocument, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QTextBrowser, QWidget

from core import VERSION
from core.resources import APP_NAME, DOCS
from gui.widgets import describe, message_box, set_role

FIRST_PAGE = "tour.md"
PICTURE_WIDTH = 680
ABOVE_HEADINGS = 20


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture, ratio = QImage(str(DOCS / QUrl(name).fileName())), self.devicePixelRatioF()
        picture = picture.scaledToWidth(round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture


class HelpWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(f"{APP_NAME} manual")
        self.resize(980, 660)
        tour = FIRST_PAGE + (DOCS / FIRST_PAGE).read_text(encoding="utf-8")
        # In the order in which the tour leads to them, and then the others.
        self._files = sorted(DOCS.glob("*.md"), key=lambda file: (file.name not in tour, tour.find(file.name), file))
        self.contents, self.page = QListWidget(), _Page()
        self.contents.addItems([_title(file) for file in self._files])
        self.contents.setFixedWidth(220)
        self.contents.setSpacing(3)
        self.contents.setWordWrap(True)
        self.contents.currentRowChanged.connect(self._show_page)
        set_role(self.contents, "side")
        describe(self.contents, "Pages")
        describe(self.page, "Page")
        self.page.setOpenLinks(False)
        self.page.anchorClicked.connect(self._follow)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.contents)
        layout.addWidget(self.page)
        self.contents.setCurrentRow(0)

    def _show_page(self, row: int) -> None:
        self.page.setMarkdown(self._files[row].read_text(encoding="utf-8"))
        self.page.document().setDocumentMargin(18)
        block = self.page.document().begin()
        while (block := block.next()).isValid():
            if (spacing := block.blockFormat()).headingLevel():
                spacing.setTopMargin(ABOVE_HEADINGS)
                QTextCursor(block).setBlockFormat(spacing)
        for frame in self.page.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setBorderCollapse(False)
                look.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
                look.setBorder(0.5)
                look.setCellSpacing(0)
                look.setTopMargin(8)
                look.setBorderBrush(self.palette().mid())
                look.setCellPadding(4)
                frame.setFormat(look)

    def _follow(self, link: QUrl) -> None:
        """Only links between pages lead anywhere: the app never uses the network."""
        if link.isRelative() and (file := DOCS / link.fileName()) in self._files:
            self.contents.setCurrentRow(self._files.index(file))


def _title(file: Path) -> str:
    return file.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")


def show_about(parent: QWidget) -> None:
    message_box(
        parent,
        f"{APP_NAME} {VERSION}\n\nDecision trees for analysts: ID3, C4.5 and CART.\n"
        "It works offline, and your data stays on this computer.\n\n"
        f"Open source under the MIT licence. Built with Qt {qVersion()} (LGPL), NumPy, pandas, Matplotlib and Numba. "
        "Chinese is set in WenQuanYi Micro Hei.",
    )

"""The look and the quick headers that the tables share."""

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gui.widgets import stack

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
# Qt asks a model for seven roles of every cell that it paints, and plain numbers compare faster than its enums.
TEXT, TIP, ALIGNMENT, COLOUR = (
    Qt.ItemDataRole[name + "Role"].value for name in ("Display", "ToolTip", "TextAlignment", "Foreground")
)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Padded(QStyledItemDelegate):
    """Lines cells up with their headings, and keeps a number clear of the text to its right."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, option.palette.highlight())
        option.rect = option.rect.adjusted(3, 0, -3, 0)
        super().paint(painter, option, index)


class Grid(QTableView):
    def __init__(self, model: QAbstractTableModel, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        across, down = self.horizontalHeader(), self.verticalHeader()
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setMinimumSectionSize(0)
        down.setDefaultSectionSize(self.fontMetrics().height() + 7)
        across.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setModel(model)
        self.setItemDelegate(Padded(self))
        # To paint itself a header asks whether whole columns are selected, row by row: seconds for a million rows.
        for header in (across, down):
            header.setSelectionModel(QItemSelectionModel(model, self))
        across.sectionPressed.disconnect()
        across.sectionEntered.disconnect()

    def act_as_list(self) -> None:
        """Unnumbered lines, of which one at a time is picked."""
        self.verticalHeader().hide()
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)

    def selected_blocks(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(place) for place in range(selection.count())]

    def selected_lines(self) -> list[range]:
        return [range(block.top(), block.bottom() + 1) for block in self.selected_blocks()]


def lay_out(pane: QWidget, controls: list[QWidget], body: list[QWidget]) -> QWidget:
    """Fill a pane, and give its line of controls, which the window may move up beside the tabs."""
    corner = QWidget()
    line = QHBoxLayout(corner)
    line.setContentsMargins(8, 0, 8, 0)
    for position, control in enumerate(controls):
        line.addWidget(control, stretch=position == 0)
    layout = stack(pane, corner)
    for widget in body:
        layout.addWidget(widget, 1)
    return corner

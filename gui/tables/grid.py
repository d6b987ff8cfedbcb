"""The look and the quick headers that both tables share."""

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QTableView, QVBoxLayout, QWidget

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
# Qt asks a model for seven roles of every cell that it paints, and plain numbers compare faster than its enums.
TEXT, TIP, ALIGNMENT, COLOUR, FONT = (
    Qt.ItemDataRole[name + "Role"].value for name in ("Display", "ToolTip", "TextAlignment", "Foreground", "Font")
)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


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
        # To paint itself a header asks whether whole columns are selected, row by row: seconds for a million rows.
        for header in (across, down):
            header.setSelectionModel(QItemSelectionModel(model, self))
        across.sectionPressed.disconnect()
        across.sectionEntered.disconnect()

    def selected_lines(self) -> list[range]:
        return [range(part.top(), part.bottom() + 1) for part in self.selectionModel().selection()]


def lay_out(pane: QWidget, controls: list[QWidget], body: list[QWidget]) -> QWidget:
    """Fill a pane, and give its line of controls, which the window may move up beside the tabs."""
    corner = QWidget()
    line = QHBoxLayout(corner)
    line.setContentsMargins(8, 0, 8, 0)
    for position, control in enumerate(controls):
        line.addWidget(control, stretch=position == 0)
    layout = QVBoxLayout(pane)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    layout.addWidget(corner)
    for widget in body:
        layout.addWidget(widget, 1)
    return corner

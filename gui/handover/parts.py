"""What the dialogs here share."""

from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget


def scrolling(layout: QLayout) -> QScrollArea:
    page, area = QWidget(), QScrollArea(widgetResizable=True)
    layout.setContentsMargins(0, 0, 8, 0)
    page.setLayout(layout)
    area.setWidget(page)
    area.setFrameShape(QFrame.Shape.NoFrame)
    return area

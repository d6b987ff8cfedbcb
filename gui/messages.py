"""Messages that float over the work without stopping it or moving anything."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from core.wording import cut_short
from gui.session import Session
from gui.widgets import Button, Label, Link, literal, set_role

MOST_TEXT_WIDTH = 560
MOST_CHARACTERS = 1200
READING_MILLISECONDS = 4000, 60  # To notice a message, and for each character.


class Toast(QFrame):
    """News goes away by itself. A refusal stays until it is closed or the user moves on."""

    def __init__(self, session: Session, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self._way_on: Callable[[], object] = self.hide
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.button = Button("", self._go_on)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 10, 12, 10)
        layout.setSpacing(12)
        for widget in (self.label, self.button, Link("Close", self.hide)):
            layout.addWidget(widget)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()
        over.installEventFilter(self)
        session.told.connect(self._tell)
        session.refused.connect(self._refuse)
        session.choices_changed.connect(self._drop_refusal)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _tell(self, message: str) -> None:
        self._show(message, "news", None)
        self._timer.start(READING_MILLISECONDS[0] + READING_MILLISECONDS[1] * len(message))

    def _refuse(self, message: str, way_on: tuple[str, Callable[[], object]] | None) -> None:
        self._timer.stop()
        self._show(message, "problem", way_on)

    def _drop_refusal(self) -> None:
        if not self._timer.isActive():
            self.hide()

    def _show(self, message: str, role: str, way_on: tuple[str, Callable[[], object]] | None) -> None:
        message = cut_short(message, MOST_CHARACTERS)
        set_role(self, role)
        self.label.setText(message)
        self.label.setFixedWidth(min(MOST_TEXT_WIDTH, self.fontMetrics().horizontalAdvance(message) + 8))
        self.label.setFixedHeight(self.label.heightForWidth(self.label.width()))
        name, self._way_on = way_on or ("", self.hide)
        self.button.setText(literal(name))
        self.button.setVisible(way_on is not None)
        self.show()
        self.raise_()
        self._place()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))

    def _place(self) -> None:
        self.adjustSize()
        self.move((self._over.width() - self.width()) // 2, self._over.height() - self.height() - 16)

    def _go_on(self) -> None:
        self.hide()
        self._way_on()

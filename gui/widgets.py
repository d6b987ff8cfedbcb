"""Small widgets that every pane shares. Qt guesses rich text, so each of these keeps users' text literal."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt, SignalInstance
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLayout, QMessageBox, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from core.resources import APP_NAME


def tip(text: str) -> str:
    """Plain text as a tooltip that wraps."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """Text for a button, tab or menu, where a lone & would vanish."""
    return text.replace("&", "&&")


def describe(widget: QWidget, name: str, help: str = "") -> None:
    """Name a control for screen readers, and explain it on hover."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(help)
    widget.setToolTip(tip(help))


def set_role(widget: QWidget, role: str) -> None:
    """Pick one of the theme's looks: heading, title, muted, warning, link, primary, side, page or card."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def stack(parent: QWidget, *widgets: QWidget, spacing: int = 0) -> QVBoxLayout:
    """Fill a widget with others, from the top down and with no margin."""
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def clear_layout(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear_layout(inner)


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        set_role(self, role)


class ElidedLabel(Label):
    """One line that takes the width that it is given, and shows the whole text on hover."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


class Button(QPushButton):
    def __init__(self, text: str, action: Callable[[], object], help: str = "", role: str = "") -> None:
        super().__init__(literal(text))
        self.setToolTip(tip(help))
        self.setAutoDefault(False)
        set_role(self, role)
        self.clicked.connect(lambda: action())


class Link(Button):
    """A button that looks like a link."""

    def __init__(self, text: str, action: Callable[[], object], help: str = "") -> None:
        super().__init__(text, action, help, "link")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)


class Section(QWidget):
    """A title that folds and unfolds the widget under it."""

    def __init__(self, title: str, body: QWidget) -> None:
        super().__init__()
        self.title, self.body = title, body
        self.header = Link(title, lambda: self.set_open(body.isHidden()))
        set_role(self.header, "fold")
        stack(self, self.header, body, spacing=4)
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        self.body.setVisible(is_open)
        self.set_title(self.title)

    def set_title(self, title: str) -> None:
        self.title = title
        self.header.setText(("▸ " if self.body.isHidden() else "▾ ") + literal(title))
        self.header.setAccessibleName(title)


class LazyPane(QWidget):
    """A pane that does nothing while hidden: `refresh` runs when a watched signal fires, or once it is shown."""

    _is_due = True

    def watch(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.invalidate)

    def invalidate(self, *_: object) -> None:
        self._is_due = not self.isVisible()
        if not self._is_due:
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_due:
            self.invalidate()


def message_box(parent: QWidget | None, text: str, buttons: Sequence[str] = ("OK",), details: str = "") -> str | None:
    """Show plain text and give the button that was pressed. The first is the default; Escape presses the last."""
    box = QMessageBox(parent)
    box.setWindowTitle(APP_NAME)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    added = [box.addButton(literal(name), QMessageBox.ButtonRole.ActionRole) for name in buttons]
    box.setDefaultButton(added[0])
    box.setEscapeButton(added[-1])
    box.exec()
    box.deleteLater()
    return next((name for name, button in zip(buttons, added, strict=True) if button is box.clickedButton()), None)

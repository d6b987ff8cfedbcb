"""Above the picture: the tree's size and score, how it was checked, and whether the picture is up to date."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.session import Session
from gui.widgets import ElidedLabel, Link, set_role

GRACE_MILLISECONDS = 150  # A tree that comes sooner than this is not worth a flicker.
VEIL_OPACITY = 0.65


class Veil(QWidget):
    """Fades a picture that no longer matches the settings."""

    def __init__(self, session: Session, picture: QWidget) -> None:
        super().__init__(picture)
        self._session = session
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        picture.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
            self.raise_()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(VEIL_OPACITY)
            painter.fillRect(self.rect(), QColor(self._session.palette.background))


class Headline(QWidget):
    def __init__(self, session: Session, picture: QWidget) -> None:
        super().__init__()
        self._session = session
        self._agreement = ""
        self.veil = Veil(session, picture)
        self.scores, self.detail = ElidedLabel(role="lead"), ElidedLabel(role="muted")
        self.resume = Link("Carry on", session.resume, "Finish the work that was cancelled.")
        layout = QGridLayout(self)
        layout.setContentsMargins(14, 7, 14, 2)
        layout.setVerticalSpacing(0)
        layout.addWidget(self.scores, 0, 0)
        layout.addWidget(self.detail, 1, 0)
        layout.addWidget(self.resume, 0, 1, 2, 1)
        layout.setColumnStretch(0, 1)
        self._grace = QTimer(self, singleShot=True, interval=GRACE_MILLISECONDS)
        self._grace.timeout.connect(self._refresh)
        session.choices_changed.connect(self._on_choices)
        session.result_changed.connect(self._on_result)
        session.scores_changed.connect(self._refresh)

    def _on_choices(self) -> None:
        if not self._session.is_stale:
            self._refresh()
        elif not self._grace.isActive():
            self._grace.start()

    def _on_result(self) -> None:
        session, self._agreement = self._session, ""
        self._grace.stop()
        self._on_choices()
        if session.study and (result := session.result) and result.test is None and not result.choices.edits:
            work = partial(session.study.root_agreement, result.choices)
            session.ask(work, self._show_agreement, "root agreement", background=True)

    def _show_agreement(self, counts: tuple[int, int] | None) -> None:
        self._agreement = f"; {counts[0]} of {counts[1]} folds agree on the first question" if counts else ""
        self._refresh()

    def _refresh(self) -> None:
        session, result = self._session, self._session.result
        is_outdated = result is not None and session.is_stale and not self._grace.isActive()
        if is_outdated:
            detail = "Updating. This picture and its scores are from before your last change."
        elif result and result.provisional:
            detail = "A first look: cross-validation has yet to choose the size."
        elif result:
            edited = "; edited by hand, so not cross-validated" if result.model.edited.any() else ""
            detail = result.question.partition.words.rstrip(".") + self._agreement + edited
            detail += "; the score is on its way" if result.test is None and not session.is_scored else ""
        else:
            detail = (
                "A saved model without its data: it scores and exports, but cannot be pruned." if session.model else ""
            )
        waiting = "No tree yet" if session.is_paused or not session.runner.jobs else "Growing the tree…"
        self.scores.setText(session.headline or waiting)
        self.detail.setText(detail)
        set_role(self.detail, "warning" if is_outdated or (result and result.provisional) else "muted")
        self.scores.setEnabled(not is_outdated)
        self.veil.setVisible(is_outdated)
        self.resume.setVisible(session.is_paused)

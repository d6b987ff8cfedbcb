"""The status bar: what is open on the left, and what is running on the right."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QStatusBar, QWidget

from core.wording import counted
from gui.session import Session
from gui.widgets import ElidedLabel, Label, Link, describe

QUICK_MILLISECONDS = 250  # Work that ends sooner is not announced, so that the bar does not flicker.
STEPS = 1000
COMPILING = "Getting ready for this computer, on the first launch only"


class StatusBar(QStatusBar):
    working_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.is_working = self.is_compiling = False
        self.summary = Label(role="muted")
        self.left_out = Link("", lambda: session.show_tab("Steps"))
        self.notes = Link("", lambda: session.show_tab("Notes"), "What was decided while reading the file.")
        self.activity = ElidedLabel(role="muted")
        self.activity.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(140)
        describe(self.bar, "Progress")
        self.cancel = Link("Cancel", session.cancel, "Stop the running work (Esc).")
        row = QWidget()
        layout = QHBoxLayout(row)
        layout.setContentsMargins(10, 0, 10, 0)
        layout.setSpacing(12)
        for widget in (self.summary, self.left_out, self.notes, self.activity, self.bar, self.cancel):
            layout.addWidget(widget, stretch=int(widget is self.activity))
        row.setMinimumSize(1, self.cancel.sizeHint().height())  # A long file name must not widen the window.
        self.addWidget(row, 1)
        self.setSizeGripEnabled(False)

        self._report: tuple[str, float | None] = ("", None)
        self._delay = QTimer(self, singleShot=True, interval=QUICK_MILLISECONDS)
        self._delay.timeout.connect(lambda: self._set_working(True))
        session.runner.reported.connect(self._on_report)
        session.runner.busy_changed.connect(self._on_busy_changed)
        for signal in (session.opened, session.reading_changed, session.question_changed):
            signal.connect(self._describe_work)
        self._describe_work()
        self._set_working(False)

    def _describe_work(self) -> None:
        session = self._session
        parts, notes, left_out = [session.name], 0, 0
        if session.reading:
            rows, notes = len(session.reading.table), len(session.reading.notes)
            parts.append(counted(rows, "row"))
        elif session.model:
            parts.append("a saved model, without its data")
        if session.question:
            partition = session.question.partition
            used = len(partition.train) + len(partition.test)
            left_out = len(session.question.table) - used
            self.left_out.setText(f"{used:,} studied, {left_out:,} left out")
        self.summary.setText("  ·  ".join(parts))
        self.left_out.setVisible(left_out > 0)
        self.notes.setText(counted(notes, "reading note"))
        self.notes.setVisible(notes > 0)

    def _on_busy_changed(self) -> None:
        if not self._session.runner.jobs:
            self._delay.stop()
            self._report = ("", None)
            if self.is_working:
                self._set_working(False)
        elif not self._session.runner.is_running:
            self._delay.stop()
        elif not self.is_working and not self._delay.isActive():
            self._delay.start()

    def _on_report(self, activity: str, fraction: float | None) -> None:
        self._report = activity, fraction
        if self.is_working:
            self._show_report()

    def _set_working(self, is_working: bool) -> None:
        self.is_working = is_working
        self.bar.setVisible(is_working)
        self.cancel.setVisible(is_working)
        self._show_report()
        self.working_changed.emit()

    def _show_report(self) -> None:
        activity, fraction = (COMPILING, None) if self.is_compiling else self._report
        self.activity.setText(f"{activity or 'Working'}…" if self.is_working else "")
        self.bar.setMaximum(0 if fraction is None else STEPS)
        self.bar.setValue(round(STEPS * (fraction or 0)))

"""One line that gives the score on the latest rows, while the tree cuts on a raw date."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gui.session import Session
from gui.widgets import ElidedLabel, Link, set_role

if TYPE_CHECKING:  # The window does not wait for numba and pandas.
    from core.study.judging import latest


class LatestScore(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.column = session, ""
        self.label = ElidedLabel(role="muted")
        self.adopt = Link(
            "Test this way", self._adopt, "Grow on the earlier rows and test on the latest, as for this score."
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 0, 12, 0)
        layout.addWidget(self.label, 1)
        layout.addWidget(self.adopt)
        self.hide()
        session.result_changed.connect(self._refresh)

    def _refresh(self) -> None:
        study, result = self.session.study, self.session.result
        if study is None or result is None:
            self.hide()
            return
        from core.study.judging.latest import cut_date, latest_score

        self.column = cut_date(result) or ""
        self.setVisible(bool(self.column))
        self.label.setText(f"The tree cuts on {self.column}. Testing it on the latest rows…")
        set_role(self.label, "muted")
        if self.column and not result.provisional:
            self.session.ask(partial(latest_score, study, result), self._show, "latest", background=True)

    def _show(self, score: latest.LatestScore | None) -> None:
        self.setVisible(score is not None)
        if score:
            self.label.setText(score.words)
            set_role(self.label, "warning" if score.is_worse else "muted")

    def _adopt(self) -> None:
        assert self.session.choices
        share = self.session.choices.settings.test_share or None
        self.session.change_settings("test rows", test_latest=self.column, test_column=None, test_share=share)

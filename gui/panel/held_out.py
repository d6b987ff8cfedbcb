"""The usual ways to choose test rows, in one list."""

from typing import Any

from core.settings import Settings
from core.table.columns import Kind
from gui.panel.fields import AUTO, Choice, Options
from gui.session import Session
from gui.widgets import describe

NAMES = ("test_share", "test_latest", "test_column")
SHARES = (0.0, 0.1, 0.2, 0.25, 0.3, 0.5)
AUTOMATIC = (None, None, None)


class HeldOutRows(Choice):
    """Its values hold the three settings in NAMES."""

    def bind(self, session: Session, name: str) -> None:
        super().bind(session, name)
        describe(self, "Test rows", "Rows that are kept out of training and choose nothing, to test the tree on.")

    def applies(self, settings: Settings) -> bool:
        return True

    def chosen(self, settings: Settings) -> Any:
        asked = self.session.choices.settings if self.session.choices else settings
        return tuple(getattr(asked, name) for name in NAMES)

    def options(self, settings: Settings) -> Options:
        columns = self.session.question.table.columns if self.session.question else ()
        values: list[Any] = [(share, None, None) for share in SHARES]
        values += [(None, column.name, None) for column in columns if column.kind is Kind.DATE]
        chosen = self.chosen(settings)
        if chosen != AUTOMATIC and chosen not in values:
            values.append(chosen)
        automatic = _words(settings.test_share or 0, None, None) + AUTO if chosen == AUTOMATIC else "auto"
        return [(AUTOMATIC, automatic), *((value, _words(*value)) for value in values)]

    def send(self, value: Any) -> None:
        self.session.change_settings("test rows", **dict(zip(NAMES, value, strict=True)))


def _words(share: float | None, latest: str | None, column: str | None) -> str:
    if column:
        return f"Named by {column}"
    if share == 0:
        return "None"
    return f"Latest by {latest}" if latest else f"{100 * (share or 0):.3g}% at random"

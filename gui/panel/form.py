"""Rows of labelled controls, made from the declarations of some settings."""

from collections.abc import Iterable

from PySide6.QtWidgets import QHBoxLayout, QWidget

from core.settings import DECLARATIONS, DEFAULTS
from gui.panel import fields
from gui.panel.class_weights import ClassWeights
from gui.session import Session
from gui.widgets import Label, LazyPane, Section, stack

SPACING = 5
WIDEST_LABEL = "Rows per leaf"  # Longer labels wrap.
_BY_FORM: dict[str, type[fields.Field]] = {
    "choice": fields.Choice,
    "whole": fields.Number,
    "number": fields.Number,
    "switch": fields.Switch,
    "column": fields.ColumnChoice,
    "class": fields.ClassChoice,
    "class weights": ClassWeights,
    "alpha": fields.Price,
}
_BY_NAME: dict[str, type[fields.Field]] = {"task": fields.TaskChoice, "algorithm": fields.Segments}


def in_groups(*groups: str) -> list[str]:
    return [name for name, declared in DECLARATIONS.items() if declared.group in groups]


class Form(LazyPane):
    def __init__(self, session: Session, names: Iterable[str] = ()) -> None:
        super().__init__()
        self._session = session
        self.rows: list[tuple[fields.Field, QWidget]] = []
        self._layout = stack(self, spacing=SPACING)
        for name in names:
            self.add(name)
        self.watch(session.choices_changed, session.reading_changed, session.question_changed)

    def add(self, name: str, kind: type[fields.Field] | None = None) -> None:
        field = (kind or _BY_NAME.get(name) or _BY_FORM[DECLARATIONS[name].form])()
        field.bind(self._session, name)
        assert isinstance(field, QWidget)
        row: QWidget = field
        if not isinstance(field, fields.Switch | fields.Segments):
            row, label = QWidget(self), Label(field.accessibleName(), wrap=True)
            label.setToolTip(field.toolTip())
            label.setFixedWidth(self.fontMetrics().horizontalAdvance(WIDEST_LABEL) + 12)
            line = QHBoxLayout(row)
            line.setContentsMargins(0, 0, 0, 0)
            line.setSpacing(SPACING)
            line.addWidget(label)
            line.addWidget(field, 1)
        self.rows.append((field, row))
        self._layout.addWidget(row)

    def refresh(self) -> None:
        if settings := self._session.settings:
            for field, row in self.rows:
                applies = field.applies(settings)
                if applies == row.isHidden():
                    row.setVisible(applies)
                if applies:
                    field.refresh(settings)


class FoldedForm(Section):
    """Folded away, but its title counts the settings in it that the user has changed."""

    def __init__(self, session: Session, title: str, form: Form) -> None:
        super().__init__(title, form)
        self._session, self._name, self._form = session, title, form
        session.choices_changed.connect(self._count_changes)
        session.question_changed.connect(self._count_changes)

    def _count_changes(self) -> None:
        choices, settings = self._session.choices, self._session.settings
        names = {field.name for field, _ in self._form.rows if settings and field.applies(settings)}
        changed = sum(getattr(choices.settings, name) != getattr(DEFAULTS, name) for name in names) if choices else 0
        self.set_title(f"{self._name} ({changed})" if changed else self._name)
        self.setVisible(bool(names))

"""The Columns tab: each column's kind, role and distribution, and what the checks made of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTableView

from core.errors import UserError
from core.study.changing.roles import Concern, Role, Standing, standings, with_kind, with_order, with_role
from core.table.columns import Column, Kind
from core.wording import counted
from gui.session import Session
from gui.tables.columns_model import ANSWERS, ColumnsModel, Distribution, Note, Part
from gui.tables.grid import RIGHT, Grid, lay_out
from gui.tables.level_order import MOST_LEVELS, LevelOrderDialog
from gui.widgets import Button, ElidedLabel, Label, LazyPane, describe

_WIDEST_NAME = 220
_MOST_WRAPPED = 200
_WIDTH_SETTERS = {
    Part.KIND: "Category ▾",
    Part.ROLE: "Predictor ▾",
    Part.BLANKS: "Blanks",
    Part.DISTINCT: "Distinct",
    Part.PICTURE: "Distribution",
}


class ColumnsTab(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.model = session, ColumnsModel(session)
        self.grid = grid = Grid(self.model, "Columns")
        self.tally = ElidedLabel(role="muted")
        self.tally.setAlignment(RIGHT)
        self.search = QLineEdit(placeholderText="Find a column", clearButtonEnabled=True)
        self.search.setFixedWidth(140)
        describe(self.search, "Find a column")
        help = "Change the selected columns. Shift selects several."
        self._buttons = [
            Button("Kind ▾", lambda: self._pop_up_under(0, Part.KIND), help),
            Button("Role ▾", lambda: self._pop_up_under(1, Part.ROLE), help),
        ]
        self._notice = Label("This model was opened without its data.", "muted")
        self._notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.corner = lay_out(self, [self.tally, self.search, *self._buttons], [grid, self._notice])

        grid.verticalHeader().hide()
        grid.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        grid.setItemDelegateForColumn(Part.PICTURE, Distribution(self.model))
        grid.setItemDelegateForColumn(Part.NOTE, Note(self.model))
        grid.horizontalHeader().setSectionsClickable(False)
        grid.horizontalHeader().setMinimumSectionSize(0)
        grid.horizontalHeader().setSectionResizeMode(Part.NOTE, QHeaderView.ResizeMode.Stretch)
        grid.horizontalHeader().sectionResized.connect(self._fit_notes)
        grid.setMouseTracking(True)
        grid.viewport().installEventFilter(self)
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        grid.customContextMenuRequested.connect(lambda at: self._pop_up(None, grid.viewport().mapToGlobal(at)))
        grid.selectionModel().selectionChanged.connect(self._enable_buttons)
        self.model.summarised.connect(grid.viewport().update)
        session.theme_changed.connect(grid.viewport().update)
        self.watch(session.reading_changed, session.question_changed, self.search.textChanged)

    def refresh(self) -> None:
        reading, question = self.session.reading, self.session.question
        lines = [Standing(column, None) for column in reading.table.columns] if reading else []
        if question:
            lines = standings(question)
            # Answering a check does not move its line, so the next click lands where the user expects.
            lines.sort(key=lambda line: not line.is_flagged)
        self.grid.setVisible(reading is not None or self.session.model is None)
        self._notice.setVisible(self.grid.isHidden())
        self.tally.setText(_tally(lines))
        wanted = self.search.text().strip().casefold()
        self.model.show([line for line in lines if wanted in line.column.name.casefold()])
        self._fit_columns(lines)
        self._fit_notes()
        self._enable_buttons()
        self.grid.viewport().update()

    def selected(self) -> list[Column]:
        places = sorted({place for block in self.grid.selected_lines() for place in block})
        return [self.model.lines[place].column for place in places]

    def menu(self, part: Part | None) -> QMenu:
        """The kinds or the roles, or with None both, for the selected columns."""
        menu, columns = QMenu(self), self.selected()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chosen = set(columns)

        def add(text: str, action: Callable[[], object], is_checked: bool = False, is_enabled: bool = True) -> None:
            entry = menu.addAction(text, action)
            entry.setCheckable(is_checked)
            entry.setChecked(is_checked)
            entry.setEnabled(is_enabled and bool(columns))

        if part is not Part.KIND:
            roles = {line.role for line in self.model.lines if line.column in chosen}
            for role in Role:
                is_possible = role in (Role.PREDICTOR, Role.IGNORED) or len(columns) == 1
                add(role.title(), partial(self.set_role, columns, role), roles == {role}, is_possible)
            menu.addSeparator()
        if part is not Part.ROLE:
            # A computed column has the kind that its step gives it.
            read = [column for column in columns if self.session.reading and column.typed]
            kinds = {None if column.spec.ordered else column.kind for column in columns}
            for kind in Kind:
                add(kind.title(), partial(self.set_kind, read, kind), kinds == {kind}, bool(read))
            categories = [column for column in read if column.kind is Kind.CATEGORY]
            add("Ordered levels…", partial(self.order_levels, categories), kinds == {None}, bool(categories))
            menu.addSeparator()
            add("As found in the file", partial(self.set_kind, read, None), is_enabled=bool(read))
        return menu

    def set_role(self, columns: list[Column], role: Role) -> None:
        session = self.session
        if session.choices:
            try:
                session.change(with_role(session.choices, session.question, _names(columns), role), "column role")
            except UserError as error:
                session.report(error)

    def set_kind(self, columns: list[Column], kind: Kind | None) -> None:
        if choices := self.session.choices:
            self.session.change(with_kind(choices, _names(columns), kind), "column kind")

    def order_levels(self, columns: list[Column]) -> None:
        """Several columns, such as the questions of a survey, get one order."""
        if any(len(column.spec.levels) > MOST_LEVELS for column in columns):
            self.session.tell(f"At most {MOST_LEVELS} levels can be put in order. Group them first, in the Steps tab.")
            return
        levels = list(dict.fromkeys(level for column in columns for level in column.spec.levels))
        subject = f'"{columns[0].name}"' if len(columns) == 1 else f"these {len(columns):,} columns"
        dialog = LevelOrderDialog(self, subject, levels, columns[0].spec.ordered)
        if dialog.exec() and (choices := self.session.choices):
            self.session.change(with_order(choices, columns, dialog.levels), "order of levels")
        dialog.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Kinds, roles and answers act on one click, and leave a selection of several columns as it is."""
        if not isinstance(event, QMouseEvent):
            return False
        index = self.grid.indexAt(event.position().toPoint())
        is_control = index.isValid() and self._is_control(index)
        self.grid.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_control else Qt.CursorShape.ArrowCursor)
        if not is_control or event.button() != Qt.MouseButton.LeftButton or event.modifiers():
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._press(index)
        return True

    def _is_control(self, index: QModelIndex) -> bool:
        part = Part(index.column())
        return part in (Part.KIND, Part.ROLE) or (self.model.lines[index.row()].concern, part) in ANSWERS

    def _press(self, index: QModelIndex) -> None:
        line, part = self.model.lines[index.row()], Part(index.column())
        if part in (Part.KIND, Part.ROLE):
            if not self.grid.selectionModel().isSelected(index):
                self.grid.setCurrentIndex(index)
            self._pop_up(part, self.grid.viewport().mapToGlobal(self.grid.visualRect(index).bottomLeft()))
        elif line.concern is Concern.CODES:
            self.set_kind([line.column], Kind.CATEGORY)
        else:
            self.set_role([line.column], Role.PREDICTOR if part is Part.YES else Role.IGNORED)

    def _pop_up(self, part: Part | None, at: QPoint) -> None:
        self.menu(part).popup(at)

    def _pop_up_under(self, place: int, part: Part) -> None:
        button = self._buttons[place]
        self._pop_up(part, button.mapToGlobal(button.rect().bottomLeft()))

    def _enable_buttons(self) -> None:
        for button in self._buttons:
            button.setEnabled(bool(self.grid.selected_lines()))

    def _fit_columns(self, lines: list[Standing]) -> None:
        measure = self.fontMetrics().horizontalAdvance
        longest = max((measure(line.column.name[:60]) for line in lines[:100]), default=0)
        self.grid.setColumnWidth(Part.NAME, min(max(longest, 70) + 18, _WIDEST_NAME))
        most = measure(f"{len(lines[0].column.values):,}") if lines else 0
        for part, text in _WIDTH_SETTERS.items():
            self.grid.setColumnWidth(part, max(measure(text), most) + 16)
        concerns = {line.concern for line in lines}
        for part in (Part.YES, Part.NO):
            answers = [ANSWERS[concern, part] for concern in concerns if (concern, part) in ANSWERS]
            self.grid.setColumnWidth(part, max((measure(answer) + 16 for answer in answers), default=0))

    def _fit_notes(self) -> None:
        """A reason or a question that is too long for one line gets more."""
        metrics, down = self.fontMetrics(), self.grid.verticalHeader()
        room = QRect(0, 0, max(self.grid.columnWidth(Part.NOTE) - 14, 1), 0)
        for place, line in enumerate(self.model.lines[:_MOST_WRAPPED]):
            height = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, line.note).height() + 7 if line.note else 0
            down.resizeSection(place, min(max(height, down.defaultSectionSize()), 3 * metrics.height() + 7))


def _names(columns: list[Column]) -> list[str]:
    return [column.name for column in columns]


def _tally(lines: list[Standing]) -> str:
    questions = sum(line.concern is Concern.DOUBT for line in lines)
    unused = sum(line.role is Role.IGNORED for line in lines)
    return "  ·  ".join([counted(questions, "question")] * bool(questions) + [f"{unused:,} not used"] * bool(unused))

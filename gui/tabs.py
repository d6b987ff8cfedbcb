"""The tabs under the picture. Each is imported and built when it is first shown."""

from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QTabBar, QWidget

from gui.session import Session
from gui.widgets import LazyPane, set_role, stack

TABS = {
    "Data": "gui.tables.data_tab.DataTab",
    "Columns": "gui.tables.columns_tab.ColumnsTab",
    "Steps": "gui.shaping.steps.StepsPane",
    "Rules": "gui.picture.rules_tab.RulesTab",
    "Evaluation": "gui.evaluation.evaluation_tab.EvaluationTab",
    "Compare": "gui.evaluation.compare_tab.CompareTab",
    "Notes": "gui.notes.NotesTab",
}
LEAST_HEIGHT = 60


class Tabs(LazyPane):
    """A pane may have a `corner`: one line of its own controls, which goes to the right of the titles."""

    def __init__(self, session: Session, last_in_row: QWidget) -> None:
        super().__init__()
        self._session = session
        self.panes: dict[str, QWidget] = {}
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setAccessibleName("Tabs")
        for title in TABS:
            self.bar.addTab(title)
        self.bar.currentChanged.connect(self.invalidate)
        self._corners = QHBoxLayout()
        self._body = QFrame()
        set_role(self._body, "tab")
        self._layout = stack(self._body)
        # Whatever a pane would like, the picture above decides how much room it gets.
        self._body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._body.setMinimumSize(1, LEAST_HEIGHT)
        row = QHBoxLayout()
        row.setContentsMargins(2, 0, 12, 0)
        row.setSpacing(12)
        row.addWidget(self.bar)
        row.addLayout(self._corners, 1)
        row.addWidget(last_in_row, alignment=Qt.AlignmentFlag.AlignRight)
        layout = stack(self)
        layout.addLayout(row)
        layout.addWidget(self._body, 1)

    @property
    def title(self) -> str:
        return self.bar.tabText(self.bar.currentIndex())

    def show_tab(self, title: str) -> None:
        self.bar.setCurrentIndex(list(TABS).index(title))

    def refresh(self) -> None:
        current = self.title
        if current not in self.panes:
            self._build(current)
        if (focus := self.window().focusWidget()) and self._body.isAncestorOf(focus):
            self.bar.setFocus()  # Hiding its pane would throw the focus to the top of the window.
        for title in sorted(self.panes, key=lambda title: title == current):  # Hide first, or two would share the room.
            self.panes[title].setVisible(title == current)
            if corner := getattr(self.panes[title], "corner", None):
                corner.setVisible(title == current)

    def _build(self, title: str) -> None:
        module, _, name = TABS[title].rpartition(".")
        self.panes[title] = pane = getattr(import_module(module), name)(self._session)
        pane.hide()
        self._layout.addWidget(pane)
        if corner := getattr(pane, "corner", None):
            self._corners.addWidget(corner)

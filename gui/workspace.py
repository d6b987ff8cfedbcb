"""The panes around the picture, and how they share the window."""

from itertools import chain, pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QSplitter, QWidget

from gui.folders import preferences, stored_layout
from gui.headline import Headline
from gui.notes import NoticeStrip
from gui.panel.panel import Panel
from gui.picture.canvas import TreePane
from gui.picture.node_pane import NodePane
from gui.pruning.size_chart import SizeChart
from gui.pruning.sizes import Sizes
from gui.session import Session
from gui.shaping.latest import LatestScore
from gui.tabs import Tabs
from gui.widgets import Link, set_role, stack

SIDE_WIDTH = "x" * 38  # Of the panel and of the node pane, so that they follow the font.
TABS_SHARE, ENLARGED_TABS_SHARE = 0.26, 0.68
ROOMY_TABS, ROOMY_LINES = ("Evaluation", "Compare"), 17  # These take this much height for as long as they show.
LINES_FOR_THE_CHART = 26  # With less height above the tabs, the picture needs all of it.


def _splitter(name: str, orientation: Qt.Orientation, parent: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, parent, handleWidth=1, childrenCollapsible=False)
    splitter.setObjectName(name)
    return splitter


def _takes_focus(widget: QWidget) -> bool:
    is_usable = widget.isVisible() and widget.isEnabled() and not widget.focusProxy()
    return is_usable and bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)


class Workspace(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._is_laid_out = False
        self._height_before_roomy: int | None = None
        session.set_ghosts(preferences().value("ghosts", True, bool) is True)
        sizes = Sizes(session, self)
        self.panel, self.chart = Panel(session, sizes), SizeChart(session, sizes)
        self.tree, self.node = TreePane(session), NodePane(session)
        self.headline, self.notice = Headline(session, self.tree), NoticeStrip(session)
        self._enlarge = Link("Enlarge", self.toggle_tabs, "Give the tabs more room, or give it back.")
        self.tabs = Tabs(session, self._enlarge)

        # From the outside in, because Qt styles a widget again each time that an ancestor gets a parent.
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._panel_split = _splitter("panel", across, self)
        self._tabs_split = _splitter("tabs", down, self._panel_split)
        self._node_split = _splitter("node", across, self._tabs_split)
        self._chart_split = _splitter("chart", down, self._node_split)
        self._splitters = (self._panel_split, self._tabs_split, self._node_split, self._chart_split)
        picture = QFrame(self._chart_split)
        set_role(picture, "page")
        for splitter, pane in zip(self._splitters, (self.panel, self.tabs, self.node, self.chart), strict=True):
            place = 0 if pane is self.panel else 1
            splitter.insertWidget(place, pane)
            splitter.setStretchFactor(1 - place, 1)
        stack(picture, self.headline, LatestScore(session), self.tree).setStretchFactor(self.tree, 1)
        stack(self, self._panel_split)

        self._tabs_split.splitterMoved.connect(self._on_tabs_dragged)
        self.tabs.bar.currentChanged.connect(self._make_room)
        session.tab_wanted.connect(self.tabs.show_tab)
        session.opened.connect(self._fit_parts)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._is_laid_out:
            self._is_laid_out = True
            self.reset_layout()
            for splitter in self._splitters:
                splitter.restoreState(stored_layout(splitter.objectName()))
            self._fit_parts()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_parts()

    def save_layout(self) -> None:
        stored = preferences()
        stored.setValue("ghosts", self._session.show_ghosts)
        for splitter in self._splitters:
            stored.setValue(f"layout/{splitter.objectName()}", splitter.saveState())

    def reset_layout(self) -> None:
        side, chart = self.fontMetrics().horizontalAdvance(SIDE_WIDTH), self.chart.sizeHint().height()
        self._panel_split.setSizes([side, self.width() - side])
        self._node_split.setSizes([self.width() - 2 * side, side])
        self._give_tabs(TABS_SHARE * self.height())
        self._chart_split.setSizes([self._node_split.height() - chart, chart])

    def toggle_tabs(self) -> None:
        self._give_tabs(self.height() * (TABS_SHARE if self._tabs_are_large() else ENLARGED_TABS_SHARE))

    def focus_next_pane(self) -> None:
        panes, focused = [stops for stops in self._focus_stops() if stops], QApplication.focusWidget()
        here = next((place for place, stops in enumerate(panes) if focused in stops), -1)
        panes[(here + 1) % len(panes)][0].setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt's own order is that of creation, and the panes make controls at any time."""
        for before, after in pairwise(chain.from_iterable(self._focus_stops())):
            self.setTabOrder(before, after)
        return super().focusNextPrevChild(forward)

    def _focus_stops(self) -> list[list[QWidget]]:
        """The controls that Tab reaches, pane by pane."""
        panes = (self.panel, self.tree, self.chart, self.node, self.tabs, self.headline, self.notice)
        return [list(filter(_takes_focus, (pane, *pane.findChildren(QWidget)))) for pane in panes]

    def _give_tabs(self, height: float) -> None:
        self._tabs_split.setSizes([self.height() - round(height), round(height)])
        self._on_tabs_dragged()

    def _on_tabs_dragged(self) -> None:
        self._height_before_roomy = None
        self._fit_parts()

    def _make_room(self) -> None:
        height, roomy = self.tabs.height(), ROOMY_LINES * self.fontMetrics().height()
        if self.tabs.title in ROOMY_TABS:
            if height < roomy - 1:
                self._give_tabs(roomy)
                self._height_before_roomy = height
        elif self._height_before_roomy:
            self._give_tabs(self._height_before_roomy)

    def _tabs_are_large(self) -> bool:
        above, tabs = self._tabs_split.sizes()
        return tabs > (above + tabs) * (TABS_SHARE + ENLARGED_TABS_SHARE) / 2

    def _fit_parts(self) -> None:
        has_room = self._node_split.height() >= LINES_FOR_THE_CHART * self.fontMetrics().height()
        self.chart.setVisible(has_room and self._session.study is not None)
        self._enlarge.setText("Shrink" if self._tabs_are_large() else "Enlarge")

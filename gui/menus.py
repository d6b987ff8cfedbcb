"""The menu bar and the toolbar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from core.resources import samples
from gui.folders import recent_files
from gui.help import HelpWindow, show_about
from gui.tabs import TABS
from gui.theme import THEMES
from gui.widgets import literal

if TYPE_CHECKING:
    from gui.main_window import MainWindow

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._conditions: list[tuple[QAction, Callable[[], object]]] = []
        self._help: HelpWindow | None = None
        self.named: dict[str, QAction] = {}  # By their text, without the marks.
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))
        self._fill_toolbar()
        for signal in (self._session.choices_changed, self._session.result_changed, window.status.working_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        *keys: Key | str,
        when: Callable[[], object] | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        bound = [QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)] for key in keys]
        action.setShortcuts(list({key.toString(): key for group in bound for key in group}.values()))
        action.triggered.connect(lambda: act())
        self.named[text.replace("&", "").rstrip("…")] = action
        if when:
            self._conditions.append((action, when))
        return action

    def _has_tree(self) -> bool:
        return self._session.model is not None

    def _lacks_data(self) -> bool:
        return self._has_tree() and self._session.study is None

    def _fill_file(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("&Open…", window.choose_and_open, Key.Open)
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        sample_menu = menu.addMenu("Open a sa&mple")
        for sample in samples():
            self._add(sample_menu, literal(sample.title), partial(window.open_path, sample.path))
        add("Choose the model's &data…", lambda: window.handover.choose_data(), when=self._lacks_data)
        menu.addSeparator()
        add("&Save", lambda: window.handover.save(), Key.Save, when=self._has_tree)
        add("Save &as…", lambda: window.handover.save_as(), "Ctrl+Shift+S", when=self._has_tree)
        menu.addSeparator()
        add("Score a &file…", lambda: window.handover.score(), "Ctrl+R", when=self._has_tree)
        add("&Try a case…", lambda: window.handover.try_case(), "Ctrl+T", when=self._has_tree)
        add("&Export…", lambda: window.handover.export(), "Ctrl+E", when=self._has_tree)
        menu.addSeparator()
        add("&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        window, session, add = self._window, self._session, partial(self._add, menu)
        add("&Undo", partial(session.step, -1), Key.Undo)
        add("&Redo", partial(session.step, 1), Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        add("&Copy the picture", lambda: window.workspace.tree.copy_picture(), "Ctrl+Shift+C", when=self._has_tree)
        add("&Paste cells as a new table", window.paste, Key.Paste)
        menu.addSeparator()
        add("&Suggest limits", lambda: window.workspace.panel.suggest(), when=lambda: session.result)
        reset = add("Reset to &defaults", lambda: window.workspace.panel.reset(), when=lambda: session.study)
        reset.setMenuRole(QAction.MenuRole.NoRole)
        add("Ca&ncel the running work", session.cancel, "Esc", "Ctrl+.", when=lambda: window.status.is_working)

    def _fill_view(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu, when=self._has_tree)
        add("&Fit the tree", lambda: window.workspace.tree.fit(), "Ctrl+0")
        add("Zoom &in", lambda: window.workspace.tree.zoom_in(), Key.ZoomIn, "Ctrl+=")
        add("Zoom &out", lambda: window.workspace.tree.zoom_out(), Key.ZoomOut)
        add("&Unfold everything", lambda: window.workspace.tree.unfold_all(), "Ctrl+U")
        menu.addSeparator()
        add = partial(self._add, menu, when=lambda: window.has_work)
        for number, title in enumerate(TABS, 1):
            add(title, partial(self._session.show_tab, title), f"Ctrl+{number}")
        menu.addSeparator()
        add("Go to the &next pane", lambda: window.workspace.focus_next_pane(), "F6")
        add("&Enlarge or shrink the tabs", lambda: window.workspace.toggle_tabs(), "Ctrl+L")
        add("&Reset the layout", lambda: window.workspace.reset_layout())
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        for theme, title in THEMES.items():
            action = group.addAction(self._add(themes, title, partial(window.set_theme, theme)))
            action.setCheckable(True)
            action.setChecked(theme == window.theme)

    def _fill_help(self, menu: QMenu) -> None:
        self._add(menu, "&Manual", self.show_help, Key.HelpContents, "F1")
        self._add(menu, "&About Treewright", partial(show_about, self._window)).setMenuRole(QAction.MenuRole.AboutRole)

    def _fill_toolbar(self) -> None:
        self.toolbar = bar = self._window.addToolBar("Main actions")
        bar.setMovable(False)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for name in ("Open", "Save", "Undo", "Redo", "Score a file", "Try a case", "Export"):
            action = self.named[name]
            action.setIconText(action.text().replace("&", ""))  # Fixed, while the menu says what Undo undoes.
            bar.addAction(action)

    def show_help(self) -> None:
        self._help = self._help or HelpWindow(self._window)
        self._help.show()
        self._help.raise_()

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self.recent.addAction(literal(str(path)), partial(self._window.open_path, path))
        if self.recent.isEmpty():
            self.recent.addAction("No files yet").setEnabled(False)

    def _refresh(self) -> None:
        for action, condition in self._conditions:
            action.setEnabled(bool(condition()))
        history = self._session.history
        labels = (history.undo_label, history.redo_label) if history else (None, None)
        for name, label in zip(("Undo", "Redo"), labels, strict=True):
            self.named[name].setEnabled(label is not None)
            self.named[name].setText(f"&{name} {literal(label or '')}".rstrip())

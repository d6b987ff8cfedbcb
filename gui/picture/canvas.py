"""The pane that shows the session's tree, with its zoom buttons and its menu."""

from collections.abc import Callable
from functools import partial
from io import BytesIO

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMenu, QToolButton, QWidget

from core.drawing.picture import EXPORTED_NODES, save_picture
from core.drawing.tree.scene import Emphasis
from core.drawing.tree.view import TreeView
from core.progress import Progress
from core.study.result import Result
from core.study.telling.node_facts import NodeTests
from core.study.telling.row_facts import row_path
from gui.picture.editing import edits_at
from gui.picture.surface import ZOOM_STEP, TreeCanvas
from gui.session import Session
from gui.widgets import describe, stack


class TreePane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.canvas = TreeCanvas()
        self.canvas.setAccessibleName("Picture of the tree")
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        stack(self, self.canvas)
        self._add_buttons()
        self.canvas.picked.connect(session.select_node)
        self.canvas.customContextMenuRequested.connect(self._open_menu)
        session.opened.connect(self._forget)
        session.result_changed.connect(self._show_model)
        session.node_selected.connect(self._show_selection)
        session.row_selected.connect(self._show_row)
        session.theme_changed.connect(self._show_theme)
        session.ghosts_changed.connect(self._show_ghosts)
        self._show_theme()
        self._show_model()

    def fit(self) -> None:
        self._with_view(TreeView.fit)

    def fold_to_fit(self) -> None:
        self._with_view(TreeView.fold_to_fit)

    def unfold_all(self) -> None:
        self.canvas.toggle(0, all_below=True)
        self.fit()

    def zoom_in(self) -> None:
        self.canvas.zoom_by(ZOOM_STEP)

    def zoom_out(self) -> None:
        self.canvas.zoom_by(1 / ZOOM_STEP)

    def copy_picture(self) -> None:
        """Copy what an export would show, with the user's own folds if there are any."""
        if not (view := self.canvas.view):
            return
        model, nodes = view.cards.model, view.layout.nodes
        own_nodes = nodes if view.has_own_folds and len(nodes) <= EXPORTED_NODES else None

        def draw(_: Progress) -> tuple[QImage, str]:
            note = save_picture(model, stream := BytesIO(), "png", nodes=own_nodes)
            return QImage.fromData(stream.getvalue()), note

        def copy(drawn: tuple[QImage, str]) -> None:
            QApplication.clipboard().setImage(drawn[0])
            self._session.tell(f"The picture is on the clipboard. {drawn[1]}".strip())

        self._session.ask(draw, copy, "copy picture", lasting=True)

    def menu_for(self, node: int | None) -> QMenu:
        menu, view = QMenu(self), self.canvas.view
        if view and node is not None:
            if not view.cards.tree.is_leaf[node]:
                menu.addAction("Unfold" if view.is_folded(node) else "Fold", partial(self.canvas.toggle, node))
                menu.addAction("Unfold all below", partial(self.canvas.toggle, node, True))
                menu.addSeparator()
            for edit in edits_at(self._session, node, self):
                menu.addAction(edit.title, edit.apply).setEnabled(not self._session.is_stale)
            menu.addAction("Copy the rule", partial(QApplication.clipboard().setText, view.cards.rules.rule(node)))
            menu.addSeparator()
        menu.addAction("Fit to the window", self.fit)
        menu.addAction("Fold to what is legible", self.fold_to_fit)
        menu.addAction("Unfold everything", self.unfold_all)
        menu.addAction("Copy the picture", self.copy_picture)
        return menu

    def _add_buttons(self) -> None:
        row = QHBoxLayout(self.canvas)
        row.setContentsMargins(0, 0, 6, 0)
        row.setSpacing(0)
        row.addStretch()
        for text, name, action in (
            ("−", "Zoom out", self.zoom_out),
            ("+", "Zoom in", self.zoom_in),
            ("Fit", "Fit the tree to the window", self.fit),
            ("All", "Unfold everything, or fold it again", self._toggle_all),
        ):
            button = QToolButton()
            button.setText(text)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setFixedHeight(21)
            button.clicked.connect(action)
            describe(button, name, name)
            row.addWidget(button, alignment=Qt.AlignmentFlag.AlignTop)

    def _toggle_all(self) -> None:
        if self.canvas.view and self.canvas.view.layout.is_folded.any():
            self.unfold_all()
        else:
            self.fold_to_fit()

    def _open_menu(self, at: QPoint) -> None:
        if view := self.canvas.view:
            if hit := view.part_at(at.x(), at.y()):
                self._session.select_node(hit[0])
            menu = self.menu_for(self._session.selected_node)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(self.canvas.mapToGlobal(at))

    def _with_view(self, change: Callable[[TreeView], object]) -> None:
        if self.canvas.view:
            change(self.canvas.view)
            self.canvas.draw_idle()

    def _forget(self) -> None:
        self.canvas.view = None

    def _show_model(self) -> None:
        session, canvas = self._session, self.canvas
        if session.model is None:
            canvas.view = None
        elif canvas.view:
            canvas.view.show(session.model, session.selected_node)
        else:
            emphasis = Emphasis(session.selected_node, ghosts=session.show_ghosts)
            canvas.view = TreeView(session.model, session.palette, canvas.width(), canvas.height(), emphasis)
        self._show_row(session.selected_row, reveal=False)
        canvas.draw_idle()
        if (result := session.result) and result.test:
            session.ask(lambda _: NodeTests.of(result).contradicted, partial(self._mark, result), "contradicted leaves")
        elif canvas.view:
            canvas.view.emphasise(contradicted=frozenset())

    def _mark(self, result: Result, contradicted: frozenset[int]) -> None:
        view = self.canvas.view
        if view and self._session.result is result and (changed := contradicted ^ view.emphasis.contradicted):
            shows = any(view.layout.place_of(node) is not None for node in changed)
            if shows or not (contradicted and view.emphasis.contradicted):  # The legend names the mark while in use.
                self.canvas.draw_idle()
            view.emphasise(contradicted=contradicted)

    def _show_selection(self, node: int | None) -> None:
        if (view := self.canvas.view) and node != view.emphasis.selected:
            view.emphasise(selected=node)
            if node is not None:
                view.reveal(node)
            self.canvas.setAccessibleDescription("" if node is None else view.cards.words(node))
            self.canvas.draw_idle()

    def _show_row(self, row: int | None, reveal: bool = True) -> None:
        session, view = self._session, self.canvas.view
        if view:
            result = session.result
            is_known = result is not None and result.question.reading is session.reading
            path = row_path(result, row) if result and is_known and row is not None else []
            view.emphasise(lit=frozenset(path))
            if path and reveal:
                view.reveal(*path)
            self.canvas.draw_idle()

    def _show_ghosts(self) -> None:
        self._with_view(lambda view: view.emphasise(ghosts=self._session.show_ghosts))

    def _show_theme(self) -> None:
        self.canvas.figure.set_facecolor(self._session.palette.background)
        self._with_view(lambda view: view.set_palette(self._session.palette))
        self.canvas.draw_idle()

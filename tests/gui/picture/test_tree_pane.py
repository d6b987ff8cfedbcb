import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from core.drawing.style import DARK
from gui.picture.canvas import TreePane
from gui.picture.rules_tab import LIFT, RULE, RulesTab
from tests.cases.models import random_model
from tests.gui.driving import open_table, settle

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def pane(session, qtbot):
    qtbot.addWidget(pane := TreePane(session))
    pane.resize(820, 400)
    pane.show()
    return pane


def point_of(pane, node, down=8):
    view = pane.canvas.view
    place = view.layout.place_of(node)
    return QPoint(int(view.scene.x[place]), int(view.scene.y[place] + down * view.camera.zoom))


def test_clicks_select_fold_and_unfold(session, pane, qtbot):
    session.show_model(random_model(2, nodes=300), "random")
    view = pane.canvas.view
    qtbot.mouseClick(pane.canvas, LEFT, pos=point_of(pane, 1))
    assert session.selected_node == view.emphasis.selected == 1
    qtbot.mouseDClick(pane.canvas, LEFT, pos=point_of(pane, 1))
    assert view.is_folded(1)
    qtbot.mouseClick(pane.canvas, LEFT, pos=point_of(pane, 1, down=72))
    assert not view.is_folded(1)
    qtbot.mouseClick(pane.canvas, LEFT, pos=QPoint(3, 40))
    assert session.selected_node is None


def test_wheel_pinch_drag_and_fit(session, pane, qtbot):
    session.show_model(random_model(nodes=30), "random")
    view, canvas, at = pane.canvas.view, pane.canvas, QPointF(400, 200)
    fitted = view.camera
    phase = Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(canvas, QWheelEvent(at, at, QPoint(), QPoint(0, 240), LEFT, NO_KEYS, phase, False))
    assert view.camera.zoom == pytest.approx(1.44 * fitted.zoom)
    pinch, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(canvas, QNativeGestureEvent(pinch, device, 2, at, at, at, 0.5, QPointF()))
    assert view.camera.zoom == pytest.approx(1.5 * 1.44 * fitted.zoom)
    zoomed = view.camera
    qtbot.mousePress(canvas, LEFT, pos=QPoint(300, 200))
    qtbot.mouseMove(canvas, QPoint(350, 230))
    qtbot.mouseRelease(canvas, LEFT, pos=QPoint(350, 230))
    assert (view.camera, session.selected_node) == (zoomed.moved(50, 30), None)
    pane.fit()
    assert view.camera == fitted


def test_arrow_keys_walk_to_a_leaf_through_the_folds(session, pane, qtbot):
    model = random_model(nodes=2000)
    session.show_model(model, "random")
    for _ in range(model.tree.depth.max() + 1):
        qtbot.keyClick(pane.canvas, Qt.Key.Key_Down)
    leaf, at = session.selected_node, point_of(pane, session.selected_node)
    assert model.tree.is_leaf[leaf]
    assert pane.canvas.view.part_at(at.x(), at.y()) == (leaf, "card")
    qtbot.keyClick(pane.canvas, Qt.Key.Key_Up)
    assert session.selected_node == model.tree.parent[leaf]


def test_hovering_gives_shortened_text_whole(session, pane):
    model = random_model(nodes=5, widths=(5,))
    session.show_model(model, "random")
    at = point_of(pane, 5, down=-8)
    QApplication.sendEvent(pane.canvas, QHelpEvent(QEvent.Type.ToolTip, at, pane.canvas.mapToGlobal(at)))
    assert model.features[3].levels[4] in QToolTip.text()
    QToolTip.hideText()


def test_a_selected_row_lights_the_way_to_its_leaf(session, pane):
    open_table(session, "iris", prune="none")
    session.select_row(70)
    view = pane.canvas.view
    path = session.model.tree.path(session.result.arrivals.node[70])
    assert view.emphasis.lit == set(path) <= set(view.layout.nodes)


def test_zoom_and_selection_outlast_a_change_of_pruning(session, pane):
    open_table(session, "diabetes", prune="none")
    session.select_node(2)
    pane.zoom_in()
    zoom, at = pane.canvas.view.camera.zoom, point_of(pane, 2)
    session.change_settings("pruning", prune="pep")
    settle(session)
    assert (pane.canvas.view.camera.zoom, pane.canvas.view.emphasis.selected, point_of(pane, 2)) == (zoom, 2, at)


def test_the_dark_theme_and_the_clipboard(session, pane):
    session.show_model(random_model(nodes=7), "random")
    session.set_palette(DARK)
    assert pane.canvas.grab().toImage().pixelColor(3, 200) == QColor(DARK.background)
    pane.copy_picture()
    settle(session)
    assert QApplication.clipboard().image().width() > 800
    QApplication.clipboard().clear()


def test_the_rules_sort_and_stay_linked_to_the_picture(session, pane, qtbot):
    open_table(session, "diabetes", prune="none")
    qtbot.addWidget(tab := RulesTab(session))
    tab.show()
    tab.table.sortByColumn(LIFT, Qt.SortOrder.DescendingOrder)
    lifts = [float(tab.model.text(line, LIFT)) for line in range(session.model.tree.leaf_count)]
    assert lifts == sorted(lifts, reverse=True)
    tab.table.selectRow(1)
    assert pane.canvas.view.layout.place_of(session.selected_node) is not None
    assert pane.canvas.view.cards.rules.rule(session.selected_node) == tab.model.text(1, RULE)
    session.select_node(int(tab.model.leaves[4]))
    assert tab.table.currentIndex().row() == 4

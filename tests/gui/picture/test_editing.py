import pytest
from PySide6.QtCore import Qt

from core.tree.splits import split_at
from gui.picture.node_pane import NodePane
from gui.picture.split_dialog import SplitDialog
from tests.cases.models import random_model
from tests.gui.driving import open_table, settle


@pytest.fixture
def pane(session, qtbot):
    qtbot.addWidget(pane := NodePane(session))
    pane.show()
    return pane


def press(session, pane, node, title):
    session.select_node(node)
    settle(session)
    (button,) = [button for button in pane.buttons if button.isVisible() and button.text() == title]
    button.click()
    settle(session)
    return next((dialog for dialog in pane.findChildren(SplitDialog) if dialog.isVisible()), None)


def root_split(session):
    return split_at(session.model.tree, session.model.features, 0)


def test_a_node_shows_its_rule_figures_rivals_and_reasons(session, pane):
    open_table(session, "diabetes")
    session.select_node(1)
    settle(session)
    tree, result = session.model.tree, session.result
    assert pane.rule.text() == f"plas ≤ {root_split(session).cuts[0]:g}"
    assert pane.facts["Training"].endswith(f"of {tree.rows[1]:.0f} rows")
    tested = result.arrivals.share_through(tree, 1)[result.test.rows].sum()
    assert pane.facts["Test"].endswith(f"of {tested:.0f} rows")
    assert pane.bars.bars[0].name.startswith(session.model.features[tree.column[1]].name)
    assert pane.pruning.text() == result.pruning_words(1) != ""


def test_a_model_without_its_data_can_be_read_but_not_edited(session, pane):
    session.show_model(random_model(nodes=5, widths=(5,)), "random")
    session.select_node(2)
    assert pane.rule.text().startswith("Band is <15")
    assert pane.rule.textFormat() == Qt.TextFormat.PlainText
    assert pane.reason.text() == "No split gains enough to tell its rows apart."
    assert not any(button.isVisible() for button in pane.buttons)


def test_prune_restore_grow_on_and_undo(session, pane):
    open_table(session, "diabetes")
    leaves = session.model.tree.leaf_count
    press(session, pane, 1, "Prune here")
    assert session.model.tree.is_leaf[1] and session.model.edited[1]
    assert pane.reason.text() == "It was pruned by hand."
    press(session, pane, 1, "Restore")
    assert session.model.tree.leaf_count == leaves
    leaf = int((session.model.tree.rows * session.model.tree.is_leaf).argmax())
    press(session, pane, leaf, "Grow on from here")
    assert not session.model.tree.is_leaf[leaf]
    session.step(-1)
    settle(session)
    assert session.model.tree.leaf_count == leaves


def test_moving_a_cut_shows_its_effect_before_it_is_made(session, pane, qtbot):
    open_table(session, "diabetes", test_share=0)
    dialog, plas = press(session, pane, 0, "Move the cut…"), session.question.table["plas"].values
    assert not dialog.apply.isEnabled()
    for stop in range(20, 31):
        dialog.editor.sliders[0].setValue(stop)
    settle(session)
    assert dialog.branches.bars[0].figure.endswith(f"of {(plas <= float(dialog.editor.boxes[0].text())).sum()} rows")
    assert not session.choices.edits
    for typed, is_usable in (("lots", False), ("5000", False), ("140", True)):
        dialog.editor.boxes[0].clear()
        qtbot.keyClicks(dialog.editor.boxes[0], typed)
        settle(session)
        assert dialog.apply.isEnabled() == is_usable
    dialog.apply.click()
    settle(session)
    assert root_split(session).cuts == (140,)
    assert session.model.tree.rows[1] == (plas <= 140).sum()


def test_another_column_with_its_levels_regrouped(session, pane):
    open_table(session, "weather-nominal", algorithm="id3")
    dialog = press(session, pane, 0, "Split on another column…")
    dialog.table.selectRow(3)
    settle(session)
    levels = dialog.editor.levels
    levels.topLevelItem(1).child(0).setSelected(True)
    levels.hovered.emit(0)
    settle(session)
    assert [bar.name for bar in dialog.branches.bars] == ["hot, mild", "cool"]
    levels.dropped.emit(0)
    settle(session)
    dialog.apply.click()
    settle(session)
    assert root_split(session).groups == (("hot", "mild"), ("cool",))
    assert pane.reason.text() == "This split was set by hand."

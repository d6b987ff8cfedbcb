import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton

from core.table.shaping import steps as s
from gui.shaping.filter_dialog import FORMULA
from gui.shaping.latest import LatestScore
from gui.shaping.offer import TargetOffer
from gui.shaping.steps import StepsPane, study_only
from tests.cases.steps import flights
from tests.gui.driving import open_table, settle, wait_until

FRAME = flights(300)


def opened(session, qtbot, tmp_path, frame, kind, **settings):
    frame.to_csv(tmp_path / "data.csv", index=False)
    widget = kind(session)
    qtbot.addWidget(widget)
    open_table(session, tmp_path / "data.csv", folds=2, **settings)
    return widget


@pytest.fixture
def pane(session, qtbot, tmp_path):
    pane = opened(session, qtbot, tmp_path, FRAME, StepsPane, target="delay")
    pane.show()
    return pane


def press(widget, text):
    next(each for each in widget.findChildren(QPushButton) if each.text() == text and not each.isHidden()).click()


def shown(widget):
    return " | ".join(label.text() for label in widget.findChildren(QLabel) if not label.isHidden())


def apply(pane):
    pane.dialog.apply_button.click()
    settle(pane.session)


def features(session):
    return [spec.name for spec in session.model.features]


def test_a_filter_is_built_changed_removed_and_undone(pane, session, qtbot):
    press(pane, "Filter rows…")
    (row,) = pane.dialog.rows
    row.column.setCurrentText("origin")
    row.levels.search.setText("jf")
    row.levels.list.item(0).setCheckState(Qt.CheckState.Checked)
    jfk = FRAME[FRAME.origin == "JFK"]
    wait_until(lambda: pane.dialog.effect.text() == f"Leaves {len(jfk)} of 300 rows.", 30)
    apply(pane)
    assert session.model.tree.rows[0] == jfk.delay.count()
    assert f"Keep rows where origin is JFK | leaves out {300 - len(jfk)} rows" in shown(pane)
    assert f"{jfk.delay.count()} of 300 rows" in shown(pane) and "blank in delay" in shown(pane)

    press(pane, "Change")
    pane.dialog.action.setCurrentText("Leave out")
    apply(pane)
    changed = (s.Filter((s.Criterion("origin", "in", ("JFK",)),), keep=False),)
    assert session.choices.steps == changed

    press(pane, "Remove")
    settle(session)
    assert session.model.tree.rows[0] == FRAME.delay.count()
    session.step(-1)
    assert session.choices.steps == changed


@pytest.mark.parametrize(("formula", "cause"), [("km < 0", "no rows"), ("<b>", "cannot be read"), ("kn > 1", '"kn"')])
def test_a_step_that_fails_stays_in_its_builder_and_the_work_stays(pane, session, formula, cause):
    before = session.result
    press(pane, "Filter rows…")
    pane.dialog.mode.setCurrentText(FORMULA)
    pane.dialog.formula.setText(formula)
    apply(pane)
    assert pane.dialog.isVisible() and cause in pane.dialog.effect.text() and session.result is before


def test_a_new_column_names_itself_and_joins_the_predictors(pane, session):
    press(pane, "New column…")
    pane.dialog.left.setCurrentText("air time")
    pane.dialog.right.setCurrentText("km")
    apply(pane)
    press(pane, "New column…")
    pane.dialog.kind.setCurrentText("Days between two dates")
    apply(pane)
    assert features(session)[-2:] == ["air time ÷ km", "days from sched to booked"]


def test_levels_are_grouped(pane, session, qtbot):
    press(pane, "Group levels…")
    pane.dialog.column.setCurrentText("carrier")
    editor = pane.dialog.editor
    for level in ("AA", "UA"):
        editor.view.selectRow(editor.model.levels.index(level))
    qtbot.keyClicks(editor.name, "big\r")
    apply(pane)
    assert "carrier" not in features(session)
    assert set(session.model.features[-1].levels) == {"big", "B6", "F9", "DL"}


def test_the_target_is_shaped_and_shaped_anew(pane, session, qtbot):
    press(pane, "Shape the target…")
    qtbot.keyClicks(pane.dialog.above, "15")
    pane.dialog.blank_class.click()
    apply(pane)
    assert set(session.model.target.classes) == {"above 15", "up to 15", "(blank)"}

    press(pane, "Change")
    assert pane.dialog.above.text() == "15" and pane.dialog.blank_class.isChecked()
    pane.dialog.column.setCurrentText("booked")
    apply(pane)
    assert session.model.target.name == "booked" and "another column is predicted" in shown(pane)
    assert not [name for name in features(session) if "booked" in name]


def test_study_only_the_rows_of_a_node(pane, session):
    rows = session.model.tree.rows[2]
    study_only(session, 2)
    settle(session)
    assert session.model.tree.rows[0] == rows and "Keep rows where" in shown(pane)


def test_a_model_without_its_data_lists_its_steps(pane, session):
    study_only(session, 1)
    settle(session)
    words = session.choices.steps[0].words
    session.show_model(session.model, "saved")
    settle(session)
    assert words in shown(pane) and not any(button.isEnabled() for button in pane.buttons)


def test_a_skewed_target_is_offered_the_log_scale(session, qtbot, tmp_path):
    offer = opened(session, qtbot, tmp_path, FRAME.assign(delay=np.exp(FRAME.delay / 10)), TargetOffer, target="delay")
    press(offer, "Use the log scale")
    settle(session)
    assert session.model.recipe.log_scale and "skewed" not in shown(offer)


def test_the_latest_rows_are_scored_while_the_tree_cuts_on_a_date(session, qtbot, tmp_path):
    frame = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=200), "sales": np.arange(200) // 2 * 1.5})
    notice = opened(session, qtbot, tmp_path, frame, LatestScore, target="sales", use=("day",))
    assert notice.isVisible() and "latest 50 rows it scores R² -" in notice.label.text()
    press(notice, "Test this way")
    settle(session)
    assert notice.isHidden() and len(session.result.test.rows) == 50

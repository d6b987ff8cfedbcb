import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from core.evaluation.metrics import measure
from core.progress import Progress
from core.settings import DECLARATIONS, Settings
from core.study.choices import Choices
from core.study.judging.candidates import figures_of
from gui.panel.balance import ClassBalance
from gui.panel.class_weights import WeightsDialog
from gui.panel.fields import PriceRule
from gui.panel.held_out import HeldOutRows
from gui.panel.panel import Panel
from gui.pruning.scored_list import ColumnTitles
from gui.pruning.size_chart import SizeChart
from gui.pruning.sizes import Sizes
from gui.widgets import Section
from tests.gui.driving import open_table, pick, settle, type_into

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def sizes(session):
    return Sizes(session, session)


@pytest.fixture
def panel(session, sizes, qtbot):
    panel = Panel(session, sizes)
    qtbot.addWidget(panel)
    for section in panel.findChildren(Section):
        section.set_open(True)
    panel.show()
    return panel


def test_every_setting_but_those_of_the_tabs_has_a_named_control_with_a_tooltip(panel):
    for name, declared in DECLARATIONS.items():
        if declared.group not in ("columns", "decision") and name not in ("prune", "size"):
            assert panel.field(name).accessibleName() and panel.field(name).toolTip()


def test_automatic_values_show_what_was_chosen(session, panel):
    open_table(session, "credit-g")
    settings = session.question.settings
    assert panel.field("target").currentText() == "class (guess)"
    assert panel.field("min_samples_leaf").lineEdit().placeholderText() == f"{settings.min_samples_leaf} (auto)"
    assert panel.findChild(HeldOutRows).currentText() == "25% at random (auto)"
    assert panel.findChild(ClassBalance).words == "70% good, 30% bad"


def test_typing_a_limit_regrows_and_nonsense_is_refused(session, panel):
    open_table(session, "iris", prune="none")
    type_into(panel.field("max_depth"), "2")
    type_into(panel.field("max_depth"), "deep")
    settle(session)
    assert (session.model.tree.depth.max(), panel.field("max_depth").text()) == (2, "2")
    assert "whole number" in session.messages[-1]
    type_into(panel.field("max_depth"), "")
    assert session.choices.settings.max_depth is None


def test_options_that_do_not_apply_are_hidden(session, panel):
    open_table(session, "cpu")
    shown = [method for method, row in panel.methods.rows.items() if row.isVisible()]
    assert shown == ["none", "ccp", "rep", "validation"]
    assert not panel.field("focus").isVisible() and not panel.field("algorithm").buttons["id3"].isEnabled()


def test_each_method_gives_the_leaves_and_score_that_its_row_promised(session, panel, qtbot):
    open_table(session, "iris", folds=3)
    for row in panel.methods.rows.values():
        promised = row.figures
        qtbot.mouseClick(row, LEFT)
        settle(session)
        assert promised.leaves == str(session.model.tree.leaf_count)
        assert promised.score == f"{measure(session.cross_validation)['accuracy']:.1%}"


def test_scores_are_marked_out_of_date_only_by_a_change_that_affects_them(session, panel):
    open_table(session, "iris", folds=3)
    panel.methods.rows["pep"].click()
    assert all(row.is_current for row in panel.methods.rows.values())
    session.change_settings("depth", max_depth=2)
    assert not any(row.is_current for row in panel.methods.rows.values())
    settle(session)
    assert all(row.is_current for row in panel.methods.rows.values())


def test_the_arrow_keys_step_the_slider_through_every_size(session, panel, sizes, qtbot):
    open_table(session, "iris", alpha=1.0, min_samples_leaf=1, folds=3)
    seen = [session.model.tree.leaf_count]
    for _ in sizes.curve.leaves[1:]:
        qtbot.keyClick(panel.slider, Qt.Key.Key_Right)
        settle(session)
        seen.append(session.model.tree.leaf_count)
    assert seen == list(sizes.curve.leaves) and len(seen) > 4


@pytest.mark.parametrize(("prune", "answer"), [(None, "tempered"), ("rep", "mean"), ("none", "mean")])
def test_the_slider_keeps_what_leaves_predict_and_its_curve(session, panel, sizes, qtbot, prune, answer):
    open_table(session, "cpu", target="class", prune=prune, folds=3)
    curves = []
    sizes.curve_changed.connect(lambda: curves.append(sizes.curve))
    qtbot.keyClick(panel.slider, Qt.Key.Key_Left)
    settle(session)
    assert isinstance(session.settings.alpha, float)
    assert session.model.settings.leaf_answer == answer
    assert not curves  # A new curve would end a drag.


def test_taking_the_size_over_by_hand_changes_no_prediction_and_plain_means_are_one_pick_away(session, panel):
    before = open_table(session, "cpu", target="class", folds=3).model
    rule = panel.findChild(PriceRule)
    rule.send(None)
    settle(session)
    assert isinstance(session.settings.alpha, float)
    assert session.model.answers.tolist() == before.answers.tolist()
    panel.field("leaf_answer").send("mean")
    settle(session)
    assert session.model.answers[:, 0].tolist() == before.tree.mean.tolist() != before.answers[:, 0].tolist()


@pytest.mark.parametrize("settings", [{"leaf_answer": "mean"}, {"leaf_answer": "tempered", "alpha": 100.0}])
def test_the_selected_method_describes_the_tree_on_show(session, panel, settings):
    open_table(session, "cpu", target="class", folds=3, **settings)
    figures = panel.methods.rows["ccp"].figures
    assert figures == figures_of(session.study, session.choices, Progress())
    other = session.choices.with_settings(leaf_answer=None)
    assert figures != figures_of(session.study, other, Progress())


def test_going_back_to_an_automatic_size_forgets_the_slider(session, panel, qtbot):
    before = open_table(session, "cpu", target="class", prune="ccp", folds=3).choices
    qtbot.keyClick(panel.slider, Qt.Key.Key_Left)
    settle(session)
    assert session.choices != before
    panel.aims.rows["readable"].click()
    assert session.choices == before


def test_a_drag_on_the_chart_ends_on_the_last_size_and_is_one_step_to_undo(session, sizes, qtbot):
    chart = SizeChart(session, sizes)
    qtbot.addWidget(chart)
    chart.resize(800, 120)
    chart.show()
    before = open_table(session, "iris", min_samples_leaf=1, folds=3).choices
    points = [QPoint(round(chart.x_of(leaves)), 60) for leaves in sizes.curve.leaves]
    qtbot.mousePress(chart, LEFT, pos=points[0])
    for point in points[1:]:
        qtbot.mouseMove(chart, point)
    qtbot.mouseRelease(chart, LEFT, pos=points[-1])
    settle(session)
    assert session.model.tree.leaf_count == sizes.curve.leaves[-1]
    session.step(-1)
    assert session.choices == before


def test_an_aim_is_the_way_back_from_a_size_set_by_hand(session, panel, sizes):
    automatic = open_table(session, "iris", folds=3).model.tree.leaf_count
    sizes.go_to(0)
    settle(session)
    assert session.model.tree.leaf_count == 1 and not any(row.isChecked() for row in panel.aims.rows.values())
    panel.aims.rows["readable"].click()
    settle(session)
    assert session.model.tree.leaf_count == automatic > 1


def test_the_latest_rows_can_be_the_test_rows(session, panel, tmp_path):
    days = pd.date_range("2024-01-01", periods=200)
    pd.DataFrame({"day": days, "x": np.arange(200) % 7, "y": np.where(np.arange(200) % 7 > 3, "a", "b")}).to_csv(
        tmp_path / "days.csv", index=False
    )
    open_table(session, tmp_path / "days.csv", target="y", folds=0)
    pick(panel.findChild(HeldOutRows), "Latest by day")
    settle(session)
    assert session.question.partition.test.min() > session.question.partition.train.max()


def test_typed_class_weights_reach_the_model(session, panel, monkeypatch):
    open_table(session, "iris", folds=0)
    monkeypatch.setattr(WeightsDialog, "exec", lambda dialog: [*dialog.boxes.values()][1].setValue(5) or True)
    pick(panel.field("class_weight"), "Type them…")
    settle(session)
    assert session.model.target.class_weights == (1, 5, 1)


def test_suggest_sets_limits_and_reset_takes_all_but_the_question_back(session, panel):
    open_table(session, "iris", target="class", folds=3)
    panel.suggest()
    settle(session)
    assert session.choices.settings.min_samples_leaf and "suggests" in session.messages[-1]
    panel.reset()
    assert session.choices == Choices(settings=Settings(target="class"))


def test_the_list_of_methods_names_the_metric_that_weighted_rows_call_for(session, panel, tmp_path):
    rows = (f"{row % 17},{9 if row % 2 else 1},{'ab'[row % 2]}\n" for row in range(80))
    (path := tmp_path / "even until weighted.csv").write_text("x,w,y\n" + "".join(rows), encoding="utf-8")
    open_table(session, path, target="y", weight_column="w", folds=2)
    assert panel.findChild(ColumnTitles).accessibleName() == "Leaves and AUC"


def test_the_wheel_over_a_control_changes_nothing(session, panel):
    before = open_table(session, "diabetes").choices
    for control in (panel.field("criterion"), panel.field("max_depth"), panel.slider):
        at, held = QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        turn = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *held, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(control, turn)
        assert session.choices == before

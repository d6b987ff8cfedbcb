import numpy as np
import pytest
from PySide6.QtCore import Qt

from core.study.changing.edits import prune_here
from gui.evaluation.compare_tab import CompareTab
from gui.evaluation.evaluation_tab import EvaluationTab
from gui.tabs import Tabs
from tests.gui.driving import open_table, settle, wait_until


@pytest.fixture
def shown(session, qtbot):
    def show(kind):
        qtbot.addWidget(tab := kind(session))
        tab.resize(1100, 480)
        tab.show()
        settle(session)
        return tab

    return show


@pytest.fixture
def click_cell(session, qtbot):
    def click(table, line, column):
        centre = table.visualRect(table.model().index(line, column)).center()
        qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=centre)
        settle(session)

    return click


def test_the_tab_opens_with_the_verdict_and_a_cell_leads_to_its_rows(session, shown, click_cell):
    open_table(session, "credit-g", folds=2)
    tab, question = shown(EvaluationTab), session.question
    assert tab.headline.text().startswith("On 250 test rows")
    wait_until(lambda: all(view.canvas.figure for view in tab.charts), seconds=30)
    click_cell(tab.confusion, 1, 0)
    rows = session.shown_rows
    assert str(len(rows)) == tab.confusion.model().index(1, 0).data()
    assert np.isin(rows, question.partition.test).all()
    assert (question.actual[rows] == 1).all()
    assert (session.model.answer(session.result.arrivals).classes[rows] == 0).all()


def test_a_wide_matrix_stands_beside_the_scores(session, shown):
    open_table(session, "contact-lenses", folds=2)
    tab = shown(EvaluationTab)
    tab.resize(tab.scores.sizeHint().width() + tab.confusion.sizeHint().width() + 120, 480)
    settle(session)
    assert tab.words.y() < tab.detail.y() == tab.scores.parentWidget().y()


def test_a_click_on_a_cell_leaves_the_focus_with_the_tabs(session, window, click_cell):
    open_table(session, "iris", folds=2)
    session.show_tab("Evaluation")
    settle(session)
    click_cell(window.findChild(EvaluationTab).confusion, 0, 0)
    assert window.focusWidget() is window.findChild(Tabs).bar


def test_the_cutoff_and_the_costs_reach_the_model_and_the_scores(session, shown, qtbot):
    open_table(session, "credit-g", folds=2)
    tab = shown(EvaluationTab)
    controls, recall = tab.decision, tab.evaluation.samples[0].scores["recall"]
    controls.slider.setValue(10)
    settle(session)
    assert session.model.target.cutoff == 0.1
    assert tab.evaluation.samples[0].scores["recall"] > recall
    controls.fields["miss_cost"].selectAll()
    qtbot.keyClicks(controls.fields["miss_cost"], "3\r")
    settle(session)
    assert (session.model.target.cutoff, controls.slider.value()) == (0.25, 25)
    assert "mistakes cost" in tab.details.text()
    controls.reset.click()
    settle(session)
    assert tab.evaluation.samples[0].scores["recall"] == recall


def test_the_tabs_follow_from_nothing_to_numbers_to_a_saved_model(session, shown):
    tab, compare_tab = shown(EvaluationTab), shown(CompareTab)
    assert tab.notice.isVisible() and compare_tab.notice.isVisible()
    open_table(session, "cpu", target="class", folds=2)
    assert "of the variation" in tab.headline.text()
    assert not (tab.decision.isVisible() or tab.confusion.isVisible())
    assert len(compare_tab.comparison.entries) == 4
    session.show_model(session.model, "saved", session.result.evaluation(session.cross_validation))
    assert "of the variation" in tab.headline.text()
    assert compare_tab.notice.isVisible()


def test_a_hidden_tab_asks_for_nothing(session, qtbot):
    tabs = EvaluationTab(session), CompareTab(session)
    for tab in tabs:
        qtbot.addWidget(tab)
    open_table(session, "weather-nominal")
    assert (tabs[0].evaluation, tabs[1].entries) == (None, {})


def test_a_click_adopts_a_tree_which_is_then_set_against_the_pinned_one(session, shown, click_cell, qtbot):
    open_table(session, "diabetes", folds=2)
    tab, before = shown(CompareTab), session.choices
    entries = dict(tab.entries)
    tab.yardsticks.pin_button.click()
    click_cell(tab.table, 0, 2)
    assert (session.model.settings.algorithm, session.model.settings.prune) == ("id3", "none")
    assert tab.table.model().index(0, 2).data().endswith(f"· {session.model.tree.leaf_count:,}")
    assert tab.entries == entries  # Nothing was scored again.
    assert "Now: ID3, unpruned" in tab.yardsticks.pin_words.text()
    tab.yardsticks.back.click()
    settle(session)
    assert session.choices == before

    canvas, largest = tab.chart.canvas, max(tab.comparison.entries, key=lambda entry: entry.leaves)
    canvas.draw()
    qtbot.mouseClick(
        canvas, Qt.MouseButton.LeftButton, pos=canvas.place_of(largest.leaves, largest.score.value).toPoint()
    )
    assert session.choices == largest.choices


def test_the_forest_outlasts_pruning_but_not_another_question(session, shown):
    open_table(session, "cpu", target="class", test_share=0.3, folds=0)
    tab = shown(CompareTab)
    assert "--folds" in tab.words.text()
    tab.yardsticks.forest_button.click()
    session.change_settings("pruning", prune="none")
    settle(session)
    assert tab.yardsticks.forest_words.text().startswith("A forest of 100 trees has test R²")
    session.change_settings("target", target="MMAX")
    settle(session)
    assert tab.yardsticks.forest is None
    assert tab.yardsticks.forest_button.isEnabled()


def test_comparing_can_be_cancelled_and_carried_on(session, shown):
    tab = shown(CompareTab)
    tab.hide()
    open_table(session, "cpu", target="class", folds=2)
    tab.show()
    session.cancel()
    settle(session)
    assert tab.resume.isVisible() and not tab.entries
    tab.resume.click()
    settle(session)
    assert len(tab.entries) == 4 and not tab.resume.isVisible()


def test_an_edited_tree_is_not_passed_off_as_one_of_the_compared(session, shown):
    open_table(session, "cpu", target="class", folds=2)
    tab = shown(CompareTab)
    assert tab.table.figures.look(1, 0)["bold"]
    session.change(prune_here(session.result, 1), "pruning by hand")
    settle(session)
    assert not tab.table.figures.look(1, 0)["bold"]
    assert "none of your hand edits" in tab.words.text()

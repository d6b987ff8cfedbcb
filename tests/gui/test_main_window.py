import random
import threading

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPushButton,
    QSlider,
    QWidget,
)

from core.drawing.style import DARK
from core.progress import Progress
from core.resources import DOCS
from core.study.changing.edits import prune_here
from core.study.keeping.saving import save_work
from core.study.study import Study
from gui import faults
from gui.folders import recent_files
from gui.help import HelpWindow
from gui.main_window import MainWindow
from gui.panel.fields import Choice
from gui.tabs import TABS
from gui.widgets import Section
from tests.gui.driving import open_table, settle, type_into, wait_until
from tests.helpers.studies import TABLES


def test_a_sample_opens_from_the_welcome_page_with_its_score_beside_guessing(window, session):
    cards = [button for button in window.welcome.findChildren(QAbstractButton) if "Penguins" in button.accessibleName()]
    cards[0].click()
    settle(session)
    headline = window.workspace.headline
    assert window.has_work and "penguins.csv" in window.windowTitle()
    assert "cross-validated accuracy" in headline.scores.text() and "always guessing" in headline.scores.text()
    assert "folds agree" in headline.detail.text()


def test_a_dropped_file_opens_and_joins_the_recent_files(window, session):
    dropped, path = QMimeData(), TABLES / "watermelon-2.csv"
    dropped.setUrls([QUrl.fromLocalFile(path)])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, dropped, *buttons))
    settle(session)
    assert (len(session.reading.table), recent_files()) == (17, [path])


def test_a_file_asked_for_while_the_libraries_load_opens_afterwards(window, session):
    window.start()
    window.open_path(TABLES / "weather-nominal.csv")
    settle(session)
    assert session.name == "weather-nominal.csv" and session.model


def test_pasted_cells_give_the_same_tree_as_their_file(window, session):
    from_file = open_table(session, "weather-nominal").model
    QApplication.clipboard().setText("one word")
    window.menus.named["Paste cells as a new table"].trigger()
    assert "no table" in window.toast.label.text()
    QApplication.clipboard().setText((TABLES / "weather-nominal.csv").read_text("utf-8").replace(",", "\t"))
    window.menus.named["Paste cells as a new table"].trigger()
    settle(session)
    assert session.model is not from_file and np.array_equal(session.model.tree.identity, from_file.tree.identity)


def test_a_file_that_reads_two_ways_is_asked_about_and_opens_as_chosen(window, session, tmp_path, monkeypatch):
    (tmp_path / "dates.csv").write_text("day,y\n03/04/2026,a\n05/06/2026,b\n07/02/2026,a\n", "utf-8")
    monkeypatch.setattr("gui.reading.question.ask_reading", lambda _, unclear: unclear.alternatives[-1].options)
    open_table(session, tmp_path / "dates.csv")
    assert session.model and session.reading.table["day"].spec.date_order == session.choices.reading.date_order


def test_noise_is_called_no_pattern_above_the_picture(window, session, tmp_path):
    noise = np.random.default_rng(1)
    table = pd.DataFrame(noise.normal(size=(200, 3)), columns=["a", "b", "c"]).assign(y=noise.choice(["p", "q"], 200))
    table.to_csv(tmp_path / "noise.csv", index=False)
    open_table(session, tmp_path / "noise.csv", target="y")
    assert window.workspace.notice.label.isVisible() and "no pattern" in window.workspace.notice.label.text().lower()


def test_a_leak_that_was_left_out_is_named_above_the_picture(window, session, tmp_path):
    table = pd.read_csv(TABLES / "diabetes.csv")
    table.assign(**{"<b>treated": table["class"].str[-8:]}).to_csv(tmp_path / "leaky.csv", index=False)
    open_table(session, tmp_path / "leaky.csv", target="class", folds=0, prune="pep")
    assert '"<b>treated" (Gives the answer away)' in window.workspace.notice.label.text()
    window.workspace.notice.more.click()
    assert window.workspace.tabs.title == "Columns"


def test_a_picture_that_lags_behind_the_settings_is_veiled_and_says_so(window, session):
    open_table(session, "weather-nominal")
    headline, released = window.workspace.headline, threading.Event()
    session.ask(lambda _: released.wait(), lambda _: None, "slow save", lasting=True)
    try:
        wait_until(lambda: session.runner.is_running)
        session.change_settings("depth", max_depth=1)
        wait_until(headline.veil.isVisible)
        assert "before your last change" in headline.detail.text()
    finally:
        released.set()
    settle(session)
    assert not headline.veil.isVisible() and "depth 1" in headline.scores.text()


def test_an_edited_tree_does_not_borrow_the_cross_validation_of_the_unedited(window, session):
    open_table(session, "iris", folds=3)
    session.change(prune_here(session.result, 2), "prune here")
    settle(session)
    workspace = window.workspace
    assert "training accuracy" in workspace.headline.scores.text() and "agree" not in workspace.headline.detail.text()
    assert "without your hand edits" in workspace.chart.title
    assert workspace.panel.methods.rows["ccp"].figures.score == "–"


def test_a_saved_model_shows_its_saved_score_without_its_data(window, session, tmp_path):
    data = tmp_path / "flowers.csv"
    data.write_bytes((TABLES / "iris.csv").read_bytes())
    scores = open_table(session, data, folds=3).headline
    save_work(session.result, tmp_path / "flowers.pkl", session.cross_validation)
    data.unlink()
    window.open_path(tmp_path / "flowers.pkl")
    settle(session)
    assert session.study is None and window.workspace.headline.scores.text() == scores


def test_undo_has_its_usual_key_and_names_the_change(window, session, qtbot):
    open_table(session, "weather-nominal")
    window.workspace.panel.field("algorithm").buttons["id3"].click()
    assert window.menus.named["Undo"].text() == "&Undo algorithm"
    qtbot.keyClick(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert session.settings.algorithm == "cart" and not window.menus.named["Undo"].isEnabled()


def test_the_keyboard_reaches_every_pane_and_follows_the_panel_from_the_top(window, session, qtbot):
    open_table(session, "weather-nominal")
    workspace, reached = window.workspace, []
    for _ in range(8):
        workspace.focus_next_pane()
        reached.append(window.focusWidget())
    assert {workspace.tree.canvas, workspace.chart, workspace.tabs.bar} <= set(reached)
    workspace.panel.field("target").setFocus()
    names = []
    for _ in range(3):
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        names.append(window.focusWidget().accessibleName() or window.focusWidget().text())
    assert names[:2] == ["Focus on", "Shape the target…"] and "columns used" in names[2]


def test_every_tab_fits_a_small_screen_and_every_control_has_a_name(window, session):
    open_table(session, "weather-numeric")
    for title in TABS:
        window.menus.named[title].trigger()
        settle(session)
        assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 640
    nameless = [
        widget
        for widget in window.findChildren(QWidget)
        if isinstance(widget, QAbstractButton | QComboBox | QLineEdit | QSlider | QAbstractItemView)
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (widget.focusProxy() or widget.window() is not window)
        and not (widget.accessibleName() or isinstance(widget, QAbstractButton))
    ]
    assert nameless == []


def test_theme_and_layout_are_remembered(window, session):
    open_table(session, "weather-nominal")
    window.workspace.toggle_tabs()
    window.menus.named["Dark"].trigger()
    tabs_share = window.workspace.tabs.height() / window.height()
    window.close()
    again = MainWindow()
    again.resize(window.size())
    again.show()
    open_table(again.session, "weather-nominal")
    try:
        assert again.session.palette == DARK
        assert again.workspace.tabs.height() / again.height() == pytest.approx(tabs_share, abs=0.05)
    finally:
        again.session.close()
        again.deleteLater()


def test_a_bug_is_logged_and_can_be_copied_and_the_work_stays(window, session, monkeypatch):
    before, dialogs = open_table(session, "weather-nominal").result, []
    monkeypatch.setattr("sys.excepthook", faults.FaultReporter(window).report)
    monkeypatch.setattr(faults, "message_box", lambda _, text, *rest: dialogs.append(text) or faults.COPY)
    session.ask(lambda _: 1 / 0, print, "bug")
    wait_until(lambda: dialogs)
    assert (
        "ZeroDivisionError" in faults.log_file().read_text("utf-8")
        and "ZeroDivisionError" in QApplication.clipboard().text()
    )
    assert session.result is before


def test_the_manual_opens_on_the_tour_and_follows_its_links(window):
    manual = HelpWindow(window)
    assert "tour" in manual.contents.currentItem().text() and manual.contents.count() == len([*DOCS.glob("*.md")])
    manual.page.anchorClicked.emit(QUrl("columns.md"))
    assert manual.page.toPlainText().startswith((DOCS / "columns.md").read_text("utf-8").partition("\n")[0][2:])


def random_actions(window, dice):
    session, workspace, panel = window.session, window.workspace, window.workspace.panel

    def choose():
        combo = dice.choice([combo for combo in panel.findChildren(Choice) if combo.name != "class_weight"])
        if combo.count() and not combo.parentWidget().isHidden():
            combo.activated.emit(dice.randrange(combo.count()))

    def any_node():
        return dice.randrange(len(session.model.tree))

    def prune_by_hand():
        if session.result and not session.is_stale:
            session.change(prune_here(session.result, any_node()), "prune here")

    def press_any_button():
        buttons = [button for button in workspace.findChildren(QPushButton) if button.isVisible() and not button.menu()]
        dice.choice(buttons).click()
        for dialog in window.findChildren(QDialog):
            dialog.reject()

    limits = ("max_depth", "min_samples_leaf", "max_leaves", "folds", "test_share", "confidence", "seed")
    commands = ("Undo", "Undo", "Redo", "Reset to defaults", "Suggest limits", "Fit the tree", "Zoom in", *TABS)
    return [
        choose,
        prune_by_hand,
        press_any_button,
        press_any_button,
        session.cancel,
        panel.ghosts.click,
        lambda: session.model and session.select_node(any_node()),
        lambda: session.reading and session.select_row(dice.randrange(len(session.reading.table))),
        lambda: dice.choice([*panel.field("algorithm").buttons.values()]).click(),
        lambda: dice.choice([row for row in panel.methods.rows.values() if not row.isHidden()]).click(),
        lambda: panel.slider.triggerAction(dice.choice([*QSlider.SliderAction])),
        lambda: type_into(panel.field(dice.choice(limits)), dice.choice(["", "0", "2", "3", "0.2", "-1", "x"])),
        lambda: window.menus.named[dice.choice(commands)].trigger(),
        lambda: window.menus.named[dice.choice(commands)].trigger(),
        lambda: dice.random() < 0.3 and workspace.toggle_tabs(),
        lambda: dice.random() < 0.4 and window.open_path(TABLES / f"{dice.choice(WALKED_TABLES)}.csv"),
    ]


WALKED_TABLES = ("labor", "car-test-frame", "watermelon-3", "kyphosis", "no-such-file")


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_ends_with_the_tree_that_the_settings_ask_for_and_no_stray_thread(
    window, session, seed, monkeypatch
):
    monkeypatch.setattr(QDialog, "exec", lambda _: 0)
    threads, dice = threading.active_count(), random.Random(seed)
    open_table(session, "labor")
    for section in window.workspace.panel.findChildren(Section):
        section.set_open(True)
    actions = random_actions(window, dice)
    for _ in range(120):
        dice.choice(actions)()
        if dice.random() < 0.3:  # Otherwise the next action comes while work is running.
            wait_until(lambda: not session.is_stale or not session.runner.jobs)
        QApplication.processEvents()
    if session.is_paused:
        window.workspace.headline.resume.click()
    settle(session)

    expected = Study(session.source).result(session.choices, Progress()).model
    assert np.array_equal(session.model.tree.identity, expected.tree.identity)
    assert (
        window.workspace.tree.canvas.view.cards.model is session.model
        and not window.workspace.headline.veil.isVisible()
    )
    assert window.workspace.panel.methods.rows[expected.settings.prune].isChecked()
    session.change_settings("seed", seed=99)
    window.close()
    assert threading.active_count() <= threads + 1  # Python counts the worker from its first call, even once it ends.
    assert session.runner._worker.isFinished()

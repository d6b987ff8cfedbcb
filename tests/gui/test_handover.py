import csv
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pandas as pd
import pytest
from PySide6.QtWidgets import QWidget

from core.export.formats import FORMATS
from core.export.report import report_page
from core.progress import Progress
from core.study.keeping.saving import load_work, save_work
from core.table.reading import Source
from gui import folders
from gui.handover import actions
from gui.handover.case_dialog import CaseDialog
from gui.handover.export_dialog import ExportDialog
from gui.handover.scoring import MappingDialog, ReceiptDialog
from tests.gui.driving import open_table, settle
from tests.helpers.studies import TABLES


@pytest.fixture
def answers(monkeypatch):
    """What the user answers in the next file dialogs and message boxes. An unexpected question fails the test."""
    answers = []
    for module, name in ((folders, "choose_file"), (folders, "choose_destination"), (actions, "message_box")):
        monkeypatch.setattr(module, name, lambda *_: answers.pop(0))
    yield answers
    assert not answers


@pytest.fixture
def data(tmp_path):
    return shutil.copy(TABLES / "iris.csv", tmp_path / "iris.csv")


@pytest.fixture
def handover(session, qtbot, data):
    qtbot.addWidget(window := QWidget(windowTitle="[*]"))
    handover = actions.Handover(session, window)
    open_table(session, data, target="class", use=("petalwidth",), prune="none", max_depth=2, folds=0)
    yield handover
    handover.close()


@pytest.fixture
def saved(handover, session, answers, tmp_path):
    session.change_settings("depth", max_depth=1)
    answers.append(path := tmp_path / "model.pkl")
    handover.save()
    settle(session)
    return path


def test_saving_waits_for_the_tree_of_the_latest_choices(handover, saved):
    assert load_work(saved).model.tree.leaf_count == 2
    assert not handover.window.isWindowModified()


def test_unsaved_work_is_asked_about(handover, session, answers, tmp_path):
    assert handover.may_discard()
    session.change_settings("depth", max_depth=1)
    assert handover.window.isWindowModified()
    answers += ["Cancel", "Save", None, "Save", tmp_path / "nowhere" / "model.pkl", "Don't save"]
    assert [handover.may_discard() for _ in range(4)] == [False, False, False, True]
    assert "folder does not exist" in session.messages[-1]
    answers += ["Save", tmp_path / "model.pkl"]
    assert handover.may_discard()
    assert load_work(tmp_path / "model.pkl").choices == session.choices


def test_the_whole_study_comes_back(handover, session, saved):
    choices = session.choices
    open_table(session, "vote", folds=0)
    handover.open_model(saved)
    settle(session)
    assert (session.choices, session.result.model.tree.leaf_count, handover.is_unsaved) == (choices, 2, False)
    session.change_settings("depth", max_depth=2)
    handover.save()
    settle(session)
    assert load_work(saved).model.tree.leaf_count == 3


def test_a_study_saved_under_another_rule_for_the_size_comes_back_at_its_own_size(handover, session, tmp_path):
    automatic = open_table(session, "cpu", target="class", folds=3).result
    curve = session.study.size_curve(automatic.choices, Progress())
    smaller = session.study.result(curve.choices_at(automatic.choices, 2), Progress())
    assert smaller.model.tree.leaf_count < automatic.model.tree.leaf_count
    model = replace(smaller.model, settings=automatic.model.settings)
    save_work(replace(smaller, choices=automatic.choices, model=model), path := tmp_path / "earlier.pkl")
    handover.open_model(path)
    settle(session)
    assert session.result.model.answers.tolist() == model.answers.tolist()
    assert (handover.work.path, handover.is_unsaved, session.messages) == (path, False, [])


def test_with_changed_data_the_tree_still_shows_and_answers(handover, session, saved, data):
    data.write_text("a,b\n1,2\n")
    handover.open_model(saved)
    settle(session)
    assert (session.study, session.model.tree.leaf_count) == (None, 2)
    assert "has changed" in session.messages[-1]

    handover.try_case()
    settle(session)
    dialog = handover.window.findChild(CaseDialog)
    assert "or blank" in dialog.path.text()
    dialog.fields["petalwidth"].setText("0.2")
    settle(session)
    assert (dialog.headline.text(), session.selected_node) == ("class: Iris-setosa", 1)
    assert dialog.path.text().startswith("petalwidth: ≤ 0.8")


def test_a_case_shows_its_leaf_even_when_the_tree_had_to_be_grown_again(handover, session):
    for depth in range(3, 20):  # As the Compare tab does, other work pushes the tree on show out of the caches.
        session.study.result(session.choices.with_settings(seed=depth, max_depth=depth), Progress())
    handover.try_case()
    settle(session)
    handover.window.findChild(CaseDialog).fields["petalwidth"].setText("0.2")
    settle(session)
    assert session.selected_node == 1


@pytest.mark.parametrize("is_same", [True, False])
def test_moved_data_can_be_pointed_to(handover, session, answers, saved, data, is_same):
    ways_on, choices = [], session.choices
    session.refused.connect(lambda _, way_on: ways_on.append(way_on))
    answers.append(moved := data.rename(data.with_name("moved.csv")))
    if not is_same:
        pd.read_csv(moved)[20:].to_csv(moved, index=False)
    handover.open_model(saved)
    settle(session)
    ways_on[0][1]()
    settle(session)
    assert (session.source.path, session.choices) == (moved, choices)
    assert handover.work.path == (saved if is_same else None)  # Save must not replace the model with another tree.


def test_data_that_changed_before_saving_never_replaces_the_saved_tree(handover, session, saved, data):
    pd.read_csv(data).assign(petalwidth=lambda frame: frame.petalwidth * 10).to_csv(data, index=False)
    handover.save()
    handover.open_model(saved)
    settle(session)
    assert (session.study, session.model.tree.keys[0]) == (None, 0.8)


def test_a_damaged_model_leaves_the_open_work(handover, session, saved):
    saved.write_bytes(saved.read_bytes()[:500])
    result = session.result
    handover.open_model(saved)
    settle(session)
    assert session.result is result
    assert "damaged" in session.messages[-1]


def test_scoring_a_file_with_a_column_mapped_by_hand(handover, session, answers, tmp_path):
    (new := tmp_path / "new.csv").write_text("id,width\na,0.2\nb,2.2\nc,\n")
    answers += [new, tmp_path / "out.csv"]
    handover.score()
    settle(session)
    mapping = handover.window.findChild(MappingDialog)
    assert not mapping.go.isEnabled()
    mapping.boxes["petalwidth"].setCurrentText("width")
    mapping.go.click()
    settle(session)
    receipt = handover.window.findChild(ReceiptDialog)
    assert receipt.receipt.text().startswith("Scored 3 rows, 1 with notes")
    receipt.save_button.click()
    settle(session)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as stream:
        assert [line["prediction"] for line in csv.DictReader(stream)][:2] == ["Iris-setosa", "Iris-virginica"]


def test_exported_sql_is_checked_on_the_open_data(handover, session, answers, data):
    answers.append(path := data.with_suffix(".sql"))
    handover.export()
    dialog = handover.window.findChild(ExportDialog)
    dialog.kinds.setCurrentRow(list(FORMATS).index("sql"))
    dialog.go.click()
    settle(session)
    assert "all 150 rows" in session.messages[-1]
    with closing(sqlite3.connect(":memory:")) as database:
        pd.read_csv(data).to_sql("iris", database)
        assert pd.read_sql(path.read_text(), database).eval("prediction == `class`").sum() == 144


@pytest.mark.parametrize("is_pasted", [False, True])
def test_work_is_offered_back_after_a_crash(handover, session, answers, data, is_pasted):
    if is_pasted:
        session.open(Source(text=data.read_text().replace(",", "\t")), session.choices)
        settle(session)
    session.change_settings("depth", max_depth=1)
    source, choices = session.source, session.choices
    handover.recovery._writer.submit(int).result()
    later = actions.Handover(session, handover.window)
    later.offer_recovery()  # Nothing is asked while the first window lives.

    handover.recovery._lock.unlock()
    handover._is_closed = True
    open_table(session, "vote", folds=0)
    answers.append("Bring it back")
    later.offer_recovery()
    settle(session)
    assert (session.source, session.choices, later.is_unsaved) == (source, choices, True)
    later.close()
    assert not list(later.recovery.abandoned())


def test_the_report_of_a_saved_model_gives_the_score_on_the_latest_rows(handover, session, answers, tmp_path):
    frame = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=200), "sales": range(200)})
    frame.to_csv(sales := tmp_path / "sales.csv", index=False)
    open_table(session, sales, target="sales", use=("day",))
    answers.append(path := tmp_path / "sales.pkl")
    handover.save()
    settle(session)
    for work in (load_work(path), handover.work.getter(with_scores=True)(Progress())):
        assert "On the latest 50 rows it scores R² -" in report_page(work, Progress())

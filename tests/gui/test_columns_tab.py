import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gui.tables import columns_model
from gui.tables.columns_model import Part
from gui.tables.columns_tab import ColumnsTab
from gui.tables.level_order import LevelOrderDialog
from tests.gui.driving import open_table, settle
from tests.helpers.studies import TABLES


@pytest.fixture
def tab(session, qtbot, tmp_path):
    random = np.random.default_rng(0)
    churn = random.random(300) < 0.4
    frame = {
        "spend": random.integers(1, 60, 300),
        "risk": random.choice(["high", "low", "medium"], 300),
        "zip": random.choice([1011, 2511, 3011], 300),
        "Customer": [f"C-{at}" for at in range(300)],
        "warned": np.where(churn ^ (np.arange(300) % 40 == 0), "sent", "unsent"),
        "closed": np.where(churn, random.random(300), np.nan),
        "churn": np.where(churn, "yes", "no"),
    }
    pd.DataFrame(frame).to_csv(tmp_path / "customers.csv", index=False)
    tab = ColumnsTab(open_table(session, tmp_path / "customers.csv"))
    qtbot.addWidget(tab)
    tab.resize(1100, 300)
    tab.show()
    return tab


def index(tab, name, part):
    return tab.model.index([line.column.name for line in tab.model.lines].index(name), part)


def click(qtbot, tab, name, part, modifier=Qt.KeyboardModifier.NoModifier):
    at = tab.grid.visualRect(index(tab, name, part)).center()
    qtbot.mouseClick(tab.grid.viewport(), Qt.MouseButton.LeftButton, modifier, at)
    settle(tab.session)


def choose(qtbot, tab, name, part, text):
    click(qtbot, tab, name, part)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text() == text)
    menu.close()
    action.trigger()
    settle(tab.session)


def used(tab):
    return {spec.name for spec in tab.session.model.features}


def test_a_left_out_column_shows_why_and_comes_back_in_one_click(tab, qtbot):
    assert used(tab) == {"spend", "risk", "zip", "warned"}
    assert index(tab, "closed", Part.NOTE).data().startswith("Gives the answer away")
    place = index(tab, "closed", Part.YES).row()
    click(qtbot, tab, "closed", Part.YES)
    assert "closed" in used(tab) and index(tab, "closed", Part.YES).row() == place
    tab.session.step(-1)
    settle(tab.session)
    assert "closed" not in used(tab)


@pytest.mark.parametrize("answer", [Part.YES, Part.NO])
def test_a_doubt_is_a_question_until_answered(tab, qtbot, answer):
    assert index(tab, "warned", Part.NOTE).data().endswith("?") and "1 question" in tab.tally.text()
    click(qtbot, tab, "warned", answer)
    assert ("warned" in used(tab)) == (answer is Part.YES) and "question" not in tab.tally.text()


def test_codes_become_a_category_in_one_click(tab, qtbot):
    click(qtbot, tab, "zip", Part.YES)
    assert index(tab, "zip", Part.KIND).data().startswith("Category")


def test_several_columns_change_at_once(tab, qtbot):
    click(qtbot, tab, "spend", Part.NAME)
    click(qtbot, tab, "risk", Part.NAME, Qt.KeyboardModifier.ControlModifier)
    choose(qtbot, tab, "risk", Part.ROLE, "Ignored")
    assert used(tab) == {"zip", "warned"}
    choose(qtbot, tab, "spend", Part.ROLE, "Predictor")
    assert used(tab) == {"spend", "risk", "zip", "warned"}


def test_weight_and_target(tab, qtbot):
    choose(qtbot, tab, "spend", Part.ROLE, "Weight")
    assert tab.session.model.settings.weight_column == "spend" and "spend" not in used(tab)
    choose(qtbot, tab, "churn", Part.ROLE, "Ignored")
    assert "is the target" in tab.session.messages[-1]
    choose(qtbot, tab, "spend", Part.ROLE, "Target")
    assert tab.session.model.target.name == "spend" and tab.session.model.settings.weight_column is None


def test_levels_are_put_in_order(tab, qtbot, monkeypatch):
    def accept(dialog):
        assert dialog.levels == ["low", "medium", "high"]
        dialog.reverse()
        return True

    monkeypatch.setattr(LevelOrderDialog, "exec", accept)
    choose(qtbot, tab, "risk", Part.KIND, "Ordered levels…")
    assert index(tab, "risk", Part.NOTE).data() == "high < medium < low"
    choose(qtbot, tab, "risk", Part.KIND, "Category")
    assert not tab.session.question.table["risk"].spec.ordered


def test_finding_a_column_and_summaries_from_the_worker(tab, qtbot, monkeypatch):
    monkeypatch.setattr(columns_model, "_QUICK_ROWS", 0)
    tab.model._summaries.clear()
    qtbot.keyClicks(tab.search, "CUST")
    assert tab.model.rowCount() == 1 and index(tab, "Customer", Part.DISTINCT).data() == "…"
    qtbot.waitUntil(lambda: index(tab, "Customer", Part.DISTINCT).data() == "300")


def test_a_repeated_id_that_is_brought_back_still_keeps_its_rows_together(tab, qtbot):
    session = open_table(tab.session, TABLES.parents[1] / "checks" / "wagepan.csv", target="union")
    assert "nr" not in used(tab)
    click(qtbot, tab, "nr", Part.YES)
    men, partition = session.question.table["nr"].values, session.question.partition
    assert "nr" in used(tab) and len(partition.test) and set(men[partition.train]).isdisjoint(men[partition.test])

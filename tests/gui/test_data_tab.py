import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from core.export import clipboard
from gui.tables.data_tab import DataTab
from tests.gui.driving import open_table, settle


@pytest.fixture
def tab(session, qtbot):
    tab = DataTab(session)
    qtbot.addWidget(tab)
    tab.resize(1100, 220)
    tab.show()
    return tab


def titles(tab):
    return [
        tab.model.headerData(place, Qt.Orientation.Horizontal).lstrip("▲▼ ") for place in range(tab.model.columnCount())
    ]


def cells(tab, title):
    place = titles(tab).index(title)
    return [tab.model.index(line, place).data() for line in range(tab.model.rowCount())]


def click_heading(qtbot, tab, title):
    header = tab.grid.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(titles(tab).index(title)) + 20, 8)
    qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
    settle(tab.session)


def click_cell(qtbot, tab, line):
    at = tab.grid.visualRect(tab.model.index(line, 0)).center()
    qtbot.mouseClick(tab.grid.viewport(), Qt.MouseButton.LeftButton, pos=at)


def test_predictions_and_the_use_of_each_row(session, tab):
    open_table(session, "diabetes")
    assert titles(tab)[:4] == ["class", "Predicted", "Used for", "preg"]
    model = session.model
    assert cells(tab, "Predicted") == [model.target.classes[at] for at in model.predict(session.question.table).classes]
    assert np.flatnonzero(np.array(cells(tab, "Used for")) == "test").tolist() == sorted(
        session.question.partition.test
    )


def test_a_heading_sorts_up_then_down_then_not(session, tab, qtbot):
    open_table(session, "weather-numeric")
    typed = cells(tab, "temperature")
    for expected in (sorted(typed), sorted(typed, reverse=True), typed):
        click_heading(qtbot, tab, "temperature")
        assert cells(tab, "temperature") == expected
        assert not tab.grid.selectionModel().hasSelection()


def test_a_sort_and_a_selected_row_outlast_a_new_tree(session, tab, qtbot):
    open_table(session, "weather-numeric")
    click_heading(qtbot, tab, "temperature")
    click_cell(qtbot, tab, 0)
    assert session.selected_row == 6  # The day of 64 degrees.
    session.change_settings("depth", max_depth=0)
    settle(session)
    assert set(cells(tab, "Predicted")) == {"yes"} and cells(tab, "temperature")[0] == "64"
    click_heading(qtbot, tab, "temperature")
    assert session.selected_row == 6 and tab.grid.selected_lines() == [range(13, 14)]


def test_a_node_or_picked_rows_filter_the_table(session, tab, qtbot):
    open_table(session, "weather-nominal", algorithm="id3")
    session.select_node(1)
    settle(session)
    assert cells(tab, "outlook") == ["sunny"] * 5
    assert tab.caption.text().startswith("5 training rows in this node")
    session.show_rows(np.array([2, 3]), "2 picked rows")
    settle(session)
    assert cells(tab, "outlook") == ["overcast", "rainy"]
    assert tab.model.headerData(0, Qt.Orientation.Vertical) == "4"
    qtbot.mouseClick(tab.show_all, Qt.MouseButton.LeftButton)
    settle(session)
    assert tab.model.rowCount() == 14 and session.selected_node is None and tab.show_all.isHidden()


def test_unused_columns_are_marked_and_text_is_copied_as_text(session, tab, tmp_path, monkeypatch):
    path = tmp_path / "people.csv"
    path.write_text("Customer,x,y\n" + "".join(f"=C{at},{at % 4}.5,{'ab'[at % 2]}\n" for at in range(20)))
    open_table(session, path)
    assert titles(tab)[3:] == ["Customer (ID, not used)", "x"]
    tab.grid.selectRow(1)
    tab.copy(headings=True)
    settle(session)
    assert QApplication.clipboard().text() == "y\tPredicted\tUsed for\tCustomer\tx\nb\tb\ttraining\t'=C1\t1.5"
    monkeypatch.setattr(clipboard, "MOST_CELLS", 50)
    tab.grid.selectAll()
    tab.copy()
    settle(session)
    assert "100 are selected" in session.messages[-1]


def test_a_model_without_its_data_empties_the_table(session, tab):
    open_table(session, "iris")
    session.show_model(session.model, "iris.pkl")
    settle(session)
    assert tab.model.rowCount() == 0 and tab.grid.isHidden()


def test_the_rows_show_when_no_tree_can_be_grown(session, tab):
    open_table(session, "weather-nominal", target="no such column")
    assert session.question is None and cells(tab, "outlook")[:3] == ["sunny", "sunny", "overcast"]


def test_a_predicted_number_is_its_leafs_mean(session, tab):
    open_table(session, "cpu", max_depth=0)
    assert set(cells(tab, "Predicted")) == {"105.6"}

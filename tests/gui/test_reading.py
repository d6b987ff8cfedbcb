"""The reading notes, the file's choices and the question about an ambiguous file."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from core.table.reading import Ambiguous, Source
from gui.reading.notes import NotesPane
from gui.reading.question import ReadingQuestion
from tests.helpers.reading import read

SPREADSHEETS = Path(__file__).parents[1] / "data/spreadsheets"


@pytest.fixture
def opened(session, qtbot):
    def open_in_a_pane(source):
        pane = NotesPane(session)
        qtbot.addWidget(pane)
        pane.show()
        session.open(source)
        qtbot.waitUntil(lambda: bool(session.result or session.problem), timeout=120_000)
        return pane

    return open_in_a_pane


def click(qtbot, widget, text):
    def buttons():
        return [button for button in widget.findChildren(QPushButton) if button.text() == text and button.isVisible()]

    qtbot.waitUntil(lambda: bool(buttons()))
    buttons()[0].click()


def choose(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def test_a_note_is_reversed_in_a_click_and_back(opened, session, qtbot):
    pane = opened(Source(SPREADSHEETS / "title_rows_and_total.csv"))
    click(qtbot, pane, "Keep it")
    qtbot.waitUntil(lambda: len(session.reading.table) == 16)
    click(qtbot, pane, "Leave it out")
    qtbot.waitUntil(lambda: len(session.reading.table) == 15)


def test_another_header_or_sheet_starts_a_new_question(opened, session, qtbot):
    pane = opened(Source(SPREADSHEETS / "hidden_sheet_1904.xlsx"))
    session.change_settings("target", target="weather")
    assert pane.file_choices.sheet.currentText() == "Visits"
    assert not pane.file_choices.encoding.isVisible()
    pane.file_choices.header.setValue(0)
    qtbot.waitUntil(lambda: session.reading.table.names[0] == "Column C")
    choose(pane.file_choices.sheet, "Lists")
    assert (session.choices.reading.sheet, session.choices.settings.target) == ("Lists", None)


def test_the_encoding_can_be_changed(opened, session, qtbot):
    pane = opened(Source(SPREADSHEETS / "russian_cp1251.csv"))
    assert pane.file_choices.encoding.currentText() == "Cyrillic (1251)"
    choose(pane.file_choices.encoding, "Windows-1252")
    qtbot.waitUntil(lambda: session.reading.table.names[0] == "Ãîðîä")


def test_the_question_shows_both_readings(themed_app, qtbot):
    with pytest.raises(Ambiguous) as caught:
        read(SPREADSHEETS / "ambiguous_dates.csv")
    dialog = ReadingQuestion(None, caught.value)
    qtbot.addWidget(dialog)
    dialog.show()
    assert {"09/08/2024", "9 Aug 2024", "8 Sep 2024"} <= {label.text() for label in dialog.findChildren(QLabel)}
    click(qtbot, dialog, "Month first")
    assert dialog.chosen.date_order == "mdy"

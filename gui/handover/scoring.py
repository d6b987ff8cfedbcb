"""Score a file: settle how it is read, show the receipt and the first rows, then write it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QGridLayout, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from core.errors import UserError
from core.export.scoring.output import check_destination, preview, write_scored
from core.export.scoring.receipt import receipt_for
from core.export.scoring.scored import MissingColumns, Scored, score
from core.progress import Progress
from core.table.reading import Ambiguous, Reader, Reading, ReadOptions, Source
from gui import folders
from gui.controls import combo, row
from gui.handover.open_work import OpenWork
from gui.handover.parts import choose_table, scrolling_layout
from gui.reading.file_choices import FileChoices
from gui.reading.question import ask_reading
from gui.widgets import Button, Label, Link, describe, tip

_SIZE = (960, 600)
_WIDEST_COLUMN = 320
_MOST_NOTES = 50
_OUTPUTS = {".xlsx": "Excel workbook (*.xlsx)", ".csv": "CSV (*.csv)"}


def score_a_file(work: OpenWork, window: QWidget) -> None:
    if path := choose_table(window, "Choose a file to score", "score"):
        Scoring(work, window, path).run(ReadOptions())


class Scoring:
    def __init__(self, work: OpenWork, window: QWidget, path: Path) -> None:
        self.session, self.window, self.path, self.model_path = work.session, window, path, work.path
        self._get_work, self.reader = work.getter(), Reader(Source(path))

    def run(self, options: ReadOptions) -> None:
        def work(progress: Progress) -> tuple[Scored, list[str], list[list[str]]]:
            scored = score(self._get_work(progress), self.reader, options, progress)
            return scored, receipt_for(scored).lines(), preview(scored)

        def refused(error: UserError) -> None:
            if isinstance(error, MissingColumns):
                MappingDialog(self, options, error).open()
            elif isinstance(error, Ambiguous):
                if settled := ask_reading(self.window, error):
                    self.run(settled)
            else:
                other_way = partial(_ScoringDialog, self, options, str(error), None)
                self.session.refused.emit(str(error), ("Read it another way…", lambda: other_way().open()))

        self.session.ask(
            work, lambda done: ReceiptDialog(self, options, *done).open(), "score", steady=True, refused=refused
        )


class _ScoringDialog(QDialog):
    def __init__(self, scoring: Scoring, options: ReadOptions, title: str, reading: Reading | None) -> None:
        super().__init__(scoring.window)
        self.scoring, self.options = scoring, options
        self.setWindowTitle("Score a file")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = QVBoxLayout(self)
        self.body.setSpacing(10)
        self.body.addWidget(Label(title, "heading", wrap=True))
        self.file_choices = FileChoices()
        self.body.addWidget(self.file_choices)
        self.file_choices.show_reading(options, reading, scoring.reader.sheets, True)
        self.file_choices.chosen.connect(self.rerun)

    def rerun(self, options: ReadOptions) -> None:
        self.accept()
        self.scoring.run(options)


class MappingDialog(_ScoringDialog):
    def __init__(self, scoring: Scoring, options: ReadOptions, error: MissingColumns) -> None:
        title = f'The tree needs columns that "{scoring.path.name}" does not have under the same names.'
        super().__init__(scoring, options, title, error.reading)
        self.boxes = {name: combo(name, error.spare, letters=24) for name in error.missing}
        form = QFormLayout()
        for name, box in self.boxes.items():
            box.setPlaceholderText("Choose its column in this file")
            box.setCurrentIndex(-1)
            box.currentIndexChanged.connect(self._check)
            form.addRow(Label(name, wrap=True), box)
        self.go = Button("Score", self._score, role="primary")
        self.go.setDefault(True)
        self.body.addWidget(scrolling_layout(form), 1)
        self.body.addLayout(row(None, Button("Cancel", self.reject), self.go))
        self.setMinimumWidth(520)
        for box in list(self.boxes.values())[:1]:
            box.setFocus()
        self._check()

    def _check(self) -> None:
        chosen = {box.currentIndex() for box in self.boxes.values()} - {-1}
        self.go.setEnabled(len(chosen) == len(self.boxes))

    def _score(self) -> None:
        options = self.options
        for name, box in self.boxes.items():
            options = options.with_match(name, box.currentText())
        self.rerun(options)


class ReceiptDialog(_ScoringDialog):
    def __init__(
        self, scoring: Scoring, options: ReadOptions, scored: Scored, receipt: list[str], lines: list[list[str]]
    ) -> None:
        super().__init__(scoring, options, scoring.path.name, scored.reading)
        self.scored = scored
        self.receipt, notes = Label("\n".join(receipt), wrap=True), QGridLayout()
        self.receipt.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        notes.addWidget(self.receipt, 0, 0, 1, 2)
        notes.setColumnStretch(0, 1)
        for place, note in enumerate(scored.reading.notes[:_MOST_NOTES], 1):
            notes.addWidget(Label(note.text, "muted", wrap=True), place, 0)
            if note.reverse:
                notes.addWidget(Link(note.action, partial(self.rerun, note.reverse)), place, 1)
        page = scrolling_layout(notes)
        page.setFixedHeight(min(notes.heightForWidth(_SIZE[0] - 60) + 4, _SIZE[1] // 3))
        self.table = _table_of(lines)
        self.save_button = Button("Save the scores…", self._save, role="primary")
        self.save_button.setDefault(True)
        shown = Label(f"The first {len(lines) - 1} rows." if len(lines) <= len(scored) else "", "muted")
        self.body.addWidget(page)
        self.body.addWidget(self.table, 1)
        self.body.addLayout(row(shown, None, Button("Close", self.reject), self.save_button))
        self.resize(*_SIZE)
        self.save_button.setFocus()

    def _save(self) -> None:
        scoring, scored = self.scoring, self.scored
        suffix = ".csv" if scoring.path.suffix.lower() in (".csv", ".tsv", ".txt") else ".xlsx"
        filters = ";;".join(dict.fromkeys([_OUTPUTS[suffix], *_OUTPUTS.values()]))
        path = folders.choose_destination(
            self, "Save the scores", f"{scoring.path.stem} scored{suffix}", filters, "score"
        )
        if path is None:
            return

        def write(progress: Progress) -> None:
            check_destination(path, scoring.path, scoring.model_path, scored.work.data.path)
            write_scored(scored, path, progress)

        def refused(error: UserError) -> None:
            scoring.session.refused.emit(str(error), ("Back to the scores", lambda: scoring.run(options)))

        options = self.options
        self.accept()
        done = f"Saved {path.name}, with all {len(scored):,} rows."
        scoring.session.ask(write, lambda _: scoring.session.tell(done), "write scores", lasting=True, refused=refused)


def _table_of(lines: list[list[str]]) -> QTableWidget:
    headings, *rows = lines
    table = QTableWidget(len(rows), len(headings))
    describe(table, "Scored rows")
    table.setHorizontalHeaderLabels(headings)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)
    table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
    for line, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            table.setItem(line, column, item := QTableWidgetItem(cell))
            item.setToolTip(tip(cell))
    table.resizeColumnsToContents()
    return table

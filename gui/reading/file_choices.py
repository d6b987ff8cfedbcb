"""One line of controls for the sheet, encoding, separator and header of a file."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QWidget

from core.table.reading import Reading, ReadOptions
from core.table.reading.options import ENCODINGS, SEPARATORS
from gui.controls import combo
from gui.widgets import Label, describe


class FileChoices(QWidget):
    chosen = Signal(object)  # The new ReadOptions.

    def __init__(self) -> None:
        super().__init__()
        self._options = ReadOptions()
        self.sheet, self.encoding = combo("Sheet"), combo("Encoding", letters=14)
        self.separator = combo("Separator", letters=7)
        self.header = QSpinBox(minimum=0, maximum=1_000_000)
        self.header.setSpecialValueText("none")
        self.header.setKeyboardTracking(False)
        self._labels: dict[QWidget, Label] = {}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for control, name, help in (
            (self.sheet, "Sheet", "The sheet of the workbook that holds the table."),
            (self.encoding, "Encoding", "How the file stores letters. Change it if names look garbled."),
            (self.separator, "Separator", "The character between the cells of a row."),
            (self.header, "Header row", "The row with the names of the columns."),
        ):
            describe(control, name, help)
            self._labels[control] = Label(name)
            layout.addWidget(self._labels[control])
            layout.addWidget(control)
        layout.addStretch()
        self.header.setFixedWidth(72)
        self.sheet.activated.connect(lambda: self.chosen.emit(ReadOptions(sheet=self.sheet.currentData())))
        self.encoding.activated.connect(lambda: self._choose(encoding=self.encoding.currentData()))
        self.separator.activated.connect(lambda: self._choose(separator=self.separator.currentData()))
        self.header.valueChanged.connect(lambda row: self._choose(header_row=row, header_rows=None))

    def show_reading(
        self, options: ReadOptions, reading: Reading | None, sheets: tuple[str, ...], is_file: bool
    ) -> None:
        """With no `reading`, the file could not be read by `options`, and these controls are the way out."""
        self._options, used = options, reading.used if reading else options
        _fill(self.sheet, {sheet: sheet for sheet in sheets}, used.sheet)
        _fill(self.encoding, ENCODINGS, used.encoding)
        _fill(self.separator, SEPARATORS, used.separator)
        with QSignalBlocker(self.header):
            self.header.setValue(1 if used.header_row is None else used.header_row)
        for control, applies in (
            (self.sheet, sheets),
            (self.encoding, is_file and not sheets),
            (self.separator, not sheets),
        ):
            control.setVisible(bool(applies))
            self._labels[control].setVisible(bool(applies))

    def _choose(self, **changes: object) -> None:
        self.chosen.emit(replace(self._options, **changes))  # type: ignore[arg-type]


def _fill(box: QComboBox, labels: dict[str, str], current: str | None) -> None:
    box.clear()
    box.setPlaceholderText("choose…")
    for value, label in labels.items():
        box.addItem(label, value)
    if current is not None and box.findData(current) < 0:
        box.insertItem(0, current, current)
    box.setCurrentIndex(box.findData(current))
    box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 30)

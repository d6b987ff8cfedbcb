"""Choosing an export and its few options."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from core.export.formats import FORMATS, OPTION_FORMATS, ExportOptions, export, format_of
from core.export.sql import DIALECTS
from core.files import refuse_replacing
from core.progress import Progress
from core.study.telling.rules import Rules
from gui import folders
from gui.controls import combo, line, row
from gui.handover.open_work import OpenWork
from gui.widgets import Button, Label, describe


class ExportDialog(QDialog):
    def __init__(self, work: OpenWork, window: QWidget) -> None:
        super().__init__(window)
        self.work, self.session = work, work.session
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.kinds = QListWidget()
        self.kinds.setSpacing(2)
        self.kinds.addItems([title for title, _ in FORMATS.values()])
        self.kinds.setFixedWidth(self.kinds.sizeHintForColumn(0) + 48)
        self.kinds.setMinimumHeight((self.kinds.sizeHintForRow(0) + 4) * len(FORMATS) + 12)
        describe(self.kinds, "Kind of export")
        self.title, self.help = Label(role="heading"), Label(role="muted", wrap=True)
        self.dialect = combo("Database", DIALECTS.values(), str(folders.preferences().value("export/dialect", "")))
        self.table = line("Table", work.stem.replace(".", "_"))
        describe(self.table, "Table", "The table to score, or SCHEMA.TABLE.")
        self.probability = QCheckBox("Add the probability of the class of interest")
        model = self.session.model
        self.probability.setEnabled(bool(model and model.target.classes))
        self.probability.setChecked(bool(model and Rules(model).is_rare))  # The prediction alone would say little.
        self.whole = QCheckBox("Draw every node of a large tree")

        self._form, side, sides, layout = QFormLayout(), QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        self._form.addRow("Database", self.dialect)
        self._form.addRow("Table", self.table)
        self._form.addRow(self.probability)
        self._form.addRow(self.whole)
        side.addWidget(self.title)
        side.addWidget(self.help)
        side.addSpacing(8)
        side.addLayout(self._form)
        side.addStretch()
        sides.setSpacing(16)
        sides.addWidget(self.kinds)
        sides.addLayout(side, 1)
        layout.addLayout(sides, 1)
        self.go = Button("Export…", self._export, role="primary")
        self.go.setDefault(True)
        layout.addLayout(row(None, Button("Cancel", self.reject), self.go))
        self.setMinimumWidth(600)

        self.kinds.currentRowChanged.connect(self._show_options)
        self.kinds.itemDoubleClicked.connect(self._export)
        last = folders.preferences().value("export/format", "")
        self.kinds.setCurrentRow(list(FORMATS).index(str(last)) if last in FORMATS else 0)

    @property
    def extension(self) -> str:
        return list(FORMATS)[self.kinds.currentRow()]

    def _show_options(self) -> None:
        title, help = FORMATS[self.extension]
        self.title.setText(title)
        self.help.setText(help)
        for name, extensions in OPTION_FORMATS.items():
            self._form.setRowVisible(getattr(self, name), self.extension in extensions)

    def _export(self) -> None:
        extension, session, model_path = self.extension, self.session, self.work.path
        filters = f"{FORMATS[extension][0]} (*.{extension})"
        path = folders.choose_destination(self, "Export", f"{self.work.stem} tree.{extension}", filters, "export")
        if path is None:
            return
        folders.preferences().setValue("export/format", extension)
        folders.preferences().setValue("export/dialect", self.dialect.currentText())
        dialect = list(DIALECTS)[self.dialect.currentIndex()]
        options = ExportOptions(
            dialect, self.table.text().strip(), self.probability.isChecked(), self.whole.isChecked()
        )
        get_work, study, choices = self.work.getter(extension == "html"), session.study, session.choices

        def write(progress: Progress) -> str:
            refuse_replacing(path, model_path)
            work = get_work(progress)
            note = export(work, path, options, progress)
            if format_of(path) == "sql" and study and choices:
                from core.export.sql.check import agreement_words

                note = agreement_words(work.model, study.read(choices, progress).table, progress)
            return f"Exported {path.name}. {note}".strip()

        self.accept()
        session.ask(write, session.tell, "export", lasting=True)

"""The tree's workbook: a sheet that predicts by formulas, and the rules."""

from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from core.drawing.style import LIGHT
from core.errors import UserError
from core.export.excel.cells import ROW
from core.export.excel.formulas import RowFormulas
from core.export.excel.workbook import MOST_ROWS, PastExcel, add_sheet, open_workbook, shortened, width_for, write_text
from core.export.headings import answer_headings
from core.export.rule_list import RuleList
from core.model.model import Model
from core.progress import Progress
from core.table.columns import Kind

_MOST_READY_ROWS = 200
_FORMULA_BUDGET = 2_000_000  # Characters, over all the ready rows.
_INPUT_FORMATS = {Kind.NUMBER: "General", Kind.CATEGORY: "@", Kind.DATE: "yyyy-mm-dd"}
_HOW_TO = (
    "On the Predict sheet, type or paste values under the headings on the left. The answers appear beside them.",
    "For more rows, copy the whole of the last row down: its workings, folded away on the right, are needed too.",
)


def write_tree_book(model: Model, stream: BinaryIO, progress: Progress) -> str:
    """Gives a note if the formulas had to be left out."""
    if model.tree.leaf_count >= MOST_ROWS:
        raise PastExcel("This tree has more rules than a sheet has rows. Prune it, or export the rules as text.")
    rules, formulas, note = RuleList(model), None, ""
    try:
        formulas = RowFormulas(model, progress)
    except UserError as error:
        note = f"The workbook has the rules but no formulas. {error}"
    with open_workbook(stream, progress) as book:
        if formulas:
            _predict_sheet(book, formulas, progress)
        _rules_sheet(book, rules, progress)
        about = add_sheet(book, "About", [rules.title], [130])
        for row, line in enumerate([*([note] if note else _HOW_TO), *rules.remarks], 1):
            write_text(about, row, 0, shortened(line))
        if formulas:
            _lookup_sheets(book, formulas, rules, progress)
    return note


def _predict_sheet(book: Workbook, formulas: RowFormulas, progress: Progress) -> None:
    inputs = [spec.name for spec in formulas.sources]
    shown = [*inputs, *answer_headings(formulas.model.target, inputs)]
    sheet = add_sheet(book, "Predict", [*shown, *(f"({heading})" for heading, _ in formulas.cells.workings)])
    for column, spec in enumerate(formulas.sources):
        sheet.set_column(
            column, column, width_for(spec.name), book.add_format({"num_format": _INPUT_FORMATS[spec.kind]})
        )
    sheet.set_column(len(shown) - 1, len(shown) - 1, 90)
    for column in range(len(shown), len(shown) + len(formulas.cells.workings)):
        sheet.set_column(column, column, 12, options={"level": 1, "hidden": True})

    line = [*formulas.outputs, *(formula for _, formula in formulas.cells.workings)]
    percent = book.add_format({"num_format": "0.0%"})
    for row in range(1, min(_MOST_READY_ROWS, _FORMULA_BUDGET // sum(map(len, line)) + 1) + 1):
        progress.check()
        for place, formula in enumerate(line):
            look = percent if 0 < place < len(formulas.outputs) - 1 else None
            # With no stored value, every spreadsheet program calculates it on opening.
            sheet.write_formula(row, len(inputs) + place, formula.replace(ROW, str(row + 1)), look, "")
    if inputs:  # An empty row still has an answer, that for blanks, but it should not catch the eye.
        is_empty = f"=COUNTA($A2:${xl_col_to_name(len(inputs) - 1)}2)=0"
        faint = {"type": "formula", "criteria": is_empty, "format": book.add_format({"font_color": LIGHT.border})}
        sheet.conditional_format(1, len(inputs), MOST_ROWS - 1, len(shown) - 1, faint)


def _rules_sheet(book: Workbook, rules: RuleList, progress: Progress) -> None:
    widths = [8, 90, *map(width_for, rules.headings[2:])]
    sheet = add_sheet(book, "Rules", rules.headings, widths)
    looks = [book.add_format({"num_format": code, "valign": "top"}) for code in rules.number_formats]
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    for row, line in enumerate(rules.lines(progress), 1):
        for column, cell in enumerate(line):
            if isinstance(cell, str):
                write_text(sheet, row, column, shortened(cell), wrapped)
            elif cell == cell:  # NaN stays empty.
                sheet.write_number(row, column, cell, looks[column])
    sheet.autofilter(0, 0, rules.tree.leaf_count, len(widths) - 1)


def _lookup_sheets(book: Workbook, formulas: RowFormulas, rules: RuleList, progress: Progress) -> None:
    model, classes = formulas.model, formulas.model.target.classes
    sheet = add_sheet(book, "Answers", answer_headings(model.target, []))
    for row, node in enumerate(formulas.rests, 1):
        progress.check()
        if classes:
            write_text(sheet, row, 0, classes[model.labels[node]])
        sheet.write_row(row, 1 if classes else 0, model.answers[node].tolist())
        write_text(sheet, row, len(classes) + 1, shortened(rules.rule(node)))
    sheet = add_sheet(book, "Lists", ["text", "stands for"])
    for row, pair in enumerate(formulas.cells.lists, 1):
        for column, text in enumerate(pair):
            write_text(sheet, row, column, text)

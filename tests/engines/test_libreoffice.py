"""The workbook's formulas, filled in as a user would and recalculated by LibreOffice."""

import subprocess

import openpyxl
import pytest
from openpyxl.formula.translate import Translator

from core.export.excel import formulas
from core.export.excel.tree_book import write_tree_book
from core.progress import Progress
from tests.engines.cases import NAMES, engine_case


def recalculated(model, rows, folder):
    """The predictions of the exported workbook."""
    with (path := folder / "tree.xlsx").open("wb") as stream:
        assert write_tree_book(model, stream, Progress()) == ""
    book = openpyxl.load_workbook(path)
    sheet = book["Predict"]
    headings, first = [cell.value for cell in sheet[1]], [(cell.coordinate, cell.value) for cell in sheet[2]]
    inputs = headings.index("prediction")
    for number, row in enumerate(rows, 2):
        for column, (origin, formula) in enumerate(first):
            cell = sheet.cell(number, column + 1)
            if column >= inputs:
                cell.value = Translator(formula, origin).translate_formula(cell.coordinate)
            else:
                cell.value = row[headings[column]]
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    book.save(path)
    profile = f"-env:UserInstallation={(folder.parent / 'libreoffice').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out", path]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    sheet = openpyxl.load_workbook(folder / "out" / path.name, data_only=True, read_only=True)["Predict"]
    return [line[inputs] for line in sheet.iter_rows(2, len(rows) + 1, values_only=True)]


@pytest.mark.parametrize("name", NAMES)
def test_every_row_agrees(name, tmp_path):
    tried = engine_case(name)
    tried.check(recalculated(tried.model, tried.rows, tmp_path))


def test_a_tree_spread_over_many_cells_agrees(tmp_path, monkeypatch):
    monkeypatch.setattr(formulas, "_DEEPEST_PART", 2)
    tried = engine_case("cart")
    tried.check(recalculated(tried.model, tried.rows, tmp_path))

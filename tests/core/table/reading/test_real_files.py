"""The untidy spreadsheets with known answers, and the reference tables."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

from core.errors import UserError
from core.table.columns import Kind
from core.table.reading.description import describe
from tests.helpers.reading import read

DATA = Path(__file__).parents[3] / "data"
EXPECTED = json.loads((DATA / "spreadsheets/expected.json").read_text("utf-8"))
CAUSES = {
    "ambiguous_dates.csv": "invoice_date.*day-first or month-first.*--date-order",
    "ambiguous_thousands.tsv": "comma.*distance.*decimal mark or a thousands separator.*--decimal",
    "extra_field.csv": "Line 12 has more fields than the header",
    "formulas_never_calculated.xlsx": "revenue.*formulas with no saved results",
    "password.xlsx": "password-protected",
    "unclosed_quote.csv": "quotation mark on line 9 is never closed",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_untidy_spreadsheet(name):
    expected, path = EXPECTED[name], DATA / "spreadsheets" / name
    if "message_names" in expected:
        with pytest.raises(UserError, match=CAUSES[name]):
            read(path)
        return
    report = describe(read(path))
    assert report["rows"] == expected["rows"]
    assert len({column["name"] for column in report["columns"]}) == len(expected["columns"])
    for column, wanted in zip(report["columns"], expected["columns"], strict=True):
        if expected.get("names_may_be_extended") and wanted["name"] in column["name"]:
            column["name"] = wanted["name"]
        assert column == wanted | ({"sum": pytest.approx(wanted["sum"], rel=1e-9)} if "sum" in wanted else {})


@pytest.mark.parametrize("path", sorted((DATA / "reference/data").glob("*.csv")), ids=lambda path: path.stem)
def test_reference_table_reads_as_it_is(path):
    names, *rows = csv.reader(path.read_text("utf-8").splitlines())
    table = read(path).table
    assert table.names == tuple(names)
    for column, cells in zip(table.columns, zip(*rows, strict=True), strict=True):
        assert tuple(column.typed(np.arange(len(rows)))) == cells
        try:
            numbers = [float(cell or "nan") for cell in cells]
        except ValueError:
            assert column.spec.levels == tuple(dict.fromkeys(filter(None, cells)))
            assert tuple(map(column.spec.text, column.values)) == cells
        else:
            assert column.kind is Kind.NUMBER
            np.testing.assert_array_equal(column.values, numbers)

import json
import re
import shlex
from pathlib import Path

import pytest

from core.cli.app import run

SPREADSHEETS = Path(__file__).parents[2] / "data/spreadsheets"


@pytest.fixture
def inspect(capsys):
    return lambda name, *flags: (run(["inspect", str(SPREADSHEETS / name), *flags]), *capsys.readouterr())


@pytest.mark.parametrize("name", ["ambiguous_dates.csv", "ambiguous_thousands.tsv", "extra_field.csv"])
def test_an_ambiguous_file_names_flags_that_settle_it(inspect, name):
    status, output, error = inspect(name, "--json")
    assert (status, output) == (2, "")
    first, second = (json.loads(inspect(name, "--json", *flags)[1]) for flags in re.findall(r"(--\S+) (\S+)", error))
    assert first["columns"] != second["columns"]


def test_each_note_shows_the_flags_that_reverse_it(inspect):
    flags = re.search(r"total and was left out\. \[Keep it: (.*)\]", inspect("title_rows_and_total.csv")[1])[1]
    assert json.loads(inspect("title_rows_and_total.csv", "--json", *shlex.split(flags))[1])["rows"] == 16


def test_reading_flags(inspect):
    flags = "--json --separator comma --encoding utf-8 --header-row 1 --number postcode --category weight"
    report = json.loads(inspect("leading_zeros_long_ids.csv", *flags.split())[1])
    assert [column["kind"] for column in report["columns"]] == ["number", "category", "category"]
    assert json.loads(inspect("hidden_sheet_1904.xlsx", "--json", "--sheet", "Lists")[1])["rows"] == 2
    assert inspect("clean.csv", "--number", "calls", "--category", "calls")[0] == 2

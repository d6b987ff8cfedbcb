import csv
import json
import shutil
from datetime import datetime

import numpy as np
import openpyxl
import pytest

from core.cli.app import run
from core.errors import Cancelled
from core.export.csv_cells import csv_cells
from core.export.excel.workbook import open_workbook
from core.files import atomic_write
from core.progress import Progress
from core.study.keeping.saving import write_work
from tests.cases.exports import AMOUNT, PLAN, as_csv, case, draw_rows
from tests.cases.saved_models import TABLES


@pytest.fixture(autouse=True)
def iris_model(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TABLES / "iris.csv", "iris.csv")
    assert (
        run(
            [
                "train",
                "iris.csv",
                "--target",
                "class",
                "--use",
                "petalwidth",
                "--max-depth",
                "2",
                "--folds",
                "0",
                "-o",
                "m.pkl",
            ]
        )
        == 0
    )
    capsys.readouterr()


@pytest.fixture
def predict(tmp_path, capsys):
    """Gives the lines written and the receipt."""

    def predict(text, *flags):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8", newline="")
        assert run(["predict", "m.pkl", "new.csv", "-o", "out.csv", "--json", *flags]) == 0
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.reader(stream)), json.loads(capsys.readouterr().out)

    return predict


def test_every_row_and_column_comes_back_as_typed(predict, tmp_path):
    text = 'id,notes, PETAL Width \n007,"a, ""b""\nc",0.20\n008,=1+1,\n009,-5.5,99\n010,-2+3,oops\n'
    (headings, *lines), receipt = predict(text)
    classes = [f"probability_Iris-{name}" for name in ("setosa", "versicolor", "virginica")]
    assert headings == ["id", "notes", " PETAL Width ", "prediction", *classes, "rule", "notes_2"]
    assert [line[:3] for line in lines] == [
        ["007", 'a, "b"\nc', "0.20"],
        ["008", "'=1+1", ""],
        ["009", "-5.5", "99"],
        ["010", "'-2+3", "oops"],
    ]
    assert (lines[0][3], lines[2][3], lines[0][-2]) == ("Iris-setosa", "Iris-virginica", "petalwidth ≤ 0.8")
    assert [line[-1].removeprefix("petalwidth is ") for line in lines] == [
        "",
        "blank",
        "outside the training range",
        "not a number and was taken as blank",
    ]
    assert (receipt["rows"], receipt["rows_with_notes"], receipt["scores"]) == (4, 3, None)
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("cell", ["=A1", "+A1", "-e5", "@SUM(1)", "-1+1", " =1"])
def test_text_that_would_run_gets_an_apostrophe(cell):
    harmless = ["-5", "+1.5e-3", "-$5", "-12%", "-", "a=b"]
    assert csv_cells([cell, *harmless]) == ["'" + cell, *harmless]


def test_cancelling_while_a_workbook_is_packed_leaves_nothing(tmp_path):
    with (
        pytest.raises(Cancelled),
        atomic_write(tmp_path / "out.xlsx") as stream,
        open_workbook(stream, progress := Progress()),
    ):
        progress.cancel()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["iris.csv", "m.pkl"]


def test_a_blank_row_of_a_one_column_file_is_kept(predict):
    lines, _ = predict("petalwidth\n0.2\n\n2.2\n")
    assert [line[0] for line in lines[1:]] == ["0.2", "", "2.2"]


def test_a_missing_column_is_named_and_can_be_mapped(predict, tmp_path, capsys):
    lines, _ = predict("id,宽\n1,0.2\n", "--map", "petalwidth=宽")
    assert lines[0][:3] + lines[1][2:3] == ["id", "宽", "prediction", "Iris-setosa"]
    before = (tmp_path / "out.csv").read_bytes()
    assert run(["predict", "m.pkl", "new.csv", "-o", "out.csv"]) == 2
    assert '"petalwidth"' in capsys.readouterr().err
    assert (tmp_path / "out.csv").read_bytes() == before


def test_the_receipt_has_the_score_and_what_moved(predict):
    header, *rows = (TABLES / "iris.csv").read_text().splitlines(keepends=True)
    _, receipt = predict("".join([header, *rows]))
    assert (receipt["scores"]["accuracy"], receipt["moved"]) == (pytest.approx(0.96), [])
    assert predict("".join([header, *rows[::15]]))[1]["moved"] == []
    assert predict("".join([header, *rows[100:]]))[1]["moved"] == ["petalwidth"]


def test_unseen_levels_and_shared_rows_are_noted(predict, tmp_path):
    write_work(case("c45-two-classes").work, tmp_path / "m.pkl")
    rows = draw_rows(np.random.default_rng(5), 200)
    lines, receipt = predict(as_csv([rows[0] | {PLAN: "new"}, *rows[1:]]))
    assert f"{PLAN} has a level unseen in training" in lines[1][-1]
    assert receipt["notes"][f"{AMOUNT} is blank"] == sum(row[AMOUNT] is None for row in rows)
    assert any("shared among" in line[-1] for line in lines)
    assert [sum(map(float, line[-4:-2])) for line in lines[1:]] == pytest.approx([1] * 200)
    assert "'=2+3" in {line[-5] for line in lines}


def test_a_workbook_keeps_each_cells_type_and_text_stays_text(tmp_path):
    book = openpyxl.Workbook()
    rows = [
        ("id", "when", "remark", "petalwidth"),
        ("007", datetime(2026, 3, 4), "=1+1", 0.2),
        ("x", None, "<r>b</r>", 2),
    ]
    for row in rows:
        book.active.append(row)
    book.active["C2"].data_type = "s"
    book.save("new.xlsx")
    assert run(["predict", "m.pkl", "new.xlsx", "-o", "out.xlsx"]) == 0
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [line[:4] for line in sheet.values] == rows
    assert (sheet["C2"].data_type, sheet["E2"].value, sheet["F2"].data_type) == ("s", "Iris-setosa", "n")


@pytest.mark.parametrize(("output", "words"), [("./iris.csv", "would replace"), ("out.pdf", ".csv or .xlsx")])
def test_a_wrong_output_is_refused(output, words, capsys, tmp_path):
    assert run(["predict", "m.pkl", "iris.csv", "-o", output]) == 2
    assert words in capsys.readouterr().err
    assert (tmp_path / "iris.csv").read_bytes() == (TABLES / "iris.csv").read_bytes()

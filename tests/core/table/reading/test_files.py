"""Workbooks, other formats, files that are not tables, and the limits."""

import struct
import subprocess
import sys
import zipfile
from datetime import date, datetime, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import xlsxwriter

from core.errors import Cancelled, UserError
from core.progress import Progress
from core.table.reading import Reader, ReadOptions, Source
from core.table.reading.files import delimited
from tests.helpers.reading import read, said, shown

ROOT = Path(__file__).parents[4]
SPREADSHEETS = ROOT / "tests/data/spreadsheets"
TABLE = [["kind", "size"], ["a", 1], ["b", 2.5], ["a", 4], ["b", 3]]
SHOWN = {"kind": ["a", "b", "a", "b"], "size": ["1", "2.5", "4", "3"]}


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def binary_workbook(path, last_row, last_column, table=TABLE):
    """The fewest records of [MS-XLSB] that make a workbook, since no library writes one. Numbers in the first
    column have the format 00000."""

    def record(kind, body=b""):
        return bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    sheet = record(129) + record(148, struct.pack("<4I", 0, last_row, 0, last_column)) + record(145)
    for row, cells in enumerate(table):
        sheet += record(0, struct.pack("<I", row) + bytes(13))
        for column, cell in enumerate(cells):
            kind, value = (6, text(cell)) if isinstance(cell, str) else (5, struct.pack("<d", cell))
            sheet += record(kind, struct.pack("<2I", column, column == 0) + value)
    general, padded = (record(47, struct.pack("<2H", 0, code) + bytes(12)) for code in (0, 164))
    styles = record(615, struct.pack("<I", 1)) + record(44, struct.pack("<H", 164) + text("00000")) + record(616)
    styles += record(626, struct.pack("<I", 1)) + general + record(627)
    styles += record(617, struct.pack("<I", 2)) + general + padded + record(618)
    link = '<Relationships><Relationship Id="r" Type="{}" Target="{}"/></Relationships>'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("_rels/.rels", link.format(f"{kinds}/officeDocument", "xl/workbook.bin"))
        archive.writestr("xl/_rels/workbook.bin.rels", link.format(f"{kinds}/worksheet", "worksheets/1.bin"))
        archive.writestr(
            "xl/workbook.bin", record(156, bytes(8) + text("r") + text("Data")) + record(144) + record(132)
        )
        archive.writestr("xl/styles.bin", record(278) + styles + record(279))
        archive.writestr("xl/worksheets/1.bin", sheet + record(146) + record(130))
    return path


def test_binary_workbook(tmp_path):
    assert shown(read(binary_workbook(tmp_path / "a.xlsb", 4, 1))) == SHOWN
    with pytest.raises(UserError, match="too large"):
        read(binary_workbook(tmp_path / "a.xlsb", 1_000_000, 16_000))


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen(tmp_path):
    path = workbook(tmp_path / "a.xlsm", Notes=[["About"], ["Some sizes"]], Empty=[], Data=TABLE)
    assert shown(read(path)) == SHOWN
    assert read(path).sheets == ("Notes", "Empty", "Data")
    assert read(path, sheet="notes").table.names == read(path, sheet="1").table.names == ("About",)
    with pytest.raises(UserError, match="The sheets are: Notes, Empty, Data"):
        read(path, sheet="Other")
    with pytest.raises(UserError, match=r'Sheet "Empty" of a\.xlsm is empty'):
        read(path, sheet="Empty")


def test_workbook_cells_keep_their_own_types(tmp_path):
    rows = [
        [True, date(2024, 3, 5), 0.1 + 0.25, "007"],
        [False, datetime(2024, 3, 6, 12, 30), "2", timedelta(hours=30)],
    ]
    reading = read(workbook(tmp_path / "a.csv", Data=[["flag", "when", "x", "code"], *rows]))
    assert list(zip(*(column.typed(np.arange(2)) for column in reading.table.columns), strict=True)) == list(
        map(tuple, rows)
    )
    assert shown(reading) == {
        "flag": ["TRUE", "FALSE"],
        "when": ["2024-03-05", "2024-03-06 12:30:00"],
        "x": ["0.35", "2"],
        "code": ["007", "30:00:00"],
    }


def test_formulas_saved_with_a_made_up_zero_are_refused(tmp_path):
    for name, results in (("calculated.xlsx", (0, 5)), ("never.xlsx", (0, 0))):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["a", "twice"])
            for row, result in enumerate(results, 1):
                sheet.write(row, 0, result / 2)
                sheet.write_formula(row, 1, f"=A{row + 1}*2", None, result)
    assert shown(read(tmp_path / "calculated.xlsx"))["twice"] == ["0", "5"]
    with pytest.raises(UserError, match='"twice" holds formulas with no saved results'):
        read(tmp_path / "never.xlsx")


def test_an_uncalculated_total_is_just_a_total(tmp_path):
    assert shown(read(workbook(tmp_path / "a.xlsx", Data=[*TABLE, ["Total", "=SUM(B2:B5)"]]))) == SHOWN


def test_a_note_beside_the_table_adds_no_rows(tmp_path):
    assert shown(read(workbook(tmp_path / "a.xlsx", Data=[*TABLE, [], [], [None] * 5 + ["checked"]]))) == SHOWN


@pytest.mark.parametrize(
    "text",
    [
        "<html><table><tr><td colspan=2>Title</table><table><tr><th>kind<th>size<tr><td>a<td>1<tr><td><b>b</b><td>2.5"
        "<tr><td>&#97;&nbsp;<td>4<tr><td>b<td>3</table>",
        '<?xml version="1.0"?><Workbook><Worksheet><Table>'
        + "".join(f"<Row><Cell><Data>{a}</Data></Cell><Cell><Data>{b}</Data></Cell></Row>" for a, b in TABLE)
        + "</Table></Worksheet></Workbook>",
    ],
)
def test_markup_named_xls(tmp_path, text):
    (tmp_path / "a.xls").write_text(text)
    assert shown(read(tmp_path / "a.xls")) == SHOWN


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b",,\n,,\n", "is empty"),
        (b"a,b\n", "header but no rows"),
        (b'a,b\n1,"x\n2,"y"\n', "quotation mark on line 2"),
        (b"%PDF-1.4\n1 0 obj\n", "not a table"),
        (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "not a table: it is JSON"),
        (b"<html><body>Please sign in</body></html>", "not a table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a table"),
        ((SPREADSHEETS / "clean.xlsx").read_bytes()[:3000], "damaged"),
        ((SPREADSHEETS / "old_excel.xls").read_bytes()[:2000], "damaged"),
    ],
    ids=range(11),
)
def test_bad_files_name_the_cause(tmp_path, data, cause):
    (tmp_path / "a.csv").write_bytes(data)
    with pytest.raises(UserError, match=cause):
        read(tmp_path / "a.csv")


def test_files_that_cannot_be_opened(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="not found"):
        read(tmp_path / "gone.csv")
    with pytest.raises(UserError, match="is a folder"):
        read(tmp_path)

    def locked(_):
        raise PermissionError

    monkeypatch.setattr(Path, "read_bytes", locked)
    with pytest.raises(UserError, match="is locked"):
        read(SPREADSHEETS / "clean.csv")


def test_damaged_workbooks_give_a_table_or_a_message(tmp_path):
    random, outcomes = np.random.default_rng(0), set()
    for name in ("clean.xlsx", "libreoffice.ods") * 15:
        data = bytearray((SPREADSHEETS / name).read_bytes())
        data[random.integers(4, len(data))] ^= 255
        (tmp_path / name).write_bytes(data)
        try:
            outcomes.add(shown(read(tmp_path / name)) == shown(read(SPREADSHEETS / name)))
        except UserError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_the_encoding_is_shown_and_can_be_chosen():
    path = SPREADSHEETS / "russian_cp1251.csv"
    assert "Windows-1251" in said(read(path))
    assert read(path, encoding="cp1252").table.names[0] == "Ãîðîä"
    with pytest.raises(UserError, match=r"not valid utf-8.*--encoding"):
        read(path, encoding="utf-8")
    with pytest.raises(UserError, match="no encoding"):
        read(path, encoding="morse")


def test_too_few_words_to_tell_the_encoding_are_asked_about(tmp_path):
    (tmp_path / "a.csv").write_text(
        "age,left\n" + "".join(f"{age},{'是否'[age % 2]}\n" for age in range(20, 40)), "gbk"
    )
    with pytest.raises(UserError, match="--encoding GB18030") as asked:
        read(tmp_path / "a.csv")
    assert [shown for _, shown in asked.value.alternatives[0].examples] == ["是", "否"]
    assert read(tmp_path / "a.csv", encoding="GB18030").table["left"].spec.levels == ("是", "否")


def test_letters_far_down_a_file_decide_its_encoding(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n" + f"{'x' * 999},1\n" * 4500 + "华东,2\n", "utf-8")
    assert read(tmp_path / "a.csv").table["a"].spec.levels[-1] == "华东"


def test_quotation_marks_inside_cells_are_text():
    reading = read('item,n\n5" pipe,1\n"a, ""b""",2\nthe "big" one,3\n"two\nlines",4\n')
    assert shown(reading)["item"] == ['5" pipe', 'a, "b"', 'the "big" one', "two\nlines"]


def test_new_options_do_not_reopen_the_file(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n1,2\n3,4\n")
    reader = Reader(Source(tmp_path / "a.csv"))
    reader.read(ReadOptions(), Progress())
    (tmp_path / "a.csv").unlink()
    assert len(reader.read(ReadOptions(header_row=0), Progress()).table) == 3


@pytest.mark.parametrize("name", ["clean.csv", "clean.xlsx"])
def test_reading_can_be_cancelled_at_every_report(name, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 64)
    reader, reports = Reader(Source(SPREADSHEETS / name)), []
    reader.read(ReadOptions(), Progress(lambda activity, _: reports.append(activity)))
    assert len(set(reports)) >= 5
    for last in set(reports) - {"Opening the workbook", "Unpacking the sheet"}:
        progress = Progress(lambda activity, _, last=last: activity == last and progress.cancel())  # noqa: B023
        with pytest.raises(Cancelled):
            Reader(reader.source).read(ReadOptions(), progress)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the memory with a Linux limit")
def test_input_past_the_limits_is_refused_under_a_cap_on_memory(tmp_path):
    (tmp_path / "long.csv").write_bytes(b"1\n" * 12_500_000)
    (tmp_path / "wide.csv").write_bytes(b"a," * 30_000 + b"\n")
    (tmp_path / "ragged.csv").write_bytes(b"a," * 19_000 + b"\n" + b"1,2\n" * 100_000)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(tmp_path / "stray.xlsx")
    with zipfile.ZipFile(
        workbook(tmp_path / "bomb.xlsx", Data=TABLE), "a", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/padding.xml", bytes(120_000_000))
    with zipfile.ZipFile(tmp_path / "repeated.ods", "w") as archive:
        archive.writestr("META-INF/manifest.xml", "")
        archive.writestr(
            "content.xml",
            '<table:table table:name="a"><table:table-row table:number-rows-repeated="1000000"><table:table-cell '
            'table:number-columns-repeated="90" office:value-type="float"/></table:table-row></table:table>',
        )
    script = (
        "import pathlib, resource, sys\n"
        "from tests.helpers.reading import read\n"
        "resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))\n"
        "for path in pathlib.Path(sys.argv[1]).iterdir():\n"
        "    try: read(path)\n"
        "    except Exception as error: print(error)\n"
    )
    output = subprocess.run(
        [sys.executable, "-c", script, tmp_path], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert ["too large" in line for line in output.stdout.splitlines()] == [True] * 6


def test_a_format_with_leading_zeros_makes_codes(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "codes.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["zip", 1067, 80331], book.add_format({"num_format": "00000"}))
        sheet.write_column(0, 1, ["size", 5, 12], book.add_format({"num_format": "0.00"}))
    binary = binary_workbook(tmp_path / "codes.xlsb", 2, 1, [["zip", "size"], [1067, 5], [80331, 12]])
    for path in (
        tmp_path / "codes.xlsx",
        binary,
        *(ROOT / f"tests/data/reading/postcodes.{end}" for end in ("ods", "xls")),
    ):
        cells = shown(read(path))
        assert cells.pop("zip")[0] == "01067"
        assert cells and not any(cell.startswith("0") for other in cells.values() for cell in other)


def test_items_typed_as_text_in_a_workbook_stay_apart(tmp_path):
    items = [f"1.{item}" for item in range(1, 13)]
    path = workbook(tmp_path / "items.xlsx", Data=[["item", "size"], *([item, 5] for item in items)])
    assert shown(read(path))["item"] == items


def test_the_end_mark_of_old_programs(tmp_path):
    (tmp_path / "old.csv").write_bytes(b"kind,size\r\na,1\r\nb,2.5\r\na,4\r\nb,3\r\n\x1a")
    assert shown(read(tmp_path / "old.csv")) == SHOWN

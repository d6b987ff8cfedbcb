"""Random tables, written in random styles, read back as they were."""

import csv
import io
from contextlib import suppress
from datetime import date, timedelta

import numpy as np
import pytest
import xlsxwriter

from core.errors import UserError
from core.table.reading.files import delimited
from tests.helpers.reading import read, shown

LEVELS = [
    ["north", "south", "east"],
    ["华东地区", "华南地区", "西北地区"],
    ["a, b", 'say "hi"', "two\nlines", "x;y"],
    ["NA", "EU", "None"],
    ["007", "012", "450"],
]
NUMBER_STYLES = ["{:.2f}", "{:,.2f}", "${:,.2f}", "{:.2f} €", " {:.2f} ", "{:.2f}元"]
DATE_STYLES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%Y/%m/%d 00:00"]


def random_table(random):
    height, table = int(random.integers(12, 90)), {}
    for index, kind in enumerate(["level", "number", *random.choice(["level", "number", "date"], random.integers(4))]):
        if kind == "level":
            levels = LEVELS[random.integers(len(LEVELS))]
            values = [*levels, *random.choice(levels, height - len(levels)).tolist()]
        elif kind == "number":
            values = (random.integers(-(10**5), 10**8, height) / 100).tolist()
        else:
            values = [
                date(2023, 1, 25),
                *(date(2020, 1, 1) + timedelta(int(day)) for day in random.integers(0, 2000, height - 1)),
            ]
        is_blank = (random.random(height) < 0.1 * index) & (np.arange(height) > 4)
        table[f"{kind} {'abcde'[index]}"] = [
            None if blank else value for value, blank in zip(values, is_blank, strict=True)
        ]
    return table


def with_trimmings(random, names, rows, total):
    above = [[], [["Report"], []], [["Exported:", "today"], ["By:", "kim"], []]][random.integers(3)]
    below = [[], [total], [total, [], ["Source: our own records"]]][random.integers(3)]
    gap = int(random.integers(5, len(rows)))
    return [*above, names, *rows[:gap], *[[], [[]], [names]][random.integers(3)], *rows[gap:], *below]


def write_text(random, table, path):
    separator, blank = random.choice(list(",;\t|")), random.choice(["", "n/a", "-"])
    marks = str.maketrans(",.", random.choice([",.", ".,", " ,"]))
    columns = []
    for name, values in table.items():
        number_style, date_style = random.choice(NUMBER_STYLES), random.choice(DATE_STYLES)
        spell = {
            "level": lambda value: value or "",
            "number": lambda value, style=number_style: (
                blank if value is None else style.format(value).translate(marks)
            ),
            "date": lambda value, style=date_style: blank if value is None else value.strftime(style),
        }[name.split()[0]]
        columns.append([spell(value) for value in values])
    total = ["Total", f"{sum(filter(None, table['number b'])):.2f}".translate(marks), *[""] * (len(table) - 2)]
    text = io.StringIO()
    quoting, ending = int(random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])), random.choice(["\n", "\r\n"])
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows(with_trimmings(random, list(table), list(zip(*columns, strict=True)), total))
    path.write_bytes(text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16"])))


def write_workbook(random, table, path):
    total = ["Total", sum(filter(None, table["number b"]))]
    top, left = random.integers(3, size=2).tolist()
    with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy", "date_1904": random.random() < 0.5}) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(
            with_trimmings(random, list(table), list(zip(*table.values(), strict=True)), total)
        ):
            sheet.write_row(top + row, left, cells)


@pytest.mark.parametrize("seed", range(60))
def test_a_table_reads_back(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 300)  # So that rows and quoted cells straddle blocks.
    monkeypatch.setattr(delimited, "BYTES_PER_COLUMN", 0)
    random = np.random.default_rng(seed)
    table = random_table(random)
    (write_text if seed % 4 else write_workbook)(random, table, tmp_path / "table")
    assert shown(read(tmp_path / "table")) == {
        name: ["" if value is None else str(value).removesuffix(".0") for value in values]
        for name, values in table.items()
    }


PIECES = [
    *',,,,;\t\n\n\n\n"" -#%',
    "1",
    "2.5",
    "1,234",
    "007",
    "a",
    "b",
    "Total",
    "2024-01-02",
    "1/2/24",
    "NA",
    "万",
    "1e400",
]


@pytest.mark.parametrize("seed", range(8))
def test_any_text_gives_a_table_or_a_message(seed):
    random, tables = np.random.default_rng(seed), 0
    specs = [column.spec for column in read("a,b,Total\n1,x,2024-01-02\n").table.columns]
    for _ in range(15):
        text = "".join(random.choice(PIECES, random.integers(1, 40)))
        with suppress(UserError):
            reading = read(text, expected=specs if random.random() < 0.3 else ())
            assert {len(cells) for cells in shown(reading).values()} == {len(reading.row_numbers)}
            tables += 1
            for note in reading.notes:
                assert len(read(text, note.reverse).table)
    assert tables

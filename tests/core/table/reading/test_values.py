"""Numbers, dates and levels in the spellings that people use."""

import numpy as np
import pytest

from core.errors import UserError
from core.table.columns import Kind
from core.table.reading import Ambiguous, ReadOptions
from tests.helpers.reading import read, said, shown


def column(cells, name="x", separator="\t", **choices):
    """A file with these cells beside a column of row names."""
    lines = [f'r{row}{separator}"{cell}"' for row, cell in enumerate(cells)]
    return read("\n".join([f"id{separator}{name}", *lines, ""]), separator=separator, **choices)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1,234.50|(250.00)|-$3|$-4.5|($1,000)|$ -", [1234.5, -250, -3, -4.5, -1000, 0]),
        ("1.234,5|12,25|1.000|7-|−3,5", [1234.5, 12.25, 1000, -7, -3.5]),
        ("1 234,5 €|1\xa0000 €|2 €", [1234.5, 1000, 2]),
        ("1'234.5|12'000", [1234.5, 12000]),
        ("1,23,456|12,34,567.5", [123456, 1234567.5]),
        ("14.2%|0.7 %|-3%|１２％", [0.142, 0.007, -0.03, 0.12]),
        ("3.2万|1.15亿|800|2万元|¥5|￥1,200.50", [32000, 115_000_000, 800, 20000, 5, 1200.5]),
        ("$1.5M|$300K|$12", [1_500_000, 300_000, 12]),
        ("5 kg|7.5kg|12", [5, 7.5, 12]),
        ("1 year|2 years|30 years", [1, 2, 30]),
        ("35岁|41岁", [35, 41]),
        ("1e3|2.5E-2|+4|.5|5.|1,5e3", [1000, 0.025, 4, 0.5, 5, 1500]),
        ("0,125|1,250", [0.125, 1.25]),
        ("1,250|1,250,000", [1250, 1_250_000]),
        ("1.5|inf|-Infinity|1e999|2", [1.5, np.nan, np.nan, np.nan, 2]),
        ("1|NA|n/a|-|—|无|#REF!|NULL|.|2", [1, *[np.nan] * 8, 2]),
        ("1.5|2.5|3.5|4.5|about 5|6.5", [1.5, 2.5, 3.5, 4.5, np.nan, 6.5]),
        ("▲1,200|3,400.5|△5", [-1200, 3400.5, -5]),
        ("\\1,200|\\45", [1200, 45]),
        ("12,-|15,50|1.200,--", [12, 15.5, 1200]),
        ("1 200р.|15р.", [1200, 15]),
        ("`1.5|`20", [1.5, 20]),
        ("1,5|#ДЕЛ/0!|#VALEUR!|2", [1.5, np.nan, np.nan, 2]),
        ("1E5|250|2E3", [100_000, 250, 2000]),
        ("2023.25|2023.5|2024.1", [2023.25, 2023.5, 2024.1]),
        ("||", [np.nan] * 3),
    ],
)
def test_numbers(cells, values):
    found = column(cells.split("|")).table["x"]
    assert found.kind is Kind.NUMBER
    np.testing.assert_array_equal(found.values, values)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", "1E5|2E3|3E1"),
        ("x", "192.168.100.200|10.100.200.100"),
        ("x", "+8613812345678|+4915112345678"),
        ("x", "(1)|(2)|(3)"),
        ("x", "▲3|▲1|5|2|7|8|4|6|9|▼2"),
        ("x", "1.2|1.3|1.4|1.5|1.6|1.7|1.8|1.9|2.1|1.2.1|1.2.2"),
        ("x", "250.01|401.9|428.1|414.01|276.1|427.31|599.1|584.9|518.81|V58.61|E849.7"),
        ("x", "2023.1|2023.9|2023.10|2024.1"),
        ("App version", "1.1|1.9|1.10"),
        ("x", "1.1|1.2|2.1|2.2|2.3|2.4|2.5|2.7|2.8|2.9|2.10|2.11|3"),
    ],
)
def test_codes_that_would_pass_for_numbers(name, cells):
    assert column(cells.split("|"), name).table[name].spec.levels == tuple(cells.split("|"))


@pytest.mark.parametrize(
    "cells",
    [
        "令和6年3月5日|令和元年5月1日",
        "民國113年3月5日|民國108年5月1日",
        "2024/3/5(火)|2019/5/1(水)",
        "5 марта 2024 г.|1 мая 2019 г.",
        "2024-03-05|43586",
        "2024-03-05|2019-05-01|0000-00-00",
    ],
)
def test_local_and_damaged_dates(cells):
    found = column([*cells.split("|"), "2019-01-01"])
    assert found.table["x"].kind is Kind.DATE
    assert shown(found)["x"][:2] == ["2024-03-05", "2019-05-01"]


def test_a_tenth_item_is_told_from_the_first_however_late_it_comes():
    cells = [f"{section}.{item}" for section in (1, 2) for item in range(1, 6 + 5 * (section - 1)) for _ in range(300)]
    levels = column(cells).table["x"].spec.levels
    assert {"2.1", "2.10"} <= set(levels) and len(levels) == 15


@pytest.mark.parametrize("seed", range(8))
def test_measurements_typed_with_and_without_a_last_zero_stay_numbers(seed):
    random = np.random.default_rng(seed)
    rows = (20, 60, 200, 3000)[seed % 4]
    prices = [
        f"{value:.2f}" if random.random() < 0.5 else f"{value:g}" for value in random.integers(100, 300, rows) / 100
    ]
    lengths = [*(f"{value:.1f}" for value in random.uniform(5, 6, rows)), "5.1", "5.10"]
    for cells in (prices, lengths):
        np.testing.assert_array_equal(column(cells).table["x"].values, [float(cell) for cell in cells])


def test_numbers_are_the_nearest_doubles():
    random = np.random.default_rng(0)
    values = random.normal(size=3000) * 10.0 ** random.integers(-300, 300, 3000)
    cells = [*map(repr, values.tolist()), "9007199254740993.0", "2.2250738585072011e-308", "0." + "3" * 40, "5e-324"]
    for decorated in (cells, [cell.replace(".", ",") for cell in cells], [f"${cell}" for cell in cells]):
        np.testing.assert_array_equal(column(decorated).table["x"].values, [float(cell) for cell in cells])


@pytest.mark.parametrize(
    "cells",
    [
        "007|012|120",
        "1234567890123456|1234567890123457|5",
        "11010519491231002X|110105194912310021|110105194912310022",
        "1|2|3|4|1|2|3|4|1|2|5+",
        "1|2|2b|3|X",
        "500 g|2 kg|750 g|1 kg",
        "$5|€6|$7|€8",
        "1-5|6-10|11-15",
        "1.2.3|1.2.10|2.0.11",
        "10.0.0.1|192.168.100.200",
        "2008-09|2009-10|2010-11|2011-12|2007-08|2012-13",
        "1st|2nd|3rd",
        "1A|2A|3A",
        "1月|2月|3月",
        "NA|EU|None|[masked]",
        "TRUE|FALSE|TRUE",
        "October|May|June",
        "08:00|16:00|08:00",
    ],
)
def test_categories_keep_every_spelling(cells):
    reading = column(cells.split("|"))
    assert reading.table["x"].kind is Kind.CATEGORY
    assert shown(reading)["x"] == cells.split("|")


@pytest.mark.parametrize(
    ("cell", "date"),
    [
        *[
            (cell, "2024-03-25")
            for cell in [
                "2024-03-25",
                "2024/3/25",
                "2024.03.25",
                "25/03/2024",
                "3/25/2024",
                "25.03.24",
                "25-Mar-24",
                "25 March 2024",
                "March 25th, 2024",
                "Mon, 25 Mar 2024",
                "25MAR2024",
                "25. März 2024",
                "2024年3月25日",
                "２０２４年０３月２５号",
                "2024年3月25日 星期一",
                "2024-03-25 00:00:00",
            ]
        ],
        ("2024-03", "2024-03-01"),
        ("2024年3月", "2024-03-01"),
        ("Mar 2024", "2024-03-01"),
        ("2024-03-25T13:05:09.250", "2024-03-25 13:05:09.250000"),
        ("3/25/2024 1:05 PM", "2024-03-25 13:05:00"),
        ("3/25/2024 12:05:00 am", "2024-03-25 00:05:00"),
        ("2024/3/25 下午 1:05:00", "2024-03-25 13:05:00"),
        ("2024年3月25日13时05分", "2024-03-25 13:05:00"),
        ("2024-03-25T13:05:00Z", "2024-03-25 13:05:00"),
        ("2024-03-25 13:05:00+08:00", "2024-03-25 05:05:00"),
        ("2024-03-25T13:05:00-0530", "2024-03-25 18:35:00"),
    ],
)
def test_dates(cell, date):
    assert shown(column([cell, "2024-12-31", "n/a"]))["x"] == [date, "2024-12-31", ""]


def test_an_impossible_date_is_pointed_out():
    reading = column([f"2023-02-{day}" for day in range(20, 30)])
    assert shown(reading)["x"][-2:] == ["2023-02-28", ""]
    assert "2023-02-29" in said(reading)


@pytest.mark.parametrize("cells", [["20240325", "20231201"], ["45376", "45261"]])
def test_numbers_are_dates_only_where_the_name_agrees(cells):
    assert shown(column(cells, "order_date"))["order_date"] == ["2024-03-25", "2023-12-01"]
    reading = column(cells)
    assert shown(reading)["x"] == cells
    assert shown(column(cells, options=None, kinds=reading.notes[0].reverse.kinds))["x"][0] == "2024-03-25"


def test_many_times_of_day_are_hours():
    reading = column([f"{hour}:30" for hour in range(20)] + ["9:15 PM"])
    assert reading.table["x"].values[-2:].tolist() == [19.5, 21.25]


@pytest.mark.parametrize(
    ("cells", "readings"),
    [
        (["1.234", "12.500", "7"], ["1.234", "1234"]),
        (["1,234", "12,500"], ["1234", "1.234"]),
        (["03/04/2026", "05/06/2026"], ["2026-04-03", "2026-03-04"]),
        (["13/04/2026", "04/13/2026"], ["2026-04-13", ""]),
    ],
)
def test_an_ambiguous_column_offers_both_readings(cells, readings):
    with pytest.raises(Ambiguous) as caught:
        column(cells)
    for way, first in zip(caught.value.alternatives, readings, strict=True):
        assert way.flag in str(caught.value)
        assert way.examples[0][0] == cells[0]
        choices = {"decimal_mark": way.options.decimal_mark, "date_order": way.options.date_order}
        assert shown(column(cells, **choices))["x"][0] == first


def test_other_columns_settle_the_convention():
    reading = read("a;b;c;d\n1.200;2,5;03/04/2026;13/04/2026\n3.400;1,25;05/06/2026;01/01/2026\n")
    assert [cells[0] for cells in shown(reading).values()] == ["1200", "2.5", "2026-04-03", "2026-04-13"]


def test_the_whole_column_decides():
    numbers = [str(row % 97) for row in range(3000)]
    assert column([*numbers[:1500], "007", *numbers]).table["x"].kind is Kind.CATEGORY
    assert column(["1.200"] * 1500 + ["1,5"] + ["1.200"] * 50).table["x"].values[0] == 1200
    assert column(["1.200"] * 1500 + ["1.5"] + ["1.200"] * 50).table["x"].values[0] == 1.2


def test_slips_are_folded_and_remembered():
    reading = column(["New York"] * 12 + ["new york", " New York ", "New  York", "Ｎew York", "New York.", "Rome"])
    spec = reading.table["x"].spec
    assert spec.levels == ("New York", "Rome")
    assert {typed for typed, _ in spec.spellings} == {"new york", " New York ", "New  York", "Ｎew York", "New York."}


def test_common_spellings_stay_apart_until_merged():
    cells = ["AA"] * 9 + ["Aa"] * 6 + ["aa"]
    reading = column(cells)
    assert reading.table["x"].spec.levels == ("AA", "Aa", "aa")
    assert column(cells, reversed=reading.notes[0].reverse.reversed).table["x"].spec.levels == ("AA",)


def test_the_user_chooses_kinds_and_orders():
    options = ReadOptions().with_kind("a", Kind.CATEGORY).with_kind("b", Kind.NUMBER).with_order("c", ["low", "high"])
    table = read("a,b,c\n1.50,007,high\n2,x,mid\n2,9,low\n", options).table
    assert table["a"].spec.levels == ("1.50", "2")
    np.testing.assert_array_equal(table["b"].values, [7, np.nan, 9])
    assert (table["c"].spec.levels, table["c"].spec.ordered) == (("low", "high", "mid"), True)
    with pytest.raises(UserError, match="holds no numbers"):
        read("a,b\nx,1\ny,2\n", ReadOptions().with_kind("a", Kind.NUMBER))
    with pytest.raises(UserError, match='no column "z"'):
        read("a,b\nx,1\ny,2\n", ReadOptions().with_kind("z", Kind.NUMBER))

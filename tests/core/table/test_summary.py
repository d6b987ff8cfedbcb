import numpy as np

from core.table.summary import BARS, Summary, short_text, summarise, usual_decimals
from tests.helpers.frames import table_of


def column(values):
    return table_of({"a": values})["a"]


def test_levels_come_commonest_first():
    assert summarise(column(["x", "y", None, "y"])) == Summary(1, 2, (2, 1), "y, x")


def test_a_blank_column_has_no_bars():
    assert summarise(column([np.nan] * 3)) == Summary(3, 0, (), "")


def test_one_wild_value_does_not_flatten_the_picture():
    summary = summarise(column([*range(1000), 1e12]))
    assert len(summary.bars) == BARS and sum(summary.bars) == summary.distinct == 1001
    assert max(summary.bars) < 70
    assert summary.words == "0 to 1000000000000"


def test_money_lines_up_and_no_digit_that_matters_is_lost():
    money = column([820.5, 1949.4, 151.65])
    assert usual_decimals(money) == 2
    assert [short_text(money.spec, value, 2) for value in (1949.4, 0.125, np.nan)] == ["1,949.40", "0.125", ""]

import numpy as np
import pandas as pd
import pytest

from core.progress import Progress
from core.table.ordering import sort_rows, suggest_order
from tests.helpers.frames import table_of


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("pool", [[3.5, -1, 0, np.nan], ["pear", "apple", "苹果", None]])
def test_rows_sort_as_in_pandas(pool, descending):
    series = pd.Series(np.random.default_rng(0).choice(pool, 200))
    rows = np.arange(0, 200, 2)
    expected = series[rows].sort_values(ascending=not descending, kind="stable").index
    assert sort_rows(table_of({"a": series})["a"], rows, descending, Progress()).tolist() == expected.tolist()


def test_text_sorts_by_its_numbers_and_not_by_case():
    column = table_of({"a": ["b1", "A10", "a9", "C"]})["a"]
    assert sort_rows(column, np.arange(4), False, Progress()).tolist() == [2, 1, 0, 3]


@pytest.mark.parametrize(
    "order",
    [
        "Low|Medium|High|unknown",
        "低|中|高",
        "Very_Dissatisfied|Neutral|Satisfied",
        "Jan|Feb|Apr",
        "<18|18-24|25-99|100+|n/a",
        "不足1年|1至4年|4至7年|7年以上",
        "$500|$1,000|$20k",
    ],
)
def test_suggested_orders(order):
    assert "|".join(suggest_order(order.split("|")[::-1])) == order

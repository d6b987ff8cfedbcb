"""Reading a new file with a model's own columns."""

import numpy as np
import pytest

from core.errors import UserError
from core.table.columns import Kind
from core.table.reading import Ambiguous, ReadOptions
from tests.helpers.reading import read, said, shown

TRAINING = "Post Code;amount;day;plan\n01067;1.200,5;13/04/2026;basic\n10115;7,25;01/02/2026;plus\n"
SPECS = [column.spec for column in read(TRAINING).table.columns]


def test_the_models_kinds_and_conventions_settle_a_new_file():
    reading = read("PLAN \tpost_code\tAmount\tday\n BASIC\t1067\t1.200\t03/04/2026\n", expected=SPECS)
    assert shown(reading) == {"plan": ["basic"], "Post Code": ["01067"], "amount": ["1200"], "day": ["2026-04-03"]}
    assert reading.headings == ("PLAN", "post_code", "Amount", "day")
    assert [column.typed(np.arange(1))[0] for column in reading.table.columns] == [
        " BASIC",
        "1067",
        "1.200",
        "03/04/2026",
    ]


def test_what_a_new_file_shows_outranks_the_model():
    reading = read("amount,day\n1.5,04/13/2026\n1.200,03/04/2026\n", expected=SPECS)
    assert shown(reading) == {"amount": ["1.5", "1.2"], "day": ["2026-04-13", "2026-03-04"]}


def test_a_code_saved_as_a_decimal_is_still_its_level():
    reading = read("Post Code;plan\n1067,0;plus\n10115.0;plus\n", expected=SPECS)
    assert shown(reading)["Post Code"] == ["01067", "10115"]


def test_only_the_models_columns_raise_questions():
    text = "day\tother\n03/04/2026\t1.234\n"
    assert read(text, expected=SPECS).table["other"].kind is Kind.CATEGORY
    with pytest.raises(Ambiguous, match='"day"'):
        read(text, expected=[read("day\n2026-01-01\n").table["day"].spec])


def test_words_in_a_number_column_are_reported_by_row():
    reading = read("plan,amount\nplus,soon\nplus,\nbasic,n/a\ngold,3\n", expected=SPECS)
    assert shown(reading) == {"plan": ["plus", "plus", "basic", "gold"], "amount": ["", "", "", "3"]}
    assert reading.unreadable["amount"].tolist() == [0]


def test_a_column_can_be_matched_by_hand():
    options = ReadOptions().with_match("amount", "total due")
    assert shown(read("amount,total due\n1,2\n", options, SPECS)) == {"amount (in the file)": ["1"], "amount": ["2"]}
    with pytest.raises(UserError, match='no column "total due"'):
        read("amount\n1\n", options, SPECS)


def test_no_row_is_dropped_in_silence():
    reading = read("plan,amount\nplus,1\n,\nbasic,2\nplus,4\nTotal,7\n", expected=SPECS)
    assert reading.row_numbers.tolist() == [2, 3, 4, 5]
    assert "Row 6 looks like a total" in said(reading)
    assert len(read("plan,amount\nplus,1\n,\n", expected=SPECS).table) == 2
    assert shown(read('amount\n1\n\n2\n""\n', expected=SPECS))["amount"] == ["1", "", "2", ""]


@pytest.mark.parametrize("first", ["gold,unheard of,,", "gold,soon,never,x", ",,,x", "gold,,,"])
def test_odd_rows_are_cases_to_score_and_not_part_of_the_header(first):
    rows = [first, *["plus,1,2026-01-01,01067", "basic,2,2026-01-02,01067"] * 4, "", first]
    assert len(read("\n".join(["plan,amount,day,Post Code", *rows]), expected=SPECS).table) == 10


def test_a_level_of_the_model_is_no_total():
    specs = [column.spec for column in read("loss,x\nTotal,3\nNone,1\nTotal,9\nPartial,2\n").table.columns]
    assert shown(read("loss,x\nNone,10\nPartial,20\nTOTAL,30\n", expected=specs))["loss"][-1] == "Total"

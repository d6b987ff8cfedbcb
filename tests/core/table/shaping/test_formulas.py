import sqlite3
from contextlib import closing

import msgspec
import numpy as np
import pandas as pd
import pytest

from core.errors import UserError
from core.progress import Progress
from core.table.shaping import Recipe, shape
from core.table.shaping.steps import Derive, Where
from tests.cases.steps import Formulas, awkward_frame
from tests.helpers.frames import table_of

FRAME = awkward_frame(150, 0)
TABLE = table_of(FRAME)


def derived(formula, table=TABLE):
    column = shape(table, [Derive("new", formula)], "y", Progress()).table["new"]
    return [None if np.isnan(v) else column.spec.text(v) if column.spec.levels else v for v in column.values]


def test_random_formulas_mean_what_they_mean_in_sqlite():
    formulas = Formulas(1)
    with closing(sqlite3.connect(":memory:")) as database:
        FRAME.to_sql("t", database)
        for _ in range(60):
            number, text, truth = formulas.number(2), formulas.text(2), formulas.truth(2)
            query = f"SELECT {number}, {text}, CASE {truth} WHEN 1 THEN 'yes' WHEN 0 THEN 'no' END FROM t"
            expected = zip(*database.execute(query), strict=True)
            for formula, values in zip((number, text, truth), expected, strict=True):
                assert derived(formula) == list(values), formula


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("YEAR(start)", FRAME.start.dt.year),
        ("EXTRACT(month FROM start)", FRAME.start.dt.month),
        ("day(start)", FRAME.start.dt.day),
        ("HOUR(start)", FRAME.start.dt.hour),
        ("WEEKDAY(start)", FRAME.start.dt.day_name()),
        ("end - start", (FRAME.end - FRAME.start).dt.total_seconds() / 86400),
        ("DAYS_BETWEEN('2000-01-01', end)", (FRAME.end - pd.Timestamp("2000-01-01")).dt.days),
        ("end + 2 - DATE '2000-01-01'", (FRAME.end - pd.Timestamp("1999-12-30")).dt.days),
        ("a % 3", np.fmod(FRAME.a, 3)),
        ("a--数量", FRAME.a + FRAME["数量"]),
        ("[Loan Amount] + 1 / 2", FRAME["loan amount"] + 0.5),
        ("loan amount", FRAME["loan amount"]),
        ("GREATEST(a, 2)", np.maximum(FRAME.a, 2)),
        ("IF(region = 'NORTH', 1, 0)", (FRAME.region == "north").astype(float)),
    ],
)
def test_formula_agrees_with_pandas(formula, expected):
    assert derived(formula) == [None if pd.isna(value) else value for value in expected]


def test_columns_may_be_named_like_sql_or_with_dots():
    table = table_of({"order": [6], "from": [2], "Sepal.Length": [1], "date": [4], "y": [0]})
    assert derived("order / from + Sepal.Length - date", table) == [0]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("loan_amount / 2", 'no column "loan_amount". Did you mean "loan amount"'),
        ('region = "north"', "single quotes"),
        ("SOUNDEX(region)", "function SOUNDEX is not supported"),
        ("SUM(a)", "function SUM is not supported"),
        ("LN(a)", "log scale"),
        ("ABS(a, a)", "ABS takes 1 value, not 2"),
        ("region + 1", '"region" is text, but a number is needed'),
        ("region > 'a'", "no order"),
        ("a = NULL", "IS NULL"),
        ("start > '03/04/2020'", "not a date"),
        ("start > 2020-01-01", "a date is needed"),
        ("start + 1", "cannot be a date"),
        ("'a'", "names no column"),
        ("a +", "cannot be read"),
        ("a; DROP TABLE t", "; is not supported"),
        ("region LIKE 'n%'", "LIKE is not supported"),
        ("DATE(" * 24 + "a" + ")" * 24, "function DATE is not supported"),
        ("(SELECT 1)", "cannot be read"),
        ("__import__('os').getcwd()", "not supported"),
        ("a * 1e999", "not a number"),
        pytest.param("(" * 3000 + "a" + ")" * 3000, "too deeply nested", id="brackets"),
        pytest.param("+".join("a" * 900), "too long", id="chain"),
        pytest.param("a" + " " * 30_000, "at most 20,000 characters", id="length"),
    ],
)
def test_a_bad_formula_is_refused_by_its_cause(formula, message):
    with pytest.raises(UserError, match=message):
        derived(formula)


def test_a_filter_must_be_a_condition():
    with pytest.raises(UserError, match="a condition is needed"):
        shape(TABLE, [Where("a + 1")], "y", Progress())


def test_columns_that_build_on_each_other_cannot_double_without_end():
    steps = [Derive("c0", "a * a"), *(Derive(f"c{n + 1}", f"c{n} * c{n}") for n in range(40))]
    with pytest.raises(UserError, match="too long"):
        shape(TABLE, steps, "y", Progress())


A = {"operation": "column", "text": "a"}


@pytest.mark.parametrize(
    "terms",
    [
        [],
        [A, A],
        [A, {"operation": "+", "arity": 2}],
        [A, {"operation": "eval", "arity": 1}],
        [A, {"operation": "not", "arity": 1}],
        [A, {"operation": "blank", "arity": 1}],
        [{"operation": "number"}],
        [{"operation": "number", "numbers": [float("inf")]}],
        [{"operation": "level", "text": "a"}],
        [{"operation": "column", "text": "absent"}],
        [A] + [{"operation": "abs", "arity": 1}] * 100,
        [A] + [{"operation": "sqrt", "arity": 1}] * 20,
    ],
)
def test_a_damaged_recipe_does_not_load(terms):
    def load(terms):
        plain = {"columns": [{"name": "a", "kind": "number"}], "derived": [["new", {"terms": terms}]]}
        return msgspec.convert(plain, Recipe)

    assert load([A]).formula("new")
    with pytest.raises(msgspec.ValidationError):
        load(terms)

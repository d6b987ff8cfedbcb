"""Run for real, the SQL and the Python give the app's prediction for every row."""

from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest
import sqlglot

from core.errors import UserError
from core.export.sql import DIALECTS
from core.export.sql.check import agreement_words
from core.export.sql.query import tree_query
from core.progress import Progress
from core.table.columns import EPOCH
from core.tree.tree import SHARED
from tests.cases.exports import AMOUNT, CASES, DAY, case, case_for, draw_rows, grow, load_python, run_python, run_sqlite
from tests.cases.models import FEATURES, random_model
from tests.helpers.frames import table_of


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("run", [run_sqlite, run_python])
def test_every_row_agrees(name, run):
    tried = case(name)
    assert name == "root" or len(set(tried.expected)) > 1
    tried.check(run(tried.model, tried.rows))


@pytest.mark.parametrize("name", ["cart", "c45"])
def test_a_value_just_past_a_cut_takes_the_other_branch(name):
    tried = case(name)
    rows = [row | {AMOUNT: float(np.nextafter(row[AMOUNT], 9))} for row in tried.rows if row[AMOUNT] is not None]
    nudged = case_for(tried.work, rows)
    nudged.check(run_sqlite(tried.model, rows))
    nudged.check(run_python(tried.model, rows))


def test_a_table_imported_as_text_agrees():
    tried = case("cart")
    rows = [{name: "" if cell is None else str(cell) for name, cell in row.items()} for row in tried.rows[:100]]
    assert run_sqlite(tried.model, rows, "TEXT") == run_python(tried.model, rows) == tried.expected[:100]


def test_python_reads_a_date_in_any_clear_form():
    tried = case("cart")
    read = load_python(tried.model)["_date"]
    forms = ("2024/3/5 7:00", "2024年3月5日 07:00:00", "2024-03-05T15:00+08:00", datetime(2024, 3, 5, 7))
    assert {read({DAY: form}, DAY) for form in forms} == {(forms[-1] - EPOCH).total_seconds()}


def test_a_badly_written_number_or_date_is_never_misread():
    tried = case("cart")
    rows = [tried.rows[0] | change for change in ({AMOUNT: "1,200"}, {DAY: "3/4/2026"})]
    assert run_sqlite(tried.model, rows) == [None, None]
    for row in rows:
        with pytest.raises(ValueError):
            run_python(tried.model, [row])


@pytest.mark.parametrize("name", ["cart", "c45"])
def test_probabilities_agree(name):
    tried = case(name)
    focus, probabilities = (
        tried.model.target.classes[tried.model.target.focus],
        load_python(tried.model)["probabilities"],
    )
    in_python = [probabilities(row)[focus] for row in tried.rows]
    assert run_sqlite(tried.model, tried.rows, probability=True) == pytest.approx(in_python)
    assert len(set(in_python)) > 5


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("name", ["cart-edited", "c45"])
def test_each_dialect_is_one_select(name, dialect):
    (query,) = sqlglot.parse(tree_query(case(name).model, dialect, "Sales.d'Arc; DROP", Progress()), dialect)
    assert query.named_selects == ["*", "prediction"]
    assert [part.name for part in query.args["from_"].this.parts] == ["Sales", "d'Arc; DROP"]


def test_the_app_checks_its_own_query():
    _, result = grow(draw_rows(np.random.default_rng(1), 200), algorithm="c45")
    assert "all 200 rows" in agreement_words(result.model, result.question.reading.table, Progress())


def shared_out(model):
    tree = model.tree
    return replace(model, tree=replace(tree, blank_branch=np.where(tree.is_leaf, -1, SHARED).astype(np.int32)))


@pytest.mark.parametrize(
    "model",
    [
        random_model(1, 4000, chain=True),
        random_model(2, 1500, ("a", "b", "c"), widths=(2, 2, 60)),
        shared_out(random_model(3, 200, ("a", "b", "c"), chain=True)),
        shared_out(random_model(4, 300, ())),
    ],
    ids=["deep", "wide", "deep and shared", "shared numbers"],
)
def test_extreme_trees_agree(model):
    model = replace(model, features=(*FEATURES[:3], replace(FEATURES[3], levels=FEATURES[3].levels[:70])))
    random = np.random.default_rng(0)
    draws = (
        *(lambda: float(random.integers(1000)),) * 2,
        lambda: EPOCH + timedelta(days=int(random.integers(1000))),
        lambda: FEATURES[3].levels[random.integers(3)],
    )
    pairs = list(zip(FEATURES, draws, strict=True))
    rows = [{spec.name: None if random.random() < 0.3 else draw() for spec, draw in pairs} for _ in range(60)]
    prediction = model.predict(table_of(rows))
    expected = [model.target.classes[at] for at in prediction.classes] or pytest.approx(prediction.estimates[:, 0])
    assert run_sqlite(model, rows) == expected
    assert run_python(model, rows) == expected


def test_a_tree_past_the_database_is_refused_with_a_way_out():
    with pytest.raises(UserError, match=r"too large.*Python"):
        tree_query(shared_out(random_model(0, 2000, chain=True)), "sqlite", "data", Progress())

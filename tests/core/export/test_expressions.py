import pytest
import sqlglot

from core.export.excel.formulas import RowFormulas
from core.export.sql import DIALECTS
from core.export.sql.query import tree_query
from core.progress import Progress
from tests.cases.exports import run_python, run_sqlite
from tests.cases.shaped import shaped_case


@pytest.mark.parametrize("seed", [*range(8), None])
def test_random_steps_agree_with_sqlite_and_python_on_every_row(seed):
    tried = shaped_case(seed)
    tried.check(run_sqlite(tried.model, tried.rows))
    tried.check(run_python(tried.model, tried.rows))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_dialect_can_be_parsed(dialect):
    query = tree_query(shaped_case(1).model, dialect, "data", Progress())
    assert isinstance(sqlglot.parse_one(query, dialect=dialect), sqlglot.exp.Select)


def test_long_steps_are_spread_over_cells_that_excel_accepts():
    formulas = RowFormulas(shaped_case(None).model, Progress())
    assert max(formula.count("(") for heading, formula in formulas.cells.workings if "tree" not in heading) < 64

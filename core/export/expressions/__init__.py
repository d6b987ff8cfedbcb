"""Derived features in SQL, Excel and Python. Each takes `raw`, which writes the cleaned value of a file's column."""

from collections.abc import Callable
from typing import TypeVar

from core.table.columns import ColumnSpec
from core.table.shaping import Recipe
from core.table.shaping.expression import OPERATIONS, Term

T = TypeVar("T")


def render(
    recipe: Recipe,
    feature: ColumnSpec,
    raw: Callable[[ColumnSpec], T],
    write: Callable[[Term, list[T]], T],
    finish: Callable[[T], T] = lambda code: code,
) -> T:
    """Write a feature term by term. A term that reads a column is given that column as its one argument."""
    formula = recipe.formula(feature.name)
    if formula is None:
        return raw(feature)
    specs = {spec.name: spec for spec in recipe.columns}

    def visit(term: Term, arguments: list[T]) -> T:
        return write(term, [raw(specs[term.text])] if OPERATIONS[term.operation].reads else arguments)

    return finish(formula.fold(visit))

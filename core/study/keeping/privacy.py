"""Levels are the user's data, and may be names or addresses. What is handed on keeps only those that it needs."""

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from core.model.model import Model
from core.table.columns import ColumnSpec, Table
from core.table.reading.words import is_marker

_START = 20  # A note may shorten a long cell.


def without_unneeded_levels(model: Model) -> Model:
    recipe, needed, used = model.recipe, _needed_columns(model), {spec.name for spec in model.used_features}
    named = {text for condition in recipe.filters for term in condition.terms for text in (term.text, *term.texts)}
    columns = tuple(spec if spec.name in needed or spec.ordered else spec.keeping(named) for spec in recipe.columns)
    features = tuple(spec if spec.name in used else ColumnSpec(spec.name, spec.kind) for spec in model.features)
    return replace(model, features=features, recipe=msgspec.structs.replace(recipe, columns=columns))


def discreet(notes: Iterable[str], table: Table, model: Model) -> tuple[str, ...]:
    """The notes, but for those that quote a cell of a column that the model does not need."""
    needed, kept = _needed_columns(model), []
    unneeded = {column.name: column.spec for column in table.columns if column.name not in needed}
    with_quotes = [name for name in unneeded if '"' in name]
    for note in notes:
        pieces = note.split('"')
        named = [name for name in (*pieces, *with_quotes) if name in unneeded and name in note]
        told = next(
            (name for name in named if _quotes(note, {piece[:_START] for piece in pieces}, unneeded[name])), None
        )
        kept.append(
            f'A note on "{told}" is left out, as it quotes cells that the tree does not need.' if told else note
        )
    return tuple(dict.fromkeys(kept))


def _quotes(note: str, quoted: set[str], spec: ColumnSpec) -> bool:
    starts = (cell.strip()[:_START] for cell in (*spec.levels, *spec.blank_spellings))
    return any(
        start and (start in quoted or (len(start) > 3 and start in note)) and not is_marker(start) for start in starts
    )


def _needed_columns(model: Model) -> set[str]:
    recipe = model.recipe
    names = {spec.name for spec in (*model.used_features, *model.sources)}
    return names | {model.target.name, *(recipe.target.columns if recipe.target else ())}

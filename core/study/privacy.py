"""Levels are the user's data, and may be names or addresses. What is handed on keeps only those that it needs."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import msgspec

from core.model.model import Model
from core.table.columns import ColumnSpec
from core.table.reading.words import is_marker

_START = 20  # A note may shorten a long cell.


def needed_columns(model: Model) -> set[str]:
    recipe = model.recipe
    names = {spec.name for spec in (*model.used_features, *recipe.sources(model.used_features))}
    return names | {model.target.name, *(recipe.target.columns if recipe.target else ())}


def without_unneeded_levels(model: Model) -> Model:
    recipe, needed, used = model.recipe, needed_columns(model), {spec.name for spec in model.used_features}
    named = {text for condition in recipe.filters for term in condition.terms for text in (term.text, *term.texts)}
    columns = tuple(spec if spec.name in needed or spec.ordered else _keeping(spec, named) for spec in recipe.columns)
    features = tuple(spec if spec.name in used else ColumnSpec(spec.name, spec.kind) for spec in model.features)
    return replace(model, features=features, recipe=msgspec.structs.replace(recipe, columns=columns))


def discreet(note: str, unneeded: Mapping[str, ColumnSpec]) -> str:
    """The note, unless it quotes a cell of one of these columns."""
    quoted = {piece[:_START] for piece in note.split('"')[1::2]}
    for name, spec in unneeded.items():
        if f'"{name}"' in note:
            cells = (*spec.levels, *(typed.strip() for typed in spec.blank_spellings))
            for cell in cells:
                if (cell[:_START] in quoted or (len(cell) > 3 and cell[:_START] in note)) and not is_marker(cell):
                    return f'A note on "{name}" is left out, as it quotes cells that the tree does not need.'
    return note


def _keeping(spec: ColumnSpec, levels: Collection[str]) -> ColumnSpec:
    return replace(
        spec,
        levels=tuple(level for level in spec.levels if level in levels),
        spellings=tuple(pair for pair in spec.spellings if pair[1] in levels),
    )

"""Matching the columns of a new file to a model's, by name or by hand."""

import re
from collections import Counter
from collections.abc import Sequence

from core.errors import UserError
from core.table.columns import ColumnSpec
from core.table.reading.words import loose, tidy


def name_keys(names: Sequence[str]) -> list[str]:
    """Equal for names that differ only by letter case or width, spaces or underscores."""
    return [re.sub(r"[\s_]+", "", key) for key in loose(tidy(names))]


def match_columns(
    headings: list[str], expected: Sequence[ColumnSpec], by_hand: dict[str, str]
) -> list[ColumnSpec | None]:
    """For each of the file's columns, the model's column that it stands for."""
    specs: dict[str, ColumnSpec] = {}
    for spec in expected:
        if (heading := by_hand.get(spec.name)) is None:
            continue
        if heading not in headings:
            raise UserError(f'There is no column "{heading}" to stand for "{spec.name}".')
        if specs.setdefault(heading, spec) is not spec:
            raise UserError(f'Column "{heading}" can stand for only one of the model\'s columns.')
    for keys_of in (list, name_keys):  # Exact names first, since a table may have both "x" and "X".
        found = {spec.name for spec in specs.values()}
        waiting = [spec for spec in expected if spec.name not in found]
        free = [heading for heading in headings if heading not in specs]
        wanted, offered = keys_of([spec.name for spec in waiting]), keys_of(free)
        heading_of, wanted_counts, offered_counts = (
            dict(zip(offered, free, strict=True)),
            Counter(wanted),
            Counter(offered),
        )
        for spec, key in zip(waiting, wanted, strict=True):
            if wanted_counts[key] == offered_counts[key] == 1:
                specs[heading_of[key]] = spec
    return [specs.get(heading) for heading in headings]

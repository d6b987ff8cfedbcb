"""The levels of a category column: which spellings are one level, and which words are blanks."""

import re
from collections import Counter, defaultdict

import numpy as np

from core.arrays import Floats
from core.progress import Progress
from core.table.columns import ColumnSpec, Kind
from core.table.reading.grid import Cells
from core.table.reading.notes import Notes
from core.table.reading.words import ERRORS, are_plain_capitals, in_chunks, loose, repeated
from core.wording import quoted

# Words that often mean "no value", but may be real levels: NA is also North America.
MAYBE_BLANK = ("NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null", "<NA>", "\\N", "?", "-", "--", ".", "缺失")


def read_levels(name: str, cells: Cells, expected: ColumnSpec | None, notes: Notes) -> tuple[ColumnSpec, Floats]:
    words = cells.words
    if expected:
        blanks = {"", *(ERRORS | set(expected.blank_spellings)).difference(expected.levels)}
        usual = _as_in_training(words, expected, cells.progress)
    else:
        present = ERRORS.union(MAYBE_BLANK).intersection(words)
        blanks = {""} | _blank_words(name, present, notes)
        usual = _usual_spellings(name, cells, blanks, notes)
    cells.progress.check()
    levels = [usual.get(word, word) for word in words] if usual else words
    order = () if expected else dict(notes.options.orders).get(name, ())
    if levels == cells.typed and not order and blanks.isdisjoint(levels):
        return ColumnSpec(name, Kind.CATEGORY, tuple(levels)), cells.values(np.arange(len(levels), dtype=float))
    code_of = {level: code for code, level in enumerate(filter(set(levels).__contains__, order))} if order else {}
    codes = [np.nan if level in blanks else code_of.setdefault(level, len(code_of)) for level in levels]
    cells.progress.check()
    changed = [(typed, level) for typed, level in zip(cells.typed, levels, strict=True) if typed != level]
    cells.progress.check()
    spec = ColumnSpec(
        name,
        Kind.CATEGORY,
        tuple(code_of),
        ordered=bool(order),
        spellings=tuple(pair for pair in changed if pair[1] not in blanks),
        blank_spellings=tuple(typed for typed, level in zip(cells.typed, levels, strict=True) if level in blanks),
    )
    return spec, cells.values(np.array(codes, float))


def _blank_words(name: str, present: frozenset[str], notes: Notes) -> set[str]:
    blanks = set()
    for key, candidates, default in (("errors", sorted(ERRORS), True), ("blanks", MAYBE_BLANK, False)):
        if found := [word for word in candidates if word in present]:
            start = f'In "{name}", {quoted(found)} {"was" if len(found) == 1 else "were"}'
            done, undone = (f"{start} read as blank.", "Keep as typed"), (f"{start} kept as typed.", "Read as blank")
            if notes.decide(f"{key}:{name}", done, undone, default):
                blanks.update(found)
    return blanks


def _usual_spellings(name: str, cells: Cells, blanks: set[str], notes: Notes) -> dict[str, str]:
    if are_plain_capitals(cells.words):
        return {}
    keys = in_chunks(loose, cells.words, cells.progress)
    if keys == cells.words:
        return {}
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for position in repeated(keys, cells.progress):
        cells.progress.check()
        if cells.words[position] not in blanks:
            groups[keys[position]][cells.words[position]] += int(cells.counts[position])
    slips: dict[str, str] = {}
    rivals: dict[str, str] = {}
    for group in groups.values():
        (usual, most), *others = group.most_common()
        rare = max(most / (10 if len(usual) > 2 else 50), min(2, most / 3))  # In short codes, case often matters.
        are_slips = all(word.split() == usual.split() or count == 1 < most or count <= rare for word, count in others)
        (slips if are_slips else rivals).update({word: usual for word, _ in others})
    merged: dict[str, str] = {}
    for key, spellings, default in (("slips", slips, True), ("spellings", rivals, False)):
        if spellings:
            word, usual = next(iter(spellings.items()))
            more = f" (and {len(spellings) - 1:,} more like it)" if len(spellings) > 1 else ""
            done = (f'In "{name}", {quoted([word])} was read as {quoted([usual])}{more}.', "Keep apart")
            undone = (f'In "{name}", {quoted([usual, word])} were kept as different levels{more}.', "Merge them")
            merged |= spellings if notes.decide(f"{key}:{name}", done, undone, default) else {}
    return merged


def _as_in_training(words: list[str], expected: ColumnSpec, progress: Progress) -> dict[str, str]:
    """The level that each new spelling stands for, where it can be only one."""
    known = {typed.strip(): level for typed, level in expected.spellings} | {level: level for level in expected.levels}
    found = {word: known[word] for word in words if word in known}
    if new := [word for word in words if word not in known]:
        alike = defaultdict(set)
        for key, level in zip(loose(list(known)), known.values(), strict=True):
            alike[_without_padding(key)].add(level)
        for word, key in zip(new, in_chunks(loose, new, progress), strict=True):
            if len(levels := alike.get(_without_padding(key), set())) == 1:
                found[word] = min(levels)
    return found


def _without_padding(word: str) -> str:
    """A spreadsheet saves the code 01067 as 1067, and a program may save 3 as 3.0 or 3,0."""
    match = re.fullmatch(r"0*(\d+)(?:\.0+|,00?)?", word)
    return match[1] if match else word

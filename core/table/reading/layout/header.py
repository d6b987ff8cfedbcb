"""Finding the header among titles, group names and units, and naming the columns."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from core.errors import UserError
from core.table.reading.files.delimited import TextGrid
from core.table.reading.grid import column_letters
from core.table.reading.layout.profile import Profile, look
from core.table.reading.matching import name_keys
from core.table.reading.notes import Notes, rows_named
from core.table.reading.options import GROUP_NAMES
from core.table.reading.values.numbers import number_form
from core.table.reading.words import shape

TOP_ROWS = 100
RULE = re.compile(r"[-=:+_ ]*[-=_]{3}[-=:+_ ]*")  # A line drawn under the names.
_DETAIL = re.compile(r"[^\d:：]+[:：]")  # Such as "Date: 1 May".
_DETAIL_NAME = re.compile(
    r"(report|export|title|author|date|period|user|source|filter|generated|created|prepared|printed|run)(ed|s)?"
    r"( (name|title|date|time|by|on|at))?|bericht|titel|datum|erstellt( \w+)?|rapport|titre|auteur|отч[её]т|дата|автор"
    r"|([报報]表|[制製填]表|[导打][出印]|统计|查询|作成)\w{0,3}|标题|单位|日期",
    re.IGNORECASE,
)
_UNIT = re.compile(r"[(（\[].*[)）\]]|%|-")


@dataclass(frozen=True)
class Header:
    rows: tuple[int, ...]
    names: list[str]  # For every column of the grid; empty where it has none.
    first_data_row: int


def find_header(profile: Profile, notes: Notes, expected: set[str]) -> Header:
    """`expected` has the keys of a model's column names, which leave no doubt where they appear."""
    options, grid = notes.options, profile.grid
    if options.header_row is not None and not 0 <= options.header_row <= grid.height:
        raise UserError(f"The header cannot be in row {options.header_row}: the rows run from 1 to {grid.height:,}.")
    if options.header_rows is not None and not 1 <= options.header_rows <= 9:
        raise UserError("A header takes from 1 to 9 rows.")
    top = profile.rows[:TOP_ROWS].tolist()
    if options.header_row == 0:
        start, rows = top[_first_wide(profile, top)], []
    else:
        if options.header_row:
            top = profile.rows[profile.rows >= options.header_row - 1][:TOP_ROWS].tolist() or [options.header_row - 1]
        else:
            matches = [len(expected.intersection(name_keys(profile.words(row)))) for row in top] if expected else [0]
            place = _table_start(profile, top)
            is_missed = max(matches) > max(matches[place : place + 3], default=0) and 2 * max(matches) > len(expected)
            top = top[matches.index(max(matches)) if is_missed else place :]
        known = len(expected.intersection(name_keys(profile.words(top[0])))) if expected else 0
        start, rows = top[0], _header_rows(profile, top, is_complete=known > 0 and all(profile.words(top[0])))
        if options.header_rows:
            rows = list(range(start, min(start + options.header_rows, grid.height)))
        elif not options.header_row and not known:
            votes = profile.votes(start)
            if _is_data(profile, start):
                rows = []
            elif len(rows) == 1 and not votes.is_wording and votes.values + votes.repeats:
                text = f"Row {start + 1} was read as the header, although it resembles the data."
                notes.add(text, "Read it as data", replace(options, header_row=0))
    above = [row + 1 for row in profile.rows[profile.rows < start].tolist()]
    if above := [row for row in above if row > 1 or not profile.first_word(0).lower().startswith("sep=")]:
        text = f"{rows_named(above)}, above the table, {'was' if len(above) == 1 else 'were'} left out."
        notes.add(text, f"Take row {above[0]} as the header", replace(options, header_row=above[0], header_rows=1))
    if not rows:
        text = f"Row {start + 1} was read as data, not as a header, so the columns are named by letter."
        notes.add(text, "Take it as the header", replace(options, header_row=start + 1, header_rows=1))
        return Header((), [""] * grid.width, start)
    return Header(tuple(rows), _names(profile, rows, notes), rows[-1] + 1)


def distinct_names(names: list[str], columns: list[int], notes: Notes) -> list[str]:
    taken, used, distinct = set(names), set(), []
    numbers: Counter[str] = Counter()
    for column in columns:
        name = stem = names[column] or f"Column {column_letters(column)}"
        while name in used or (name != names[column] and name in taken):
            numbers[stem] += 1
            name = f"{stem} ({numbers[stem] + 1})"
        if name != names[column] and any(names):
            trouble = f'repeats the name "{stem}"' if names[column] else "has no name"
            notes.add(f'Column {column_letters(column)} {trouble}, and is called "{name}".')
        used.add(name)
        distinct.append(name)
    return distinct


def _is_wide(profile: Profile, row: int) -> bool:
    first, grid = profile.first_word(row), profile.grid
    if first.lower().startswith(("sep=", "```")) or (first.endswith((":", "：")) and profile.sizes[row] <= 2):
        return False
    if isinstance(grid, TextGrid) and first.startswith(("#", "//")) and row + 1 < grid.height:
        is_like_the_rest = grid.fields[row] == np.median(grid.fields[profile.sample])
        if not is_like_the_rest or (len(profile.columns) == 1 and profile.votes(row + 1).is_wording):
            return False
    words = list(filter(None, profile.words(row)))
    if 2 * sum(bool(_DETAIL.match(word)) for word in words) > len(words) and row + 1 < grid.height:
        below = profile.votes(row + 1)
        if below.misfits and not below.values:
            return False
    return profile.cover(row) > 0.5


def _first_wide(profile: Profile, top: list[int]) -> int:
    return next((place for place, row in enumerate(top) if _is_wide(profile, row)), 0)


def _table_start(profile: Profile, top: list[int]) -> int:
    """The place in `top` of the header's first row, below any titles and details of the export."""
    start = _first_wide(profile, top)
    run = 0
    details = np.cumsum(
        [profile.sizes[row] <= 2 and bool(_DETAIL_NAME.fullmatch(profile.first_word(row))) for row in top]
    )
    for place in range(start + 1, len(top) - 1):
        row, votes = top[place], profile.votes(top[place])
        is_wide = _is_wide(profile, row)
        is_names = is_wide and votes.is_wording and not votes.values + votes.repeats
        is_apart = top[place - 1] < row - 1 or not _is_wide(profile, top[place - 1])
        is_fuller = profile.sizes[row] > profile.sizes[top[start:place]].max()
        is_sure = votes.misfits + votes.novelties >= (1 if len(profile.columns) <= 2 and is_apart else 2)
        if is_sure and not votes.misfits and any(_recurs(profile, above) for above in top[start + 1 : place]):
            is_sure = False  # Among words alone, a rare level is no header once the data has begun.
        is_first_below = is_apart or details[place] == details[place - 1] == place
        are_details_above = details[place - 1] >= max(2, place - 1, details[start] + 1)
        if are_details_above and is_first_below and is_wide and not votes.values + votes.repeats:
            start, run = place, 0
        elif is_names and profile.words(row) != profile.words(top[start]):
            is_narrow_above = place > start + 1 and profile.sizes[top[start:place]].max() <= 2
            follows_details = is_narrow_above and is_sure and votes.misfits > 0
            is_complete = profile.sizes[row] >= profile.sizes[top[start]]
            if (
                (is_apart and is_complete and (is_sure or is_fuller))
                or (is_fuller and place > start + 1)
                or follows_details
            ):
                start, run = place, 0
        elif is_wide and not votes.is_wording and (run := run + 1) == (3 if profile.sizes[top[start]] > 2 else 5):
            break
    if start and top[start - 1] == top[start] - 1 and _is_upper_row(profile, top[start - 1], top[start]):
        return start - 1
    return start


def _recurs(profile: Profile, row: int) -> bool:
    return profile.votes(row).repeats > 0 or profile.copies[profile.words(row)] > 1


def _is_upper_row(profile: Profile, row: int, below: int) -> bool:
    """Whether a row with few cells still belongs to the header, rather than being a title."""
    columns, first = np.flatnonzero(profile.filled[:, row]), profile.first_word(row)
    if re.search(r"[:：]|^(#|//|sep=|```)", first) or not set(columns) <= set(profile.columns):
        return False
    if _is_data(profile, below):  # Then this is the header itself, with names missing.
        return len(columns) > 1 or columns[0] > profile.columns[0]
    lower = profile.grid.row(below)
    repeats = len({lower[column] for column in profile.columns}) < len(profile.columns)
    return len(columns) > 1 and (repeats or not all(lower[column] for column in columns))


def _header_rows(profile: Profile, top: list[int], is_complete: bool) -> list[int]:
    """If the first row `is_complete` as it is, only units or a rule can follow it."""
    rows = top[:1]
    for above, row in pairwise(top[:4] if len(top) > 4 else top[:-1]):
        votes, words = profile.votes(row), [word for word in profile.words(row) if word]
        upper = profile.words(above)
        fills_gaps = any(word and not name for word, name in zip(profile.words(row), upper, strict=True))
        has_groups = len(set(upper)) < len(upper) or fills_gaps
        if row != above + 1 or profile.words(row) == profile.words(top[0]) or not words:
            break
        is_wording = not votes.values and not votes.repeats and votes.misfits + votes.novelties > 0
        is_names = is_wording and not is_complete and (votes.misfits > 1 or (has_groups and len(words) > 1))
        is_units = (
            not votes.values and not votes.repeats and (votes.misfits or len(words) > 1) and _are_units(profile, row)
        )
        is_years = not all(upper[1:]) and _is_series(words, years_only=True) and not votes.repeats
        is_merged = votes.is_wording and any(first <= above < last for (first, _), (last, _) in profile.grid.merges)
        if not (is_names or is_units or is_years or is_merged or all(map(RULE.fullmatch, words))):
            break
        if len(words) == 1 and not is_units and len(profile.columns) > 1:  # A heading over the first group of rows.
            break
        rows.append(row)
    return rows


def _are_units(profile: Profile, row: int) -> bool:
    cells = [(word, usual) for word, usual in zip(profile.words(row), profile.looks, strict=True) if word]
    only_numbers = all(usual == "number" for _, usual in cells) and set(profile.looks) != {"number"}
    return all(
        _UNIT.fullmatch(word)
        or (number_form(shape(f"1 {word}" if only_numbers else f"1{word}")) and look(word) == "text")
        for word, _ in cells
    )


def _is_series(words: list[str] | tuple[str, ...], years_only: bool = False) -> bool:
    """Whether the numbers of a row are years, or count on evenly, as the names of columns do."""
    numbers = [word.rstrip("年%") for word in words if look(word) == "number"]
    if not all(word.isdecimal() and len(word) < 9 for word in numbers):
        return False
    values = np.array([int(word) for word in numbers])
    steps = set(np.diff(values).tolist())
    are_years = len(values) > 1 and values.min() >= 1700 and values.max() <= 2100 and steps != {0}
    is_even = len(values) > 2 and len(steps) == 1 and (min(steps) == 1 or min(steps) >= 5 or len(values) > 4)
    return are_years or (not years_only and is_even and steps != {0})


def _is_data(profile: Profile, row: int) -> bool:
    votes, words = profile.votes(row), profile.words(row)
    if votes.misfits or _is_series(words) or (not votes.values and votes.repeats < 3):
        return False
    if len(profile.sample) > 2 and any(
        look(word) == "number" and re.fullmatch(r"(19|20)\d\d", word) and not _holds_years(profile, place)
        for place, word in enumerate(words)
    ):
        return votes.repeats > 0 or votes.values > 2
    return votes.novelties <= votes.repeats


def _holds_years(profile: Profile, place: int) -> bool:
    return 2 * sum(len(profile.words(row)[place]) == 4 for row in profile.sample.tolist()) > len(profile.sample)


def _names(profile: Profile, rows: list[int], notes: Notes) -> list[str]:
    lines = {row: [" ".join(word.split()) if "\n" in word else word for word in profile.grid.row(row)] for row in rows}
    lines = {row: line for row, line in lines.items() if not all(map(RULE.fullmatch, filter(None, line)))} or lines
    if len(lines) == 1:
        return next(iter(lines.values()))
    (first, upper), *_, (last, lower) = lines.items()
    named = [upper[column] for column in profile.columns]
    single = replace(notes.options, header_row=first + 1, header_rows=last - first)
    if all(named) and len(set(named)) == len(named) and not notes.options.header_rows:
        below = rows_named([row + 1 for row in lines][1:])
        notes.add(f"{below}, under the header, looks like units or descriptions and was left out.", "Keep it", single)
        return upper
    parts = [_spread(profile, row, line, lower) if row != last else line for row, line in lines.items()]
    stacks = [list(dict.fromkeys(filter(None, stack))) for stack in zip(*parts, strict=True)]
    short, full = ([" ".join(stack[cut:]) for stack in stacks] for cut in (-1, 0))
    text = f"The header takes {rows_named([row + 1 for row in lines]).lower()}."
    notes.add(text, f"Read row {last + 1} as data", single)
    own = list(filter(None, short))
    if len(set(own)) < len(own) or any(look(name) != "text" or _UNIT.fullmatch(name) for name in own):
        return full
    done = ("Each column's name starts with that of its group.", "Leave the groups out")
    undone = ("The group names above the column names were left out.", "Add them to the names")
    return full if notes.decide(GROUP_NAMES, done, undone, default=bool(notes.options.header_rows)) else short


def _spread(profile: Profile, row: int, line: list[str], lower: list[str]) -> list[str]:
    """A group's name stands over its first column only; give it to the others."""
    line = list(line)
    spans = [(left, right) for (top, left), (bottom, right) in profile.grid.merges if top <= row <= bottom]
    for column in range(1, len(line)):
        is_covered = (
            any(left < column <= right for left, right in spans) if spans else lower[column] and lower[column - 1]
        )
        if is_covered and not line[column]:
            line[column] = line[column - 1]
    return line

"""Which rows under the header are data: not empty rows, repeated headers, remarks, totals or broken lines."""

from functools import partial

import numpy as np

from core.arrays import Rows
from core.progress import Progress
from core.table.reading.files.delimited import TextGrid
from core.table.reading.layout.header import Header
from core.table.reading.layout.profile import MOST_CHECKED, Profile, look
from core.table.reading.layout.remarks import remark_rows
from core.table.reading.layout.totals import total_rows
from core.table.reading.notes import Notes, rows_named
from core.table.reading.options import Alternative, Ambiguous
from core.table.reading.words import tidy
from core.wording import counted


def data_rows(profile: Profile, header: Header, notes: Notes, progress: Progress) -> Rows:
    rows = profile.rows[profile.rows >= header.first_data_row]
    for key, find, one, many in (
        ("repeated-headers", partial(_repeated_headers, progress=progress), "repeats the header", "repeat the header"),
        ("column-numbers", _column_numbers, "numbers the columns", "number the columns"),
        ("second-table", _second_table, "looks like another table", "look like another table"),
        ("remarks", remark_rows, "looks like a remark", "look like remarks"),
    ):
        progress.check()
        found = find(profile, header, rows) if len(rows) else rows
        if len(found) and notes.leave_out(key, (found + 1).tolist(), one, many):
            rows = _without(rows, found)
    rows = _without(rows, total_rows(profile, rows, notes, progress))
    if isinstance(profile.grid, TextGrid) and len(rows):
        rows = _without(rows, _broken_lines(profile, profile.grid, header, rows, notes))
    return _with_empty_rows(profile, header, rows, notes)


def _without(rows: Rows, dropped: Rows) -> Rows:
    return np.delete(rows, np.searchsorted(rows, dropped)) if len(dropped) else rows


def _repeated_headers(profile: Profile, header: Header, rows: Rows, progress: Progress) -> Rows:
    found = rows[:0]
    for line in header.rows:
        if "text" not in map(look, profile.words(line)):
            continue
        same = rows[profile.sizes[rows] == profile.sizes[line]]
        # Columns of numbers first: they rule out nearly every row without a look at its text.
        cells = sorted(
            zip(profile.looks, profile.watched, profile.words(line), strict=True), key=lambda c: c[0] != "number"
        )
        for _, column, word in cells[:8]:
            if look(word) == "text":
                same = same[profile.grid.twins[column].take(same) >= 0]
            if len(same):
                texts = profile.grid.cells(column, same, progress, ~np.isnan(profile.grid.numbers[column].take(same)))
                same = same[texts.where([text == word for text in texts.words])] if word else same[texts.codes < 0]
        found = np.union1d(found, same)
    return found if len(found) and not profile.votes(int(found[0])).repeats else rows[:0]


def _column_numbers(profile: Profile, header: Header, rows: Rows) -> Rows:
    """Official forms have 1, 2, 3... under the names, even over columns of words."""
    words = profile.words(int(rows[0]))
    counts_on = len(words) > 2 and all(word == str(number) for number, word in enumerate(words, 1))
    if not counts_on or not header.rows:
        return rows[:0]
    below = zip(*map(profile.words, rows[1:20].tolist()), strict=True)
    return rows[:1] if any(set(map(look, cells)) - {""} in ({"text"}, {"date"}) for cells in below) else rows[:0]


def _second_table(profile: Profile, header: Header, rows: Rows) -> Rows:
    """Everything from a row of names that follows an empty row, or a title that does."""
    for place in (np.flatnonzero(np.diff(rows) > 1)[:200] + 1).tolist():
        if profile.sizes[rows[place] - 1]:
            continue
        row = int(rows[place + 1] if profile.sizes[rows[place]] == 1 and place + 1 < len(rows) else rows[place])
        votes, words = profile.votes(row), list(filter(None, profile.words(row)))
        is_names = len(words) > 1 and all(look(word) == "text" for word in words) and not votes.repeats
        if is_names and votes.misfits and votes.misfits + votes.novelties > 1 and row < rows[-1] and place > 2:
            return rows[place:]
    return rows[:0]


def _broken_lines(profile: Profile, grid: TextGrid, header: Header, rows: Rows, notes: Notes) -> Rows:
    """The lines to leave out because they have too many or too few fields."""
    fields = grid.fields[rows]
    usual = int(np.bincount(fields).argmax())
    wanted = int(grid.fields[list(header.rows)].max()) if header.rows else usual
    named = max((column + 1 for column, name in enumerate(header.names) if name), default=wanted)
    is_long = (fields > wanted) & profile.filled[named:, rows].any(axis=0)
    short = rows[fields < min(named, max(usual, wanted))]
    odd = np.union1d(short, rows[(fields > max(usual, wanted)) & ~is_long])[:MOST_CHECKED]
    profile.fetch(odd)
    shifted = np.array([row for row in odd.tolist() if profile.votes(row).misfits], np.intp)
    broken = np.union1d(rows[is_long], shifted)
    dropped = rows[:0]
    if len(broken) and not _keeps_broken(grid, header, broken, wanted, len(broken) == len(rows), notes):
        dropped = broken
    short = np.setdiff1d(short, broken)
    if len(short) == 1 and profile.is_cut_short(short[0]):
        looks = "has too few fields, as if the file had been cut short,"
        return np.union1d(dropped, short) if notes.leave_out("cut-short", short + 1, looks, looks) else dropped
    if len(short):
        start = f"{rows_named(short + 1)} {'has' if len(short) == 1 else 'have'} fewer fields than the header"
        done, undone = (f"{start}: left out.", "Keep"), (f"{start}; the last cells were read as blank.", "Leave out")
        if notes.decide("short-lines", done, undone, default=False):
            return np.union1d(dropped, short)
    return dropped


def _keeps_broken(grid: TextGrid, header: Header, broken: Rows, wanted: int, are_all: bool, notes: Notes) -> bool:
    options, first = notes.options, int(broken[0])
    count = int(grid.fields[first])
    amount = "more" if count > wanted else "fewer"
    trouble = f"Line {grid.line(first)} has {amount} fields than the header ({count}, not {wanted})"
    trouble += f", as do {counted(len(broken) - 1, 'other line')}" if len(broken) > 1 else ""
    for key, other, outcome, action in (
        ("drop-broken-lines", "keep-broken-lines", "left out", "Keep"),
        ("keep-broken-lines", "drop-broken-lines", "kept as typed", "Leave out"),
    ):
        if key in options.reversed:
            notes.add(f"{trouble}: {outcome}.", action, options.toggled(key).toggled(other))
            return key == "keep-broken-lines"
    cells = zip(header.names, tidy(grid.row(first)), strict=True)
    examples = tuple((cell, f"under {name}" if name else "in a new column") for name, cell in cells if cell)[-4:]
    ways = [
        ("Leave such lines out", ((f"Line {grid.line(first)}", "left out"),), "drop-broken-lines"),
        ("Keep the cells where they fall", examples, "keep-broken-lines"),
    ]
    cause = "A cell that holds the separator needs quotation marks" if count > wanted else "A separator may be missing"
    raise Ambiguous(
        f"{trouble}, so its cells may be in the wrong columns. {cause}; it is best to mend the file.",
        tuple(
            Alternative(label, shown, options.toggled(key), f"--reverse {key}") for label, shown, key in ways[are_all:]
        ),
    )


def _with_empty_rows(profile: Profile, header: Header, rows: Rows, notes: Notes) -> Rows:
    """An empty row among the data is left out, except that a scored file must line up with its input."""
    grid, start, is_scoring = profile.grid, header.first_data_row, profile.is_scoring
    stop = int(rows[-1]) + 1 if len(rows) else start
    if is_scoring and stop == grid.height - 1:  # One last row of blanks is a case; a run of them is padding.
        stop += 1
    empty = np.flatnonzero(profile.sizes[start:stop] == 0) + start
    if is_scoring and isinstance(grid, TextGrid):
        is_line = grid.fields[empty] == 1
        if grid.width == 1:
            is_line = (empty == grid.height - 1) & grid.is_bare(grid.height - 1)
        if len(gaps := empty[is_line & (empty < grid.height - 1)]):
            notes.add(f"{rows_named(gaps + 1)}: no cells, so left out.")
        empty = empty[~is_line]
    if len(empty) and not notes.leave_out("empty-rows", empty + 1, "is empty", "are empty", not is_scoring):
        return np.union1d(rows, empty)
    return rows

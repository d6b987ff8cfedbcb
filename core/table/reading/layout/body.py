"""Which rows under the header are data: not empty rows, repeated headers, remarks, totals or broken lines."""

import re

import numpy as np

from core.arrays import Rows
from core.progress import Progress
from core.table.reading.files.delimited import TextGrid
from core.table.reading.layout.header import RULE, Header
from core.table.reading.layout.profile import Profile, look
from core.table.reading.layout.totals import LABEL, total_rows
from core.table.reading.notes import Notes, counted, rows_named
from core.table.reading.options import Alternative, Ambiguous
from core.table.reading.words import tidy

_REMARK = re.compile(
    r"(#(?![\w/]+[!?]?$)|//|\*|†|```|©|\(\d+ rows?\b|page \d|第\s*\d+\s*页|共\s*\d+\s*[条行]|end of "
    r"|(notes?|sources?|generated|exported|printed|prepared|confidential|copyright|quelle|hinweis)\b"
    r"|(备注|備註|注|註|说明|說明|(数据|资料|資料)?[来來]源|[制製填]表[人日期时间]*|审核人?|[导打][出印]\w*)\s*[:：\d])",
    re.IGNORECASE,
)
MOST_CHECKED = 2000  # Odd rows that are looked at one by one. More than this are a habit of the file, not oddities.


def data_rows(profile: Profile, header: Header, is_scoring: bool, notes: Notes, progress: Progress) -> Rows:
    rows = profile.rows[profile.rows >= header.first_data_row]
    for key, find, one, many in (
        ("repeated-headers", _repeated_headers, "repeats the header", "repeat the header"),
        ("second-table", _second_table, "looks like another table", "look like another table"),
        ("remarks", _remarks, "looks like a remark", "look like remarks"),
    ):
        progress.check()
        found = find(profile, header, rows) if len(rows) else rows
        if len(found) and notes.leave_out(key, (found + 1).tolist(), one, many):
            rows = _without(rows, found)
    rows = _without(rows, total_rows(profile, rows, notes, progress))
    if isinstance(profile.grid, TextGrid) and len(rows):
        rows = _without(rows, _broken_lines(profile, profile.grid, header, rows, notes))
    return _with_empty_rows(profile, header, rows, is_scoring, notes)


def _without(rows: Rows, dropped: Rows) -> Rows:
    return np.delete(rows, np.searchsorted(rows, dropped)) if len(dropped) else rows


def _repeated_headers(profile: Profile, header: Header, rows: Rows) -> Rows:
    found = rows[:0]
    for line in header.rows:
        same = rows[profile.sizes[rows] == profile.sizes[line]]
        # Columns of numbers first: they rule out nearly every row without a look at its text.
        cells = sorted(
            zip(profile.looks, profile.watched, profile.words(line), strict=True), key=lambda c: c[0] != "number"
        )
        for _, column, word in cells[:8]:
            if look(word) == "text":
                same = same[profile.grid.twins[column].take(same) >= 0]
            if len(same):
                texts = profile.grid.cells(column, same, Progress(), ~np.isnan(profile.grid.numbers[column].take(same)))
                same = same[texts.where([text == word for text in texts.words])] if word else same[texts.codes < 0]
        found = np.union1d(found, same)
    return found if len(profile.columns) > 1 or profile.looks != ["levels"] else rows[:0]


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


def _remarks(profile: Profile, header: Header, rows: Rows) -> Rows:
    """Footnotes, comments, and headings between groups of rows."""
    grid, width = profile.grid, len(profile.columns)
    typed = [
        column for column, usual in zip(profile.watched, profile.looks, strict=True) if usual in ("number", "date")
    ]
    narrow = rows[profile.sizes[rows] <= max(1, width // 2)]
    if len(narrow) > MOST_CHECKED or width == 1:
        narrow = narrow[-20:]
    foot = rows[-20:] if len(rows) > 1 else rows[:0]
    candidates = np.union1d(narrow, foot)
    profile.fetch(candidates)
    remarks: list[int] = []
    is_foot = True
    for row in reversed(candidates.tolist()):
        is_foot = is_foot and row in foot
        first, votes, size = profile.first_word(row), profile.votes(row), profile.sizes[row]
        if LABEL.fullmatch(first) and size > 1:
            continue
        is_text = look(first) == "text" and not votes.repeats
        is_lone = size == 1 and width > 1 and not profile.filled[profile.columns[1:], row].any()
        is_narrow = size <= max(1, width // 2)
        is_short = isinstance(grid, TextGrid) and grid.fields[row] < np.median(grid.fields[profile.sample])
        is_marked = _REMARK.match(first) and (votes.misfits or ((is_narrow or is_short) and width > 1))
        is_phrase = len(first.split()) > 3 or ":" in first or "：" in first or len(first) > 30
        is_apart = is_foot and not profile.sizes[max(0, row - 5) : row].all() and (votes.is_wording or is_phrase)
        is_unlike = votes.misfits or (votes.novelties and (is_phrase or (not is_foot and width > 2 and typed)))
        is_cut = is_short and row == grid.height - 1 and not is_phrase and getattr(grid, "ends_abruptly", False)
        is_outside = not profile.cover(row) and not any(
            header.names[column] for column in np.flatnonzero(profile.filled[:, row])
        )
        if (
            (
                is_text
                and (
                    is_marked
                    or (is_lone and not is_cut and (is_unlike or is_short))
                    or (is_narrow and width > 1 and is_apart)
                )
            )
            or (RULE.fullmatch(first) and is_lone)
            or (is_outside and header.rows)
        ):
            remarks.append(row)
        else:
            is_foot = False
    return np.array(remarks[::-1], np.intp)


def _broken_lines(profile: Profile, grid: TextGrid, header: Header, rows: Rows, notes: Notes) -> Rows:
    """The lines to leave out because they have too many or too few fields."""
    fields = grid.fields[rows]
    usual = int(np.bincount(fields).argmax())
    wanted = int(grid.fields[list(header.rows)].max()) if header.rows else usual
    named = max((column + 1 for column, name in enumerate(header.names) if name), default=wanted)
    is_long = (fields > wanted) & profile.filled[named:].any(axis=0)[rows]
    short = rows[fields < min(named, max(usual, wanted))]
    odd = np.union1d(short, rows[(fields > max(usual, wanted)) & ~is_long])[:MOST_CHECKED]
    profile.fetch(odd)
    shifted = np.array([row for row in odd.tolist() if profile.votes(row).misfits], np.intp)
    broken = np.union1d(rows[is_long], shifted)
    dropped = rows[:0]
    if len(broken) and not _keeps_broken(grid, header, broken, wanted, len(broken) == len(rows), notes):
        dropped = broken
    short = np.setdiff1d(short, broken)
    if len(short) == 1 and short[0] == grid.height - 1 and grid.ends_abruptly:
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
    trouble = f"Line {grid.line(first)} has {'more' if count > wanted else 'fewer'} fields than the header ({count}, not {wanted})"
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
        ("Leave such lines out", (), "drop-broken-lines"),
        ("Keep the cells where they fall", examples, "keep-broken-lines"),
    ]
    cause = "A cell that holds the separator needs quotation marks" if count > wanted else "A separator may be missing"
    raise Ambiguous(
        f"{trouble}, so its cells may be in the wrong columns. {cause}; it is best to mend the file.",
        tuple(
            Alternative(label, shown, options.toggled(key), f"--reverse {key}") for label, shown, key in ways[are_all:]
        ),
    )


def _with_empty_rows(profile: Profile, header: Header, rows: Rows, is_scoring: bool, notes: Notes) -> Rows:
    """An empty row among the data is left out, except that a scored file must line up with its input."""
    grid, start = profile.grid, header.first_data_row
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

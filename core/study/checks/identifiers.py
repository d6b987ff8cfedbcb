"""Columns that name rows rather than describe them: IDs, row numbers and free text."""

import re

import numpy as np
import pandas as pd

from core.arrays import Rows
from core.study.checks import names
from core.study.checks.findings import Finding, Verdict
from core.study.checks.screening import are_whole, count_distinct, filled, level_rows, sample_of
from core.table.columns import Column, Kind, Table

_REPEATED_ID = Finding(Verdict.LEAVE_OUT, "ID: it repeats over several rows, so a tree would learn each one by heart.")
_UNIQUE_ID = Finding(Verdict.LEAVE_OUT, "ID: it only tells rows apart.")
_ROUNDED_ID = Finding(Verdict.LEAVE_OUT, "Damaged ID: a spreadsheet has rounded it to a form like 1.10101E+17.")
_ROUNDED_MEASURE = Finding(
    Verdict.ASK, "It looks like an ID that a spreadsheet rounded to 1.10101E+17. Is it a measure?"
)
_ROUNDED_TEXT = re.compile(r"\d([.,]\d{1,5})?E\+[12]\d")
_ROW_NUMBER = "Row number: it counts up through the file."

REPEAT_REASONS = (_REPEATED_ID.text, _ROUNDED_ID.text)

_NEARLY_ALL = 0.9  # The share of distinct values from which a column tells rows apart.
_FEWEST_ROWS = 10  # With fewer, values differ by chance.
_LEADING_COLUMNS = 4  # Where IDs usually are.
_COMPARED_COLUMNS = 60
_MOST_ROWS_EACH = 60


def check_identifier(column: Column, rows: Rows, sample: Rows, is_first: bool) -> Finding | None:
    if rounded := _check_rounded(column, sample):
        return rounded
    if column.kind is Kind.CATEGORY and not column.spec.ordered:
        return _check_text(column, rows)
    if column.kind is Kind.NUMBER and are_whole(column.values[sample]):
        return _check_whole_numbers(column, rows, sample, is_first)
    return None


def _check_rounded(column: Column, sample: Rows) -> Finding | None:
    """Excel saves a number of 12 digits or more to CSV with six of them, which makes strangers look like one person."""
    values = filled(column.values[sample[:200]])
    if column.kind is Kind.DATE or not len(values):
        return None
    if column.kind is Kind.CATEGORY:  # Those that end in a letter have stayed whole.
        texts = [column.spec.levels[int(value)] for value in values[:40]]
        is_rounded = is_long = sum(map(bool, map(_ROUNDED_TEXT.fullmatch, texts))) > len(texts) / 2
    else:
        is_rounded = values.min() >= 1e11 and all(float(f"{value:.5e}") == value for value in values.tolist())
        is_long = values.min() >= 1e14 and values.max() < 10 * values.min()  # As many digits as a card's number.
    if is_rounded and names.hints_at_an_id(column.name):
        return _ROUNDED_ID
    return _ROUNDED_MEASURE if is_rounded and is_long and not names.names_a_measure(column.name) else None


def _check_text(column: Column, rows: Rows) -> Finding | None:
    is_named = names.names_an_id(column.name)
    if len(column.spec.levels) < (3 if is_named else _FEWEST_ROWS):
        return None
    counts = level_rows(column.values[rows])
    distinct, total, once = np.count_nonzero(counts), counts.sum(), np.flatnonzero(counts == 1)
    tells_apart = distinct >= _NEARLY_ALL * total and (is_named or total >= _FEWEST_ROWS)
    mostly_one_offs = len(once) >= max(20, 0.7 * distinct)  # Comments, even if "none" fills most rows.
    if (tells_apart or mostly_one_offs) and _are_sentences([column.spec.levels[at] for at in sample_of(once, 50)]):
        return Finding(Verdict.LEAVE_OUT, "Free text: few rows say the same thing.")
    if tells_apart:
        return _UNIQUE_ID
    return _REPEATED_ID if _is_named_entity(column, counts) else None


def _are_sentences(texts: list[str]) -> bool:
    # A Chinese word is about two characters.
    words = sum(len(text.split()) + sum(letter >= "\u4e00" for letter in text) / 2 for text in texts)
    return words > 4 * len(texts)


def _check_whole_numbers(column: Column, rows: Rows, sample: Rows, is_first: bool) -> Finding | None:
    name = column.name
    if names.hints_at_an_id(name):
        sizes = np.unique(filled(column.values[rows]), return_counts=True)[1]
        if len(sizes) >= max(_NEARLY_ALL * sizes.sum(), 3 if names.names_an_id(name) else _FEWEST_ROWS):
            return _UNIQUE_ID
        if _is_named_entity(column, sizes):
            return _REPEATED_ID
    if len(rows) < _FEWEST_ROWS or count_distinct(column.values[sample]) < len(sample) or names.names_a_measure(name):
        return None
    values = column.values[rows]
    # Exports often number their rows and are then filtered, which leaves gaps.
    counts_up = (np.diff(values) > 0).all() and values[-1] - values[0] <= 1.5 * (rows[-1] - rows[0])
    if counts_up and (is_first or values[0] - rows[0] in (0, 1)):
        return Finding(Verdict.SUSPECT, _ROW_NUMBER)
    if len(rows) >= 50 and np.ptp(values) < 2 * len(column.values) and count_distinct(values) == len(values):
        return Finding(Verdict.ASK, "Every row has its own whole number, with few gaps. Is it a measure, not an ID?")
    return None


def _is_named_entity(column: Column, sizes: Rows) -> bool:
    """Ten shops with a thousand rows each are a fair category, even if called "shop ID". Ten patients are not."""
    name, distinct, total = column.name, int(np.count_nonzero(sizes)), int(sizes.sum())
    if distinct < 10 or not names.names_an_id(name):
        return False
    if distinct < 50 and sizes.max() > 0.2 * total:  # "Family" may be its size.
        return False
    if names.words_of(name) == ("subject",) and "".join(column.spec.levels[:10]).replace(" ", "").isalpha():
        return False  # A topic, not a person in a trial.
    return names.names_a_person(name) or distinct >= max(30, min(total / 50, 500))


def find_repeated_id(table: Table, rows: Rows, exclude: set[str]) -> str | None:
    """The column that says whose rows these are, where one person or thing has several."""
    columns = [column for column in table.columns if column.name not in exclude]
    compared, sample = columns[:_COMPARED_COLUMNS], sample_of(rows)
    named = [column for column in columns if names.names_an_id(column.name)]
    named.sort(key=lambda column: not names.names_a_person(column.name))
    unnamed = [
        column
        for column in compared
        if not names.names_a_measure(column.name)
        and count_distinct(column.values[sample]) >= min(len(sample), len(rows) / _MOST_ROWS_EACH) / 2
    ]
    for column in dict.fromkeys(named + unnamed):
        if column.kind is Kind.DATE or column.spec.ordered or not are_whole(column.values[sample]):
            continue
        known = rows[~np.isnan(column.values)[rows]]
        owners = pd.factorize(column.values[known])[0]
        sizes = np.bincount(owners)
        if len(sizes) < 0.98 * len(known) and (
            _is_named_entity(column, sizes) or _is_panel(column, compared, owners, known)
        ):
            return column.name
    return None


def repeat_reason(column: Column, rows: Rows) -> str:
    """A rounded ID may only seem to repeat. Its rows stay together all the same, as any true repeats are among them."""
    return (_ROUNDED_ID if _check_rounded(column, sample_of(rows)) else _REPEATED_ID).text


def _is_panel(column: Column, columns: list[Column], owners: Rows, rows: Rows) -> bool:
    """Whether each value owns a few rows, with facts of its own. Orderly rows need fewer such facts."""
    sizes = np.bincount(owners)
    if len(sizes) < 30 or not 2 <= sizes.mean() <= _MOST_ROWS_EACH or np.median(sizes) < 2:
        return False
    in_runs = np.count_nonzero(np.diff(owners)) < 1.05 * len(sizes)
    if in_runs and any(_is_timetable(other, owners, rows) for other in columns if names.TIME.is_in(other.name)):
        return True
    is_even = np.bincount(sizes).max() >= 0.8 * len(sizes)
    is_serial = all(level[-1:].isdigit() for level in column.spec.levels[:30]) and not names.CODE.ends(column.name)
    if in_runs and is_even and is_serial and column is columns[0] and len(column.name) > 1:
        facts_needed = 0
    elif in_runs or is_even:
        facts_needed = 1 if is_serial or column in columns[:_LEADING_COLUMNS] else 3
    elif is_serial and column in columns[:_LEADING_COLUMNS]:
        facts_needed = 2
    else:
        return False
    chosen = rows[np.isin(owners, sample_of(np.arange(len(sizes)), 200))]
    chosen = chosen[np.argsort(column.values[chosen], kind="stable")]
    same_owner = np.diff(column.values[chosen]) == 0
    facts, has_history = 0, False
    for other in columns:
        values = np.nan_to_num(other.values[chosen], nan=-1e300)
        changes = values[1:] != values[:-1]
        if changes[same_owner].any():
            has_history = True
        elif other is not column:
            # A band computed from a measurement is fixed too, but steps once per band; a person's facts jump about.
            steps = count_distinct(values) if column.kind is Kind.NUMBER else 0
            facts += int(np.count_nonzero(changes)) >= 2 * steps + 4
    return has_history and facts >= facts_needed


def _is_timetable(column: Column, owners: Rows, rows: Rows) -> bool:
    """Whether the owners go through the same few times, each in order and once."""
    times = column.values[rows]
    rises = (np.diff(times)[np.diff(owners) == 0] > 0).all()
    return bool(rises) and count_distinct(times) <= 2 * np.bincount(owners).max()

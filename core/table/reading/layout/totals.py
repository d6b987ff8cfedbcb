"""Finding the rows that sum up others. A label alone is not enough: "Total" can be a level like any other."""

import re

import numpy as np
import pandas as pd

from core.arrays import Floats, Rows
from core.progress import Progress
from core.table.reading.layout.profile import Profile
from core.table.reading.notes import Notes
from core.table.reading.values.numbers import parse_numbers
from core.table.reading.words import CHUNK

_WORDS = (
    r"(?:grand |sub-? ?|sous-)?total[esi]?|totaux|sum|average|avg|mean|overall|(?:zwischen|gesamt)?summe|(?:ins)?gesamt"
    r"|gesamtergebnis|ergebnis|mittelwert|moyenne|suma|totaal|итого|всего|합계|소계"
)
_CHINESE = r"[合小总總共累]\s*[计計]|汇总|匯總|[总總]和|平均[值数]?|均值"
LABEL = re.compile(rf"\W*(?:{_WORDS}|{_CHINESE}|all|max(?:imum)?|min(?:imum)?|median|count|全部)\W*", re.IGNORECASE)
_HAS_LABEL = re.compile(rf"\b(?:{_WORDS})\b|{_CHINESE}", re.IGNORECASE)
_HINTS = (  # Parts of those words, which rule out most text at a glance.
    *("tota", "sum", "ave", "avg", "mean", "all", "gesamt", "ergebnis", "mittel", "moyenne", "итого", "всего"),
    *("max", "min", "median", "count", *"계计計总總均全"),
)
LABEL_COLUMNS = 4
SUMMED_COLUMNS = 12


def total_rows(profile: Profile, rows: Rows, notes: Notes, progress: Progress) -> Rows:
    """Those of `rows` to leave out."""
    if len(rows) < 3:
        return rows[:0]
    labels = _labels(profile, rows, progress)
    last = len(rows) - 1
    texts = [column for column, usual in zip(profile.watched, profile.looks, strict=True) if usual != "number"]
    if not profile.filled[texts or profile.watched[:1], rows[last]].any() or (
        not texts and len(profile.watched) > 1 and _is_largest(profile, rows)
    ):
        labels.setdefault(last, "")
    if not labels or 2 * len(labels) > len(rows) + 1:
        return rows[:0]
    places = np.array(sorted(labels))
    values = _values(profile, rows, progress)
    adds_up = _adds_up(values, places, np.array([bool(labels[place]) for place in places.tolist()]))
    by_label: dict[str, list[int]] = {}
    for index, place in enumerate(places.tolist()):
        by_label.setdefault(labels[place], []).append(index)
    at_foot = places == np.arange(len(rows) - len(places), len(rows))
    is_bare = ~profile.filled[np.ix_(texts, rows[places])].all(axis=0) | (profile.sizes[rows[places]] == 1)
    sure, doubtful = np.zeros(len(places), bool), np.zeros(len(places), bool)
    for label, indices in by_label.items():
        if 2 * adds_up[indices].sum() > len(indices):
            sure[indices] = True
        elif len(indices) == 1 and at_foot[indices[0]] and label:
            index = indices[0]
            stands_out = (
                is_bare[index] or not len(values) or _exceeds(values, places, places[index]) or at_foot.sum() > 1
            )
            sure[index] = stands_out and (LABEL.fullmatch(label) is not None or is_bare[index])
            doubtful[index] = not sure[index] and LABEL.fullmatch(label) is not None
    dropped = np.zeros(len(places), bool)
    for key, found, default in (("totals", sure, True), ("maybe-totals", doubtful, False)):
        words = ("looks like a total", "look like totals") if default else ("may be a total", "may be totals")
        if found.any() and notes.leave_out(key, (rows[places[found]] + 1).tolist(), *words, default):
            dropped |= found
    return rows[places[dropped]]


def _labels(profile: Profile, rows: Rows, progress: Progress) -> dict[int, str]:
    """By place in `rows`, the label of each row that has one like a total's."""
    labels: dict[int, str] = {}
    for column in profile.watched[:LABEL_COLUMNS]:
        twins = profile.grid.twins[column].take(rows)
        sources, named = pd.unique(twins[twins >= 0]), dict[int, str]()
        for start in range(0, len(sources), CHUNK):
            progress.check()
            words = profile.grid.texts(column, sources[start : start + CHUNK])
            if any(map("\0".join(words).lower().__contains__, _HINTS)):
                named |= {
                    source: word.strip()
                    for source, word in zip(sources[start : start + CHUNK].tolist(), words, strict=True)
                    if len(word) < 60 and (LABEL.fullmatch(word) or _HAS_LABEL.search(word))
                }
        places = np.flatnonzero(np.isin(twins, list(named))).tolist() if named else []
        labels = {place: named[twins[place]] for place in places} | labels
    return labels


def _values(profile: Profile, rows: Rows, progress: Progress) -> Floats:
    """Some columns of numbers, read well enough to add up."""
    columns = [column for column, usual in zip(profile.watched, profile.looks, strict=True) if usual == "number"]
    values = np.full((len(columns[:SUMMED_COLUMNS]), len(rows)), np.nan)
    for line, column in zip(values, columns, strict=False):
        cells = profile.grid.cells(column, rows, progress)
        if numbers := parse_numbers(cells.words, progress):
            line[:] = cells.values(numbers.values(min(numbers.marks_shown or {profile.grid.decimal_mark or "."})))
    return values


def _adds_up(values: Floats, places: Rows, is_labelled: np.ndarray) -> np.ndarray:
    """Whether each place holds the sums or means of the rows just above it, just below it, or of a longer run."""
    data = values.copy()
    data[:, places] = np.nan
    sums = np.pad(np.nancumsum(data, axis=1), ((0, 0), (1, 0)))
    counts = np.pad(np.cumsum(~np.isnan(data), axis=1), ((0, 0), (1, 0)))
    shown, end = values[:, places], values.shape[1]
    previous, following = np.append(0, places[:-1]), np.append(places[1:], end)
    # A total of subtotals follows one directly, and reaches back to the last row that did so too.
    doubled = np.append(False, np.diff(places) == 1)
    outer = np.maximum.accumulate(np.append(0, np.where(doubled, places, 0)[:-1]))
    found = np.zeros(len(places), bool)
    whole = np.zeros_like(places), np.full_like(places, end)
    for first, stop in ((previous, places), (places, following), (outer, places), whole):
        total, count = sums[:, stop] - sums[:, first], counts[:, stop] - counts[:, first]
        slack = _last_digit(shown) * 0.51
        is_sum = abs(shown - total) <= np.maximum(1e-9 * abs(total), np.minimum(slack * count, 1e-3 * abs(total)))
        mean = total / np.maximum(count, 1)
        is_mean = (abs(shown - mean) <= np.minimum(slack, 0.01 * abs(mean))) & is_labelled & (count > 2)
        telling = (shown != 0) & ~np.isnan(shown) & (count > 0)
        matches = ((is_sum | is_mean) & telling).sum(axis=0)
        is_sure = ((is_sum & telling & (count > 2)).any(axis=0) & is_labelled) | (2 * matches > telling.sum(axis=0))
        found |= is_sure & (is_labelled | (count.max(axis=0, initial=0) > 2))
    return found


def _last_digit(values: Floats) -> Floats:
    step = np.full(values.shape, 1e-6)
    for decimals in range(5, -1, -1):
        step[np.round(values, decimals) == values] = 10.0**-decimals
    return step


def _exceeds(values: Floats, places: Rows, place: int) -> bool:
    largest = np.fmax.reduce(np.delete(values, places, axis=1), axis=1)
    return bool(np.any(values[:, place] > 2 * abs(largest)))


def _is_largest(profile: Profile, rows: Rows) -> bool:
    """A quick look at whether the last row of a table of numbers alone could hold its sums."""
    if len(rows) < 6:
        return False
    sums = [np.nansum(profile.grid.numbers[column, rows[0] : rows[-1]]) for column in profile.watched[-2:]]
    return all(
        total and abs(profile.grid.numbers[column, rows[-1]] - total) <= 1e-3 * abs(total)
        for column, total in zip(profile.watched[-2:], sums, strict=True)
    )

"""Finding the rows that sum up others. A label alone is not enough: "Total" can be a level like any other."""

import re
from collections import Counter
from itertools import compress

import numpy as np
import pandas as pd

from core.arrays import Floats, Mask, Rows
from core.progress import Progress
from core.table.reading.layout.profile import MOST_CHECKED, Profile, look
from core.table.reading.notes import Notes
from core.table.reading.values.numbers import parse_numbers
from core.table.reading.words import CHUNK, in_chunks, loose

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
_MEAN = re.compile("average|avg|mean|overall|mittel|moyenne|均", re.IGNORECASE)
LABEL_COLUMNS = 4
SUMMED_COLUMNS = 12


def total_rows(profile: Profile, rows: Rows, notes: Notes, progress: Progress) -> Rows:
    """Those of `rows` to leave out."""
    if len(rows) < 3:
        return rows[:0]
    labels = _labels(profile, rows, progress)
    if labels and profile.is_scoring:  # A level that the model knows is a case to score.
        known = {key for spec in profile.expected for key in in_chunks(loose, spec.levels, progress)}
        labels = {place: label for place, label in labels.items() if loose([label])[0] not in known}
    if len(labels) > MOST_CHECKED:  # Most likely a level. The first rows can show that at a fraction of the cost.
        first = {place: label for place, label in labels.items() if place < MOST_CHECKED}
        sure, _ = _judged(profile, rows[:MOST_CHECKED], first, progress)
        levels = {label for label, count in Counter(first.values()).items() if count > 5} - set(map(first.get, sure))
        labels = {place: label for place, label in labels.items() if label not in levels or place == len(rows) - 1}
    texts = _label_columns(profile)
    has_no_label = not profile.filled[texts or profile.watched[:1], rows[-1]].any()
    if has_no_label or (not texts and len(profile.watched) > 1 and _could_be_sums(profile, rows)):
        labels.setdefault(len(rows) - 1, "")
    sure, doubtful = _judged(profile, rows, labels, progress)
    dropped = rows[:0]
    if sure and notes.leave_out("totals", rows[sure] + 1, "looks like a total", "look like totals"):
        dropped = rows[sure]
    if doubtful and notes.leave_out("maybe-totals", rows[doubtful] + 1, "may be a total", "may be totals", False):
        dropped = np.union1d(dropped, rows[doubtful])
    return dropped


def _judged(profile: Profile, rows: Rows, labels: dict[int, str], progress: Progress) -> tuple[list[int], list[int]]:
    """Of the labelled places, those that are totals, and those that may be."""
    if not labels or 2 * len(labels) > len(rows) + 1:
        return [], []
    places = np.array(sorted(labels))
    words = [labels[place] for place in places.tolist()]
    values = _values(profile, rows, progress)
    at_foot = places == np.arange(len(rows) - len(places), len(rows))
    is_bare = ~profile.filled[np.ix_(_label_columns(profile), rows[places])].all(axis=0)
    is_bare |= profile.sizes[rows[places]] == 1
    may_be_mean = np.array([bool(_MEAN.search(word)) for word in words]) & (is_bare | at_foot)
    traits = np.array([list(map(bool, words)), is_bare, may_be_mean])
    adds_up = _adds_up(values, places, *traits)
    adds_up[-1:] |= _adds_up(values, places[-1:], *traits[:, -1:])  # In case the other labels are real levels.
    counts, right = Counter(words), Counter(compress(words, adds_up))
    sure, doubtful = list[int](), list[int]()
    for index, (place, word) in enumerate(zip(places.tolist(), words, strict=True)):
        if 2 * right[word] > counts[word] or (adds_up[index] and at_foot[index] and is_bare[index]):
            sure.append(place)
        elif word and at_foot[index] and counts[word] == 1 and (is_bare[index] or LABEL.fullmatch(word)):
            is_count = not len(values) and "number" in map(look, profile.words(int(rows[place])))
            stands_out = is_bare[index] or is_count or at_foot.sum() > 1 or _exceeds(values, places, place)
            (sure if stands_out or profile.votes(int(rows[place])).misfits else doubtful).append(place)
    return sure, doubtful


def _label_columns(profile: Profile) -> list[int]:
    return [column for column, usual in zip(profile.watched, profile.looks, strict=True) if usual != "number"]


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


def _adds_up(values: Floats, places: Rows, is_labelled: Mask, is_bare: Mask, may_be_mean: Mask) -> Mask:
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
        is_mean = (abs(shown - mean) <= np.minimum(slack, 0.01 * abs(mean))) & may_be_mean & (count > 2)
        telling = (shown != 0) & ~np.isnan(shown) & (count > np.where(is_bare, 0, 1))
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


def _could_be_sums(profile: Profile, rows: Rows) -> bool:
    """A quick look at whether the last row of a table of numbers alone could hold its sums."""
    if len(rows) < 6:
        return False
    sums = [np.nansum(profile.grid.numbers[column, rows[0] : rows[-1]]) for column in profile.watched[-2:]]
    return all(
        total and abs(profile.grid.numbers[column, rows[-1]] - total) <= 1e-3 * abs(total)
        for column, total in zip(profile.watched[-2:], sums, strict=True)
    )

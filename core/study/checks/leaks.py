"""Columns that give the target away on their own, by their values or by where they are blank."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.arrays import Floats, Mask, Rows
from core.study.checks import names
from core.study.checks.findings import Finding, Verdict
from core.study.checks.screening import SAMPLE_ROWS, count_distinct, filled, sample_of
from core.table.columns import Column, Kind

FEWEST_ROWS = 50  # A textbook table gives its textbook tree.
_ROWS_TO_BE_SURE = 200
# No share separates leaks from honest predictors, so between these two the user is asked.
_GIVES_AWAY, _DOUBTFUL = 0.99, 0.8
_COPIES = 0.998  # About the most that the ranges can show.
_WORTH_CONFIRMING = 0.7
_RANGES = 32
_ASK = "Is it known before the outcome?"


@dataclass(frozen=True, eq=False)
class _Answers:
    """The target on some rows: classes, or ranks for numbers, so that no outlier decides."""

    rows: Rows
    values: np.ndarray
    is_regression: bool

    def where(self, chosen: Mask | Rows) -> "_Answers":
        return _Answers(self.rows[chosen], self.values[chosen], self.is_regression)

    def scatter(self, groups: Rows) -> float:
        """Variance or Gini impurity within groups, corrected for their number: many levels explain nothing by luck."""
        sizes = np.bincount(groups)
        spare_rows = len(groups) - np.count_nonzero(sizes)
        if spare_rows < len(groups) / 20:
            return np.inf
        if self.is_regression:
            total, squares = self.values @ self.values, np.bincount(groups, self.values) ** 2
        else:
            class_count = self.values.max() + 1
            cells, counts = np.unique(groups * class_count + self.values, return_counts=True)
            total, squares = len(groups), np.bincount(cells // class_count, counts * counts)
        return float(total - (squares / np.maximum(sizes, 1)).sum()) / spare_rows

    def looks_unrelated(self, column: Column, scatter: float) -> bool:
        """A quick way out for most columns: rows that are neighbours in it differ nearly as much as any two."""
        steps = np.diff(self.values[column.values[self.rows].argsort()])
        return bool((steps @ steps / 2 if self.is_regression else np.count_nonzero(steps)) > 0.7 * scatter * len(steps))

    def ranges_of(self, values: Floats) -> Rows:
        """Cut numbers into ranges of like size, and also where classes would meet if they lay side by side."""
        known = values == values
        ordered = np.sort(values[known])
        if not len(ordered):
            return np.zeros(len(values), np.intp)
        count = min(_RANGES, len(ordered) // 8 + 1)
        ends = np.arange(1, count + 1) * len(ordered) // count
        if not self.is_regression:
            sizes = np.bincount(self.values[known])
            means = np.bincount(self.values[known], values[known]) / np.maximum(sizes, 1)
            ends = np.concatenate([ends, sizes[np.argsort(means)].cumsum()])
        edges = ordered[ends - 1]
        # A value that fills a whole range, such as zero, gets one of its own. Blanks land beyond the last edge.
        edges = np.sort(np.concatenate([edges, np.nextafter(edges[:-1][edges[1:] == edges[:-1]], -np.inf)]))
        return np.searchsorted(edges, values)


class LeakCheck:
    def __init__(self, target: Column, is_regression: bool, rows: Rows) -> None:
        self._target = target
        classes, self._outcomes = pd.factorize(target.values[rows], sort=True)
        counts = np.bincount(classes)
        self._usual = int(counts.argmax())
        self._is_possible = len(rows) >= FEWEST_ROWS and len(rows) - counts.max() >= 5
        if is_regression:
            self._all = _Answers(rows, (counts.cumsum() - counts / 2)[classes] / len(rows), True)
            self._sample = self._all.where(sample_of(np.arange(len(rows))))
            # Amounts that are often the same, such as claims of zero, can be given away as two classes are.
            self._classes = (classes != self._usual).astype(np.intp) if counts.max() >= len(rows) / 5 else None
        else:
            self._is_possible &= len(counts) <= len(rows) / 4
            self._all, self._classes = _Answers(rows, classes, False), classes
            # Each class gets a like part of the sample, or a rare one would be missing from it.
            chance = np.maximum(SAMPLE_ROWS / len(counts) / counts, len(rows) <= SAMPLE_ROWS)[classes]
            self._sample = self._all.where(np.random.default_rng(0).random(len(rows)) < chance)
        self._sample_scatter = self._sample.scatter(np.zeros(len(self._sample.rows), np.intp))

    def check(self, column: Column) -> Finding | None:
        if not self._is_possible:
            return None
        blank, doubt = np.isnan(column.values), None
        blank = blank[self._all.rows] if blank.any() else blank[: len(self._all.rows)]
        if blank.any():
            for marked, state in ((~blank, "filled in"), (blank, "blank")):
                if outcome := self._outcome_marked_by(marked):
                    return Finding(Verdict.SUSPECT, f"Gives the answer away: where it is {state}, {outcome}.")
                if outcome := self._outcome_marked_by(marked, largest_class=0.8):
                    doubt = Finding(Verdict.ASK, f"Where it is {state}, {outcome}. {_ASK}")
        return self._check_values(column, blank) or doubt or self._check_exceptions(column)

    def _outcome_marked_by(self, marked: Mask, largest_class: float = 0.5) -> str | None:
        """The class, in words, that the marked rows nearly all have, if they are a fair part of it."""
        total = np.count_nonzero(marked)
        if self._classes is None or not 30 <= total <= 1.02 * largest_class * len(marked):
            return None
        counts = np.bincount(self._classes[marked])
        found = int(counts.argmax())
        if counts[found] < _GIVES_AWAY * total:
            return None
        if np.count_nonzero(self._classes == found) > min(5 * counts[found], largest_class * len(marked)):
            return None
        negation = "not " if self._all.is_regression and found else ""
        outcome = self._target.spec.text(self._outcomes[self._usual if self._all.is_regression else found])
        return f"{self._target.name} is {negation}{outcome} in {counts[found]:,} of {total:,} training rows"

    def _check_values(self, column: Column, blank: Mask) -> Finding | None:
        answers, scope = self._all, ""
        share = self._confirmed_share(column, self._sample, answers, self._sample_scatter)
        if share < _GIVES_AWAY and max(_ROWS_TO_BE_SURE, len(blank) / 2) <= np.count_nonzero(~blank) < len(blank):
            sample, known = self._sample.where(~np.isnan(column.values[self._sample.rows])), answers.where(~blank)
            if (known_share := self._confirmed_share(column, sample, known)) >= _GIVES_AWAY:
                answers, share, scope = known, known_share, " where it is filled in"
        if share < _DOUBTFUL:
            return None
        words = f"alone it explains {min(share + 1e-9, 1) * 100 // 1:.0f}% of {self._target.name}{scope}."
        is_sure = share >= (_COPIES if self._drifts else _GIVES_AWAY) and len(answers.rows) >= _ROWS_TO_BE_SURE
        # Time, or last year's figure, can explain nearly all of an amount honestly.
        is_history = answers.is_regression and (column.kind is Kind.DATE or names.EARLIER.is_in(column.name))
        if not is_history and (is_sure or self._is_copy(column)):
            return Finding(Verdict.SUSPECT, f"Gives the answer away: {words}")
        return Finding(Verdict.ASK, f"A{words[1:]} {_ASK}")

    @cached_property
    def _drifts(self) -> bool:
        """Whether the target is a smooth series, which yesterday's value or any trend explains honestly."""
        steps = np.diff(self._all.values)
        is_smooth = self._all.is_regression and steps.var() < 0.04 * self._all.values.var()
        return bool(is_smooth and steps.min() < 0 < steps.max())

    def _confirmed_share(
        self, column: Column, sample: _Answers, whole: _Answers, scatter: float | None = None
    ) -> float:
        if len(sample.rows) < FEWEST_ROWS or (scatter and sample.looks_unrelated(column, scatter)):
            return 0
        share = _explained(column, sample, scatter)
        if share >= _WORTH_CONFIRMING and len(sample.rows) < len(whole.rows):
            return _explained(column, whole)
        return share

    def _is_copy(self, column: Column) -> bool:
        """Whether the column is the target in other words or units, which needs few rows to be sure of."""
        values, answers = column.values[self._all.rows], self._all.values
        if count_distinct(values) != len(self._outcomes) or np.isnan(values).any():
            return False
        steps = np.diff(answers[np.argsort(values)])
        if self._all.is_regression:
            return bool((steps >= 0).all() or (steps <= 0).all())
        return int(np.count_nonzero(steps)) < len(self._outcomes) and _explained(column, self._all) > 1 - 1e-9

    def _check_exceptions(self, column: Column) -> Finding | None:
        """A zero or a "none" often stands in for a blank. Honest warning signs look the same, so this only asks."""
        if self._classes is None:
            return None
        known = np.sort(filled(column.values[self._sample.rows]))
        if not len(known):
            return None
        usual = known[len(known) // 2]
        if np.count_nonzero(known == usual) < 0.4 * len(known):
            return None
        if outcome := self._outcome_marked_by((column.values != usual)[self._all.rows]):
            return Finding(Verdict.ASK, f"Where it is not {column.spec.text(usual)}, {outcome}. {_ASK}")
        return None


def _explained(column: Column, answers: _Answers, scatter: float | None = None) -> float:
    """The share of the target's scatter that goes once the column is known."""
    values = column.values[answers.rows]
    if scatter is None:
        scatter = answers.scatter(np.zeros(len(values), np.intp))
    if scatter < 1e-12:
        return 0
    groups = np.fmax(values + 1, 0).astype(np.intp) if column.kind is Kind.CATEGORY else answers.ranges_of(values)
    return 1 - answers.scatter(groups) / scatter

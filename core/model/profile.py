"""How a column was spread over the training rows, to tell when new rows differ."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.table.columns import Kind

_BINS = 10
_ROWS_FOR_QUANTILES = 50_000
_LARGE_SHIFT = 0.2  # Of the population stability index.


@dataclass(frozen=True)
class Profile:
    low: float
    high: float
    marks: tuple[float, ...]  # Rising: upper bounds of ranges, or the codes of the commonest levels.
    counts: tuple[int, ...]  # For each mark, then for all other values, then for blanks.

    def __post_init__(self) -> None:
        if len(self.counts) != len(self.marks) + 2 or min(self.counts) < 0 or not any(self.counts):
            raise ValueError("A profile needs a count for each bin")

    def has_moved(self, values: Floats, kind: Kind) -> bool:
        """Whether the population stability index is large, beyond what chance gives for so many rows."""
        before, after = np.array(self.counts), _count(values, np.array(self.marks), kind)
        filled = before + after > 0
        old, new = ((counts[filled] + 0.5) / (counts[filled] + 0.5).sum() for counts in (before, after))
        freedom = filled.sum() - 1  # By chance, the index is chi-squared with this freedom over the effective rows.
        chance = (freedom + 4 * np.sqrt(2 * freedom)) * (1 / before.sum() + 1 / max(after.sum(), 1))
        return bool(((new - old) * np.log(new / old)).sum() > _LARGE_SHIFT + chance)


def profile_of(values: Floats, kind: Kind) -> Profile:
    known = values[~np.isnan(values)]
    if kind is Kind.CATEGORY:
        marks = np.sort(np.argsort(-np.bincount(known[known >= 0].astype(np.intp)), kind="stable")[:_BINS]).astype(
            float
        )
    else:
        sample = known[:: len(known) // _ROWS_FOR_QUANTILES + 1]
        marks = np.unique(np.quantile(sample, np.arange(1, _BINS) / _BINS)) if len(known) else known
    low, high = known.min(initial=np.inf), known.max(initial=-np.inf)
    return Profile(float(low), float(high), tuple(marks.tolist()), tuple(_count(values, marks, kind).tolist()))


def _count(values: Floats, marks: Floats, kind: Kind) -> np.ndarray:
    known = values[~np.isnan(values)]
    bins = np.searchsorted(marks, known)
    if kind is Kind.CATEGORY:
        bins[np.append(marks, np.nan)[bins] != known] = len(marks)
    return np.append(np.bincount(bins, minlength=len(marks) + 1), len(values) - len(known))

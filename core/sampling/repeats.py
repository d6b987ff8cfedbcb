"""Finding rows that repeat far beyond chance. Split between training and test, they would be remembered, not learnt."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.arrays import Floats, Rows

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FEW_ROWS = 4


def repeated_rows(columns: Sequence[Floats], target: Floats, rows: Rows) -> Rows | None:
    """A group number for each table row if these rows repeat far more often than their columns would make them."""
    hashes = row_hashes((column[rows] for column in columns), len(rows))
    if hashes is None:
        return None
    group = pd.factorize(hashes)[0]  # By first appearance, so that recoding a column does not redraw the test rows.
    sizes = np.bincount(group)
    repeats = len(rows) - len(sizes)
    if repeats < max(5, 0.01 * len(rows)):
        return None
    # Many rows alike, with different outcomes, are a kind (a product and its price) that a tree is right to learn.
    if sizes.mean() > _FEW_ROWS and _outcomes_differ(group, target[rows]):
        return None
    random = np.random.default_rng(0)
    shuffled = row_hashes((random.permutation(column[rows]) for column in columns), len(rows))
    chance_sizes = np.ones(len(rows)) if shuffled is None else np.unique(shuffled, return_counts=True)[1]
    many_more = repeats > 10 * (len(rows) - len(chance_sizes))
    # With few possible rows, chance repeats many as well; but it also leaves some single, where copying leaves none.
    none_single = len(sizes) >= 50 and sizes.min() > 1 and (chance_sizes == 1).sum() >= 10
    if not (many_more or none_single):
        return None
    groups = np.zeros(len(columns[0]), np.intp)
    groups[rows] = group
    return groups


def _outcomes_differ(group: Rows, outcomes: Floats) -> bool:
    """Whether the rows of a group disagree at least a twentieth as often as any two rows do."""
    of_group = np.empty(group.max() + 1)
    of_group[group] = outcomes
    shares = np.unique(outcomes, return_counts=True)[1] / len(outcomes)
    return bool((outcomes != of_group[group]).mean() > (1 - np.square(shares).sum()) / 20)


def row_hashes(columns: Iterable[Floats], count: int) -> NDArray[np.uint64] | None:
    """One hash per row, or None as soon as all the rows are seen to differ."""
    hashes, seen = np.zeros(count, np.uint64), 0
    for seen, column in enumerate(columns, start=1):
        hashes ^= (np.fmax(column, -np.inf) + 0.0).view(np.uint64)  # Every blank alike, and -0 as 0.
        hashes ^= hashes >> np.uint64(32)
        hashes *= _MIXER
        if seen.bit_count() == 1 and all(np.diff(np.sort(part)).all() for part in (hashes[:5000], hashes)):
            return None
    return hashes if seen else None

"""Where, in the gap between two neighbouring values, a cut is placed."""

import numpy as np

from core.arrays import Floats
from core.growing.layout import J48_EQUAL, J48_LEAST_GAP
from core.table.columns import SECONDS_PER_DAY

ID3_RANGES = 4


def roundest_numbers(below: Floats, above: Floats) -> Floats:
    """The roundest number in the middle half of each gap: 29,870 to 30,140 gives 30,000."""
    middle, reach = below / 2 + above / 2, above / 4 - below / 4
    cuts = np.where(middle < above, middle, below)
    with np.errstate(all="ignore"):
        power = np.ceil(np.log10(reach * 4))
        for digit, lower in ((1, 2), (5, 2), (1, 1), (5, 1), (1, 0)):  # Ever rounder, each replacing the last.
            # Multiplying or dividing by an exact power of ten lands on the number as it would be typed.
            up, down = 10.0 ** np.maximum(power - lower, 0), 10.0 ** np.maximum(lower - power, 0)
            candidate = np.round(middle * down / up / digit) * digit * up / down + 0.0
            fits = (np.abs(candidate - middle) <= reach * (1 + 1e-9)) & (below <= candidate) & (candidate < above)
            cuts = np.where(fits, candidate, cuts)
    return cuts


def roundest_dates(below: Floats, above: Floats) -> Floats:
    """The same in days, hours, minutes or seconds. Between two plain dates the cut is a plain date."""
    middle, reach, cuts = (below + above) / 2, (above - below) / 4, below
    for step in (1, 60, 3600, SECONDS_PER_DAY):
        candidate = np.round(middle / step) * step
        cuts = np.where(np.abs(candidate - middle) <= reach, candidate, cuts)
    plain = (below % SECONDS_PER_DAY == 0) & (above % SECONDS_PER_DAY == 0)
    return np.where(plain, middle // SECONDS_PER_DAY * SECONDS_PER_DAY, cuts)


def j48_cuts(below: Floats, above: Floats, values: Floats) -> Floats:
    """The largest of the column's values that is not above the middle of each gap."""
    rising = np.sort(values)
    cuts = rising[np.searchsorted(rising, below / 2 + above / 2 + J48_EQUAL, side="right") - 1]
    return np.where(cuts < above, cuts, below)


def close_ranks(distinct: Floats) -> int:
    """A bound on how many ranks apart two of these rising values can be that lack J48's least gap."""
    apart = 1
    while (distinct[:-apart] + J48_LEAST_GAP >= distinct[apart:]).any():
        apart *= 2
    return apart - 1


def quantile_cuts(values: Floats, is_date: bool) -> Floats:
    """ID3's ranges: about equally full, or one per value if there are no more values than ranges."""
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    gaps = np.arange(max(len(distinct) - 1, 0))
    if len(distinct) > ID3_RANGES:
        shares, wanted = np.cumsum(counts[:-1]) / counts.sum(), np.arange(1, ID3_RANGES) / ID3_RANGES
        gaps = np.unique([np.abs(shares - share).argmin() for share in wanted])
    return (roundest_dates if is_date else roundest_numbers)(distinct[gaps], distinct[gaps + 1])

"""The splits that a user can try on one column at one node: by sliding, typing a cut, or moving levels."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Floats
from core.growing.cuts import roundest_dates, roundest_numbers
from core.table.columns import ColumnSpec, Kind
from core.table.shaping.binding import read_date, read_number
from core.tree.conditions import Condition, branch_condition
from core.tree.splits import Split
from core.tree.tree import SHARED, STAY
from core.wording import clipped

MOST_LISTED = 500
_MOST_STOPS = 400
_PROFILE_BARS = 24


class Draft:
    """`values`, `shares` and `outcomes` are those of the node's training rows; an outcome is a number, or 0 or 1."""

    def __init__(
        self,
        spec: ColumnSpec,
        values: Floats,
        shares: Floats,
        outcomes: Floats,
        label: Callable[[Condition, ColumnSpec], str],
    ) -> None:
        self._label = label
        self.spec, filled = spec, ~np.isnan(values)
        self.has_blanks = not filled.all()
        distinct, place = np.unique(values[filled], return_inverse=True)
        rows = np.bincount(place, shares[filled], len(distinct))
        self.stops: Floats = np.empty(0)  # The cuts that the slider offers.
        self.levels: dict[str, tuple[float, float]] = {}  # Rows and mean outcome, in the order that the slider follows.
        sums = np.bincount(place, (shares * outcomes)[filled], len(distinct))
        self.profile: Floats = np.empty(0)  # The mean outcome along equal stretches of the slider.
        if spec.kind is Kind.CATEGORY:
            means = sums / rows
            order = range(len(distinct)) if spec.ordered else np.argsort(means, kind="stable")
            self.levels = {spec.levels[int(distinct[at])]: (rows[at], means[at]) for at in order}
            return
        gaps = np.arange(len(distinct) - 1)
        if len(gaps) > _MOST_STOPS:
            gaps = np.unique(np.searchsorted(np.cumsum(rows[:-2]), np.linspace(0, rows.sum(), _MOST_STOPS)))
        # A stop may lie anywhere between its neighbours, which makes for rounder cuts than one narrow gap.
        above = distinct[np.append(gaps[1:], len(distinct) - 1)[: len(gaps)]]
        self.stops = (roundest_dates if spec.kind is Kind.DATE else roundest_numbers)(distinct[gaps], above)
        count = min(len(self.stops) + 1, _PROFILE_BARS)
        bar = np.searchsorted(self.stops, distinct) * count // (len(self.stops) + 1)
        with np.errstate(invalid="ignore"):
            self.profile = np.bincount(bar, sums, count) / np.bincount(bar, rows, count)

    @cached_property
    def minor_levels(self) -> frozenset[str]:
        """Beyond the largest, levels are too many to list; the slider still moves them."""
        return frozenset(sorted(self.spec.levels, key=lambda level: -self.levels.get(level, (0, 0))[0])[MOST_LISTED:])

    def read_cut(self, typed: str) -> float:
        return (read_date if self.spec.kind is Kind.DATE else read_number)(typed)

    def with_cuts(self, split: Split, cuts: Collection[float]) -> Split:
        rising = tuple(sorted(set(map(float, cuts))))
        blank = len(rising) + 1 if split.blank > len(split.cuts) else min(split.blank, len(rising))
        return replace(split, cuts=rising, blank=blank)

    def divided(self, split: Split, count: int) -> Split:
        """The first `count` levels against the rest."""
        levels = tuple(self.levels)
        return self._with_groups(split, [levels[:count], levels[count:]])

    def moved(self, split: Split, levels: Collection[str], branch: int) -> Split:
        """The levels go to this branch; one past the last is a new one."""
        moving = set(levels)
        groups = [tuple(level for level in group if level not in moving) for group in (*split.groups, ())]
        groups[branch] += tuple(levels)
        return self._with_groups(split, groups)

    def _with_groups(self, split: Split, groups: list[tuple[str, ...]]) -> Split:
        """An emptied branch goes. If blanks or unseen levels took it, they now take the largest."""
        kept = [branch for branch, group in enumerate(groups) if group]
        rows = [sum(self.levels.get(level, (0, 0))[0] for level in groups[branch]) for branch in kept]
        largest, new = int(np.argmax(rows)), {STAY: STAY, SHARED: SHARED} | {old: at for at, old in enumerate(kept)}
        blank = len(kept) if split.blank >= len(split.groups) else new.get(split.blank, largest)
        other = STAY if split.other == STAY else largest
        return Split(split.column, groups=tuple(groups[branch] for branch in kept), blank=blank, other=other)

    def branches(self, split: Split) -> list[str]:
        conditions = [branch_condition(split, branch) for branch in range(split.branch_count)]
        quiet = [one if self.has_blanks or one.only_blank else replace(one, blank=False) for one in conditions]
        return [clipped(self._label(condition, self.spec), 600) for condition in quiet]

    def blank_ways(self, split: Split) -> dict[int, str]:
        """Where blanks may be sent, as values of `Split.blank`."""
        filled = self.branches(replace(split, blank=STAY))
        ways = {branch: f"With {words}" for branch, words in enumerate(filled)} | {len(filled): "Their own branch"}
        return (
            ways | {SHARED: "Shared among the branches"} | ({STAY: "Stay at this node"} if split.blank == STAY else {})
        )

"""What a row must be to take a branch. Picture, rules, SQL and code all render these."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.table.columns import ColumnSpec
from core.tree.splits import Split, route_to
from core.tree.tree import Tree


@dataclass(frozen=True)
class Condition:
    """Met by low < value <= high on a number or date column, or by one of `levels` on a category column."""

    column: str
    low: float = -math.inf
    high: float = math.inf
    levels: tuple[str, ...] | None = None
    others_but: tuple[str, ...] | None = None  # If set, also met by every level that is not among these.
    blank: bool = False  # Whether a blank meets it in full. A blank that C4.5 shares out meets no branch in full.

    @property
    def only_blank(self) -> bool:
        return self.low >= self.high or (self.levels == () and self.others_but is None)

    @property
    def bounds(self) -> list[tuple[Literal[">", "<="], float]]:
        """The sign and the cut at each end of the range that has one."""
        ends: dict[Literal[">", "<="], float] = {">": self.low, "<=": self.high}
        return [(sign, cut) for sign, cut in ends.items() if math.isfinite(cut)]

    @property
    def level_test(self) -> tuple[bool, tuple[str, ...]]:
        """Whether a level meets it by being among some levels or by not being, and those levels."""
        levels = self.levels or ()
        if self.others_but is None:
            return True, levels
        admitted = set(levels)
        return False, tuple(level for level in self.others_but if level not in admitted)

    def joined(self, other: "Condition") -> "Condition":
        """The condition met by the rows that meet both."""
        blank = self.blank and other.blank
        if self.levels is None or other.levels is None:
            return replace(self, low=max(self.low, other.low), high=min(self.high, other.high), blank=blank)
        named = tuple(dict.fromkeys((*self.levels, *other.levels)))
        both = self._admitted(named) & other._admitted(named)
        others_but = None
        if self.others_but is not None and other.others_but is not None:
            others_but = tuple(dict.fromkeys((*self.others_but, *other.others_but)))
        levels = tuple(level for level in named if level in both)
        return Condition(self.column, levels=levels, others_but=others_but, blank=blank)

    def _admitted(self, levels: Iterable[str]) -> set[str]:
        others = set() if self.others_but is None else set(levels) - set(self.others_but)
        return others | set(self.levels or ())


def branch_condition(split: Split, branch: int) -> Condition:
    blank = split.blank == branch
    if split.groups:
        levels = split.groups[branch] if branch < len(split.groups) else ()
        named = split.levels if split.other == branch else None
        return Condition(split.column, levels=levels, others_but=named, blank=blank)
    bounds = (-math.inf, *split.cuts, math.inf, math.inf)
    return Condition(split.column, bounds[branch], bounds[branch + 1], blank=blank)


def rule_of(tree: Tree, features: Sequence[ColumnSpec], node: int) -> list[Condition]:
    """The conditions on the way to a node, merged into one per column."""
    merged: dict[str, Condition] = {}
    for split, branch in route_to(tree, features, node):
        condition = branch_condition(split, branch)
        earlier = merged.get(condition.column)
        merged[condition.column] = earlier.joined(condition) if earlier else condition
    return list(merged.values())

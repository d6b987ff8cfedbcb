"""Conditions and rules in plain words."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from core.table.columns import ColumnSpec, Kind
from core.tree.conditions import Condition, branch_condition
from core.tree.splits import Split, split_at
from core.tree.tree import Tree
from core.wording import MONTHS, WEEKDAYS, counted, number_words

_LISTED_IN_FULL = 3  # A longer list of levels gives way to a shorter way of saying the same.
_CALENDAR = {name: place for place, name in enumerate((*WEEKDAYS, *MONTHS))}


def size_words(tree: Tree, joint: str = ", ") -> str:
    return f"{counted(tree.leaf_count, 'leaf', 'leaves')}{joint}depth {tree.depth[-1]}"


def cut_words(cut: float, spec: ColumnSpec) -> str:
    """The exact cut. What may be a year takes no separator."""
    if spec.kind is Kind.NUMBER and 1e3 <= abs(cut) < 1e15 and not 1800 <= cut <= 2100:
        return number_words(cut)
    return spec.text(cut)


def in_calendar_order(levels: Sequence[str]) -> Sequence[str]:
    """If they are weekdays or months. Other levels keep their order."""
    return sorted(levels, key=_CALENDAR.__getitem__) if all(map(_CALENDAR.__contains__, levels)) else levels


def _range_words(condition: Condition, spec: ColumnSpec) -> str:
    words = {">": "after", "<=": "up to"} if spec.kind is Kind.DATE else {">": ">", "<=": "≤"}
    return " and ".join(f"{words[sign]} {cut_words(cut, spec)}" for sign, cut in condition.bounds)


def _level_words(condition: Condition, spec: ColumnSpec, last_joint: str) -> str:
    def listed(levels: Sequence[str]) -> str:
        levels = in_calendar_order(levels)
        *others, last = [f'"{level}"' if ", " in level or level == "blank" else level for level in levels]
        return f"{', '.join(others)}{last_joint}{last}" if others else last

    admitted = list(condition.levels or ())
    if condition.others_but is not None:
        taken = {*admitted, *condition.others_but}
        admitted += [level for level in spec.levels if level not in taken]
    if len(admitted) == 1:
        return listed(admitted)
    inside = set(admitted)
    excluded = [level for level in spec.levels if level not in inside]
    if not excluded:
        return ""
    if spec.ordered and len(admitted) >= _LISTED_IN_FULL:
        places = [place for place, level in enumerate(spec.levels) if level in inside]
        if places and places[-1] - places[0] + 1 == len(admitted):
            return f"{spec.levels[places[0]]} to {spec.levels[places[-1]]}"
    is_long = len(admitted) > max(_LISTED_IN_FULL, len(excluded))
    if not admitted or (is_long and condition.others_but is not None):
        return f"not {listed(excluded)}"
    return listed(admitted)


def _words(condition: Condition, spec: ColumnSpec, last_joint: str, or_blank: str) -> str:
    if condition.only_blank:
        return "blank" if condition.blank else "none of its values"
    filled = _range_words(condition, spec) if condition.levels is None else _level_words(condition, spec, last_joint)
    if not filled:
        return "any value" if condition.blank else "not blank"
    return filled + or_blank * condition.blank


def branch_words(condition: Condition, spec: ColumnSpec) -> str:
    """A branch's label, without the column: "> 15.5 or blank", "DSL, None"."""
    words = _words(condition, spec, ", ", "")
    is_plain = not condition.blank or condition.only_blank or words == "any value"
    return words if is_plain else words + (" (or blank)" if words.startswith("not ") else " or blank")


def condition_words(condition: Condition, spec: ColumnSpec) -> str:
    """Such as "Tenure > 15.5 (or blank)" or "Internet service is DSL or None"."""
    words = _words(condition, spec, " or ", " (or blank)")
    return f"{spec.name} {words}" if condition.levels is None and words[0] in ">≤" else f"{spec.name} is {words}"


class Wording:
    """The words for a tree's branches and rules. It remembers its work, so wording every leaf stays cheap.

    For the `never_blank` columns, where a blank would go is left unsaid.
    """

    def __init__(self, tree: Tree, features: Sequence[ColumnSpec], never_blank: Collection[str] = ()) -> None:
        self._tree, self._features, self.never_blank = tree, features, never_blank
        self._splits: dict[int, Split] = {}
        self._merged: dict[int, dict[str, tuple[Condition, str]]] = {0: {}}

    def split(self, node: int) -> Split:
        if node not in self._splits:
            self._splits[node] = split_at(self._tree, self._features, node)
        return self._splits[node]

    def branch(self, node: int) -> str:
        """The label of the branch that leads to a node."""
        return self.label(int(self._tree.parent[node]), *self._last_step(node))

    def label(self, node: int, condition: Condition, spec: ColumnSpec) -> str:
        """For a branch out of a node. It leaves out the levels and blanks that cannot get that far."""
        if (earlier := self._conditions(node).get(spec.name)) and not condition.only_blank:
            both = earlier[0].joined(condition)
            if condition.levels is None:
                condition = replace(condition, blank=both.blank)
            elif not both.only_blank:
                condition = both
        return branch_words(condition, spec)

    def lines(self, node: int) -> list[str]:
        """The conditions on the way to a node, merged into one per column."""
        return [words for _, words in self._conditions(node).values()]

    def _conditions(self, node: int) -> dict[str, tuple[Condition, str]]:
        pending, step = [], int(node)
        while step not in self._merged:
            pending.append(step)
            step = int(self._tree.parent[step])
        merged = self._merged[step]
        for step in reversed(pending):
            condition, spec = self._last_step(step)
            if spec.name in merged:
                condition = merged[spec.name][0].joined(condition)
            merged = self._merged[step] = {**merged, spec.name: (condition, condition_words(condition, spec))}
        return merged

    def rule(self, node: int) -> str:
        return " and ".join(self.lines(node)) or "All rows"

    def _last_step(self, node: int) -> tuple[Condition, ColumnSpec]:
        above = int(self._tree.parent[node])
        condition = branch_condition(self.split(above), node - int(self._tree.first_child[above]))
        if condition.blank and condition.column in self.never_blank and not condition.only_blank:
            condition = replace(condition, blank=False)
        return condition, self._features[self._tree.column[above]]

"""A split by column and level names, which outlasts any renumbering of nodes, columns or levels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.arrays import Floats, Ints
from core.table.columns import ColumnSpec
from core.tree.tree import STAY, Tree


@dataclass(frozen=True)
class Split:
    """The branches are the ranges between `cuts` or else the `groups`, then perhaps one for blanks alone."""

    column: str
    cuts: tuple[float, ...] = ()  # A value equal to a cut takes the lower branch.
    groups: tuple[tuple[str, ...], ...] = ()
    blank: int = STAY  # A branch, STAY or SHARED.
    other: int = STAY  # For a level in no group: a branch or STAY.

    @property
    def branch_count(self) -> int:
        return max(len(self.groups) or len(self.cuts) + 1, self.blank + 1)

    @property
    def levels(self) -> tuple[str, ...]:
        return tuple(level for group in self.groups for level in group)

    def keys(self, spec: ColumnSpec) -> tuple[Floats, Ints]:
        """The keys and their branches, as a tree holds them."""
        if not self.groups:
            return np.array([*self.cuts, np.inf]), np.arange(len(self.cuts) + 1, dtype=np.int32)
        branch_of = {level: branch for branch, group in enumerate(self.groups) for level in group}
        codes = [code for code, level in enumerate(spec.levels) if level in branch_of]
        return np.array(codes, np.float64), np.array([branch_of[spec.levels[code]] for code in codes], np.int32)


Route = tuple[tuple[Split, int], ...]  # The splits from the root to a node, each with the branch taken.


def route_to(tree: Tree, features: Sequence[ColumnSpec], node: int) -> Route:
    steps = pairwise(tree.path(node))
    return tuple((split_at(tree, features, above), below - int(tree.first_child[above])) for above, below in steps)


def split_at(tree: Tree, features: Sequence[ColumnSpec], node: int) -> Split:
    spec = features[tree.column[node]]
    own = slice(tree.key_start[node], tree.key_start[node] + tree.key_count[node])
    keys, branches = tree.keys[own].tolist(), tree.key_branch[own].tolist()
    blank, other = int(tree.blank_branch[node]), int(tree.other_branch[node])
    if not tree.by_level[node]:
        return Split(spec.name, cuts=tuple(keys[:-1]), blank=blank)
    groups: list[list[str]] = [[] for _ in range(max(branches, default=0) + 1)]
    for code, branch in zip(keys, branches, strict=True):
        groups[branch].append(spec.levels[int(code)])
    return Split(spec.name, groups=tuple(map(tuple, groups)), blank=blank, other=other)

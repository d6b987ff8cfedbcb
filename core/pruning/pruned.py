"""What every pruner gives, and the bottom-up search that several share."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Mask, Rows
from core.kernels import kernel
from core.tree.tree import Stop, Tree
from core.wording import amount_words


@dataclass(frozen=True, eq=False)
class Pruned:
    tree: Tree
    origin: Rows  # Each node's number before pruning.
    sentence: str = ""  # With a {} for each figure.
    figures: tuple[Floats, ...] = ()  # The method's own numbers, by the nodes' old numbers.
    raised: Mask | None = None  # By old number: the node took the place of one above it.

    def words(self, node: int) -> str:
        """Why the node's split was kept or cut; nothing for a leaf that pruning never weighed."""
        was_cut, old = self.tree.stop[node] == Stop.PRUNED, self.origin[node]
        if not self.sentence or (self.tree.is_leaf[node] and not was_cut):
            return ""
        verdict = "Cut" if was_cut else "Raised, then kept" if self.raised is not None and self.raised[old] else "Kept"
        return f"{verdict}: {self.sentence.format(*_told_apart([figure[old] for figure in self.figures]))}"


def _told_apart(figures: list[float]) -> list[str]:
    """With just enough digits to show which of the first two is larger."""
    for digits in range(4, 10):
        texts = [amount_words(figure, digits) for figure in figures]
        if texts[0] != texts[1]:
            break
    return texts


def cut_where(tree: Tree, stops: Mask, locked: Mask, sentence: str, *figures: Floats) -> Pruned:
    return Pruned(*tree.cut(stops & ~locked, Stop.PRUNED), sentence, figures)


def cheapest(tree: Tree, as_leaf: Floats, locked: Mask, resting: Floats | None = None) -> tuple[Mask, Floats]:
    """Where to stop so that the leaves cost least in all, and each node's least cost with its split kept.

    `resting` is what a node costs even when it is split. A tie goes to the smaller tree.
    """
    as_split = np.zeros(len(tree)) if resting is None else np.where(tree.is_leaf, 0.0, resting)
    stops = tree.is_leaf.copy()
    _settle_upwards(tree.parent, np.ascontiguousarray(as_leaf, np.float64), locked, as_split, stops)
    return stops, as_split


@kernel
def _settle_upwards(parent: Ints, as_leaf: Floats, locked: Mask, as_split: Floats, stops: Mask) -> None:
    for node in range(len(parent) - 1, -1, -1):
        stops[node] |= not locked[node] and as_leaf[node] <= as_split[node] + 1e-11 * abs(as_leaf[node])
        if node:
            as_split[parent[node]] += as_leaf[node] if stops[node] else as_split[node]

"""Which nodes are unfolded and where they stand, remembered from one tree to the next by each node's identity."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from core.arrays import Mask, Rows
from core.drawing.tree.camera import LEGIBLE_ZOOM
from core.drawing.tree.cards import Cards
from core.drawing.tree.layout import MOST_PACKED, Layout, lay_out, shown_nodes, unfold_some, unfold_to_fit
from core.tree.tree import Tree

_NEW_NODES = 60  # Shown at once when a tree grows while the user is looking around in it.
_MOST_SHORTENING = 1.15  # Of a label, for the sake of staying in place.
_NONE: NDArray[np.uint64] = np.empty(0, np.uint64)


def find(identities: NDArray[np.uint64], among: NDArray[np.uint64]) -> Rows:
    """The place of each identity among others, or -1."""
    if not len(among):
        return np.full(len(identities), -1)
    order = np.argsort(among)
    places = order[np.minimum(np.searchsorted(among[order], identities), len(among) - 1)]
    return np.where(among[places] == identities, places, -1)


def ancestors(tree: Tree, nodes: Iterable[int]) -> Mask:
    marked = np.zeros(len(tree), bool)
    for node in nodes:
        marked[tree.path(node)[:-1]] = True
    return marked


def standing_in(frame: Layout, cards: Cards, required: Mask) -> Layout | None:
    """The tree in the places of another, branch for branch, even where its cuts differ; or None."""
    tree, branches = cards.tree, np.bincount(frame.above[1:], minlength=len(frame.nodes))
    if len(frame.nodes) > MOST_PACKED or frame.width.min() < cards.spacing.card_width:
        return None
    nodes, places = [0], [0]
    for node, place in zip(nodes, places, strict=True):  # Both lists grow on the way.
        if tree.child_count[node] and tree.child_count[node] == branches[place]:
            nodes += tree.children(node)
            places += (np.flatnonzero(frame.above[1:] == place) + 1).tolist()
    layout = Layout(tree, np.array(nodes), frame.x[places], frame.width[places])
    wanted = np.array(list(map(cards.width, nodes, layout.is_open.tolist())))
    hides_required = (required & ~tree.is_leaf).sum() > required[layout.nodes[layout.is_open]].sum()
    return None if hides_required or (wanted > _MOST_SHORTENING * layout.room).any() else layout


class Arrangement:
    def __init__(self) -> None:
        self._unfolded, self._folded = _NONE, _NONE
        self._places: Layout | None = None  # The last tidy layout. Its nodes keep their places while they can.

    def remembered(self, tree: Tree) -> Mask:
        return (find(tree.identity, self._unfolded) >= 0) & ~tree.is_leaf

    def to_fit(self, cards: Cards, required: Mask, width: float, height: float) -> Layout:
        """A tidy layout of as much as is legible in this area."""
        spacing, zoom = cards.spacing, LEGIBLE_ZOOM
        levels = int((height / zoom + spacing.label + spacing.branch) / spacing.pitch)
        return self.tidy(
            cards, unfold_to_fit(cards.tree, required, cards.width, spacing.card_width, width / zoom, levels)
        )

    def carried_over(self, tree: Tree, required: Mask) -> Mask:
        """The folds as the user left them, with some of any new branches unfolded."""
        return unfold_some(tree, self.remembered(tree) | required, _NEW_NODES, find(tree.identity, self._folded) >= 0)

    def tidy(self, cards: Cards, unfolded: Mask) -> Layout:
        return lay_out(cards.tree, shown_nodes(cards.tree, unfolded), cards.width, cards.spacing.card_width + 24)

    def in_place(self, cards: Cards, unfolded: Mask) -> Layout | None:
        """With every node where it stood in the last tidy layout, if all were in it and none now needs more room."""
        if (before := self._places) is None:
            return None
        nodes = shown_nodes(cards.tree, unfolded)
        if len(nodes) > len(before.nodes) or len(nodes) <= MOST_PACKED < len(before.nodes):
            return None
        places = find(cards.tree.identity[nodes], before.tree.identity[before.nodes])
        if (places < 0).any() or before.width[places].min() < cards.spacing.card_width:
            return None
        return replace(before, tree=cards.tree, nodes=nodes, x=before.x[places], width=before.width[places])

    def adopt(self, layout: Layout) -> None:
        """Start afresh from a tidy layout."""
        self._places, self._unfolded, self._folded = layout, _NONE, _NONE
        self.remember(layout)

    def keep_places(self, layout: Layout) -> None:
        self._places = layout

    def remember(self, layout: Layout) -> None:
        identities = layout.tree.identity[layout.nodes]
        inner = identities[layout.is_open | layout.is_folded]
        self._unfolded = np.append(self._unfolded[find(self._unfolded, inner) < 0], identities[layout.is_open])
        self._folded = np.append(self._folded[find(self._folded, inner) < 0], identities[layout.is_folded])

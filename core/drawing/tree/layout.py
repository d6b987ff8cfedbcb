"""Where the unfolded nodes stand, and which to unfold. Lengths are screen units at a zoom of 1."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Mask, Rows
from core.tree.tree import Tree
from core.tree.walks import sum_to_root

GAP = 12  # Between neighbours.
CAPTION = 24  # The band under a card: its column, its fold or its ghost.
MOST_PACKED = 600  # Beyond this many nodes, none is measured and each leaf gets a slot of its own.
_MOST_MISFITS = 8  # By then the area is full, and more tries would only cost time.
_MOST_ROOM = 380
WidthOf = Callable[[int, bool], float]  # Of a node, unfolded or not.


@dataclass(frozen=True)
class Spacing:
    """A level is a band of branch labels, a band of cards, a band of captions and a band of branches."""

    card_width: float
    card_height: float
    label: float = 24
    branch: float = 18

    @property
    def pitch(self) -> float:
        return self.label + self.card_height + CAPTION + self.branch

    def height(self, levels: int) -> float:
        return levels * self.pitch - self.label - self.branch


@dataclass(frozen=True, eq=False)
class Layout:
    """Each array has one entry per shown node, in the tree's order: by level, then from left to right."""

    tree: Tree
    nodes: Rows
    x: Floats  # Of the centre.
    width: Floats  # What the node asked for: its card, label and caption.

    @cached_property
    def level(self) -> Ints:
        return self.tree.depth[self.nodes]

    @property
    def levels(self) -> int:
        return int(self.level[-1]) + 1

    @cached_property
    def above(self) -> Rows:
        """The place of each node's parent; the root is its own."""
        return np.searchsorted(self.nodes, self.tree.parent[self.nodes])

    @cached_property
    def is_open(self) -> Mask:
        return np.bincount(self.above[1:], minlength=len(self.nodes)) > 0

    @cached_property
    def is_folded(self) -> Mask:
        return ~self.is_open & ~self.tree.is_leaf[self.nodes]

    @cached_property
    def span(self) -> tuple[float, float]:
        return float((self.x - self.width / 2).min()), float((self.x + self.width / 2).max())

    @cached_property
    def room(self) -> Floats:
        """How wide each node's text may be without meeting its neighbours' or leaving the picture."""
        left, right = self.x - self.width / 2, self.x + self.width / 2
        between = np.where(np.diff(self.level) == 0, (left[1:] - right[:-1] - GAP) / 2, np.inf)
        to_edge = np.minimum(left - self.span[0], self.span[1] - right)
        free = np.minimum.reduce([np.append(between, np.inf), np.append(np.inf, between), to_edge])
        return np.minimum(self.width + 2 * free, _MOST_ROOM)

    def place_of(self, node: int) -> int | None:
        place = int(np.searchsorted(self.nodes, node))
        return place if place < len(self.nodes) and self.nodes[place] == node else None


def shown_nodes(tree: Tree, unfolded: Mask) -> Rows:
    return np.flatnonzero(~tree.below(~unfolded))


def lay_out(tree: Tree, nodes: Rows, width_of: WidthOf, slot: float) -> Layout:
    if len(nodes) > MOST_PACKED:
        return _in_slots(tree, nodes, slot)
    packing, parents = Packing(tree, width_of), np.unique(tree.parent[nodes[1:]]).tolist()
    for node in reversed(parents):
        packing.pack(node)
    x = {0: 0.0}
    for node in parents:
        x.update(zip(tree.children(node), (x[node] + offset for offset in packing.offsets[node]), strict=True))
    return Layout(
        tree, nodes, np.array(list(x.values())), np.array([width_of(node, node in packing.offsets) for node in x])
    )


def _in_slots(tree: Tree, nodes: Rows, slot: float) -> Layout:
    """Each end node gets a slot, and each parent stands between the slots of its middle two branches."""
    is_end = np.zeros(len(tree), bool)
    is_end[nodes] = True
    is_end[tree.parent[nodes[1:]]] = False
    ends = sum_to_root(tree.parent, is_end.astype(np.float64))
    left, is_end = tree.sum_to_left(ends), is_end[nodes]
    middle = np.where(is_end, nodes, tree.first_child[nodes] + tree.child_count[nodes] // 2)
    x = (left[middle] + is_end / 2) * (slot + GAP)
    return Layout(tree, nodes, x - x[0], np.full(len(nodes), slot))


class Packing:
    """Subtrees pushed together until their outlines meet (Reingold and Tilford 1981)."""

    def __init__(self, tree: Tree, width_of: WidthOf) -> None:
        self._tree, self._width_of = tree, width_of
        self._outlines: dict[int, tuple[list[float], list[float]]] = {}  # How far left and right each level reaches.
        self.offsets: dict[int, list[float]] = {}

    def outline(self, node: int) -> tuple[list[float], list[float]]:
        return self._outlines.get(node) or ([self._width_of(node, False) / 2],) * 2

    def pack(self, node: int) -> None:
        """Place the children of a node whose unfolded children are already packed."""
        outlines = [self.outline(child) for child in self._tree.children(node)]
        offsets, left, right = _side_by_side(outlines)
        if len(outlines) > 2:  # Averaged with its mirror image, so that small subtrees spread out between large ones.
            mirrored, other_right, other_left = _side_by_side([outline[::-1] for outline in reversed(outlines)])
            offsets = [(one - other) / 2 for one, other in zip(offsets, reversed(mirrored), strict=True)]
            left, right = list(map(max, left, other_left)), list(map(max, right, other_right))
        half = self._width_of(node, True) / 2
        self.offsets[node], self._outlines[node] = offsets, ([half, *left], [half, *right])

    def try_unfolding(self, node: int, most_width: float) -> bool:
        path = self._tree.path(node)
        before = {step: self.outline(step) for step in path}
        for step in reversed(path):
            self.pack(step)
        fits = sum(map(max, self._outlines[0])) <= most_width
        if not fits:
            self._outlines.update(before)
        return fits


def _side_by_side(outlines: list[tuple[list[float], list[float]]]) -> tuple[list[float], list[float], list[float]]:
    """The centred offset of each outline, and how far they reach together to the left and right."""
    offsets, left, right = [0.0], list(outlines[0][0]), list(outlines[0][1])
    for its_left, its_right in outlines[1:]:
        offset = max(map(float.__add__, right, its_left)) + GAP
        offsets.append(offset)
        left += [reach - offset for reach in its_left[len(left) :]]
        right[: len(its_right)] = [reach + offset for reach in its_right]
    middle = offsets[-1] / 2
    return [x - middle for x in offsets], [reach + middle for reach in left], [reach - middle for reach in right]


def unfold_greedily(tree: Tree, unfolded: Mask, admits: Callable[[int], bool]) -> Mask:
    """Unfold further nodes while `admits` them, first those whose rows are most in need of telling apart."""

    def waiting(nodes: Iterable[int]) -> list[tuple[float, int]]:
        return [(-mixing[node], node) for node in nodes if tree.child_count[node] and not unfolded[node]]

    unfolded = unfolded.copy()
    alike = np.einsum("ij,ij->i", tree.class_rows, tree.class_rows) / np.maximum(tree.rows, 1e-9)
    mixing = tree.squares if tree.is_regression else tree.rows - alike
    shown = shown_nodes(tree, unfolded)
    queue = sorted(waiting(shown[~unfolded[shown] & ~tree.is_leaf[shown]].tolist()))
    while queue:
        _, node = heapq.heappop(queue)
        if admits(node):
            unfolded[node] = True
            for entry in waiting(tree.children(node)):
                heapq.heappush(queue, entry)
    return unfolded


def unfold_some(tree: Tree, unfolded: Mask, budget: int, barred: Mask | None = None) -> Mask:
    """Show about `budget` more nodes."""

    def admits(node: int) -> bool:
        nonlocal budget
        if (barred is not None and barred[node]) or (node and tree.child_count[node] > budget):
            return False
        budget -= int(tree.child_count[node])
        return True

    return unfold_greedily(tree, unfolded, admits)


def unfold_to_fit(
    tree: Tree, required: Mask, width_of: WidthOf, slot: float, most_width: float, most_levels: int
) -> Mask:
    """Show as much as fits, beside the root's branches and those of the `required` nodes."""
    required = required.copy()
    required[0] = True
    required &= ~tree.is_leaf
    if tree.child_count[required].sum() > MOST_PACKED:
        return required
    packing = Packing(tree, width_of)
    for node in np.flatnonzero(required)[::-1].tolist():
        packing.pack(node)

    misfits = 0

    def admits(node: int) -> bool:
        nonlocal misfits
        if misfits > _MOST_MISFITS or tree.depth[node] + 2 > most_levels:
            return False
        fits = tree.child_count[node] * slot < most_width and packing.try_unfolding(node, most_width)
        misfits += not fits
        return fits

    return unfold_greedily(tree, required, admits)

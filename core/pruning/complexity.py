"""Pruning that charges a price, alpha, per leaf (Breiman et al. 1984, ch. 3; Li Hang 2012, section 5.4)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.growing.cuts import roundest_numbers
from core.kernels import inner, int64, kernel
from core.pruning.pruned import Pruned, cheapest, cut_where
from core.settings import Settings
from core.tree.impurity import risk
from core.tree.tree import Tree
from core.wording import amount_words


@dataclass(frozen=True)
class Cost:
    """What a tree's leaves cost before their price."""

    criterion: str
    per: str  # "weight" as in scikit-learn, "root" as in rpart's cp, or "" for the plain sum.

    @classmethod
    def of(cls, settings: Settings) -> "Cost":
        if settings.prune == "entropy-loss":
            return cls("entropy", "")
        return cls("errors", "root") if settings.cost == "errors" else cls(str(settings.criterion), "weight")


@dataclass(frozen=True, eq=False)
class Priced:
    """A tree with the cost of each node as a leaf."""

    tree: Tree
    cost: Floats

    @classmethod
    def of(cls, tree: Tree, cost: Cost, whole_weight: float | None = None) -> "Priced":
        """A fold's plain sum is scaled up to `whole_weight`, so that one alpha means the same for every fold."""
        own, weight = risk(tree, cost.criterion), tree.weight[0]
        return cls(
            tree, own / {"weight": weight, "root": own[0] or 1.0, "": weight / (whole_weight or weight)}[cost.per]
        )

    def prune(self, alpha: float, locked: Mask) -> Pruned:
        stops, as_split = cheapest(self.tree, self.cost + alpha, locked)
        sentence = (
            f"as one leaf it costs {{}} and its branches at best {{}}, at a price of {amount_words(alpha, 6)} per leaf."
        )
        return cut_where(self.tree, stops, locked, sentence, self.cost + alpha, as_split)

    @cached_property
    def leaf_from(self) -> Floats:
        """The alpha from which each node is a leaf or gone: the weakest-link sequence."""
        tree = self.tree
        gain = self.cost - tree.sum_over_children(self.cost)
        gain[tree.is_leaf | (gain < 1e-12 * self.cost)] = 0
        return _weakest_links(tree.parent, gain, np.maximum(tree.child_count - 1.0, 0))

    @cached_property
    def steps(self) -> Floats:
        """The rising alphas at which the tree shrinks, from 0."""
        alphas = np.unique(np.append(self.leaf_from, 0.0))
        return alphas[np.append(True, alphas[1:] > alphas[:-1] * (1 + 1e-7))]

    @cached_property
    def alphas(self) -> Floats:
        """A round alpha for each size, from the root up: near the geometric middle of the range that gives it."""
        low, high = self.steps[1:-1], self.steps[2:]
        middle = np.sqrt(low) * np.sqrt(high)
        between = roundest_numbers(np.maximum(low, middle / 1.2), np.minimum(high, middle * 1.2))
        for_root = roundest_numbers(self.cost[:1], self.cost[:1] * 4) if len(self.steps) > 1 else between
        return np.concatenate([for_root, between[::-1], [0.0]])


def sum_along(tree: Tree, leaf_from: Floats, points: Floats, as_leaf: Floats, resting: Floats | float = 0.0) -> Floats:
    """For each of some falling points, the sum of `as_leaf` over the leaves, and of `resting` over the inner nodes,
    of the tree in which a node is split while the point is below its `leaf_from`."""
    change = (tree.sum_over_children(as_leaf) + resting - as_leaf)[~tree.is_leaf]
    split_from = np.searchsorted(-points, -leaf_from[~tree.is_leaf], side="right")
    return as_leaf[0] + np.cumsum(np.bincount(split_from, change, len(points) + 1))[:-1]


@inner
def _merge(first: int, second: int, alpha: Floats, left: Ints, right: Ints) -> int:
    """Join two skew heaps that keep the largest alpha on top. -1 is the empty heap."""
    top = tail = int64(-1)
    while first >= 0 or second >= 0:
        if first < 0 or (second >= 0 and alpha[second] > alpha[first]):
            first, second = second, first
        if tail < 0:
            top = first
        else:
            left[tail] = first
        if second < 0:
            break
        tail, first = first, right[first]
        right[tail] = left[tail]
    return top


@kernel
def _weakest_links(parent: Ints, gain: Floats, extra_leaves: Floats) -> Floats:
    """Bottom-up, each split takes in the splits below it that would outlast it, since they must go together."""
    count = len(parent)
    alpha, left, right, below = (
        np.zeros(count),
        np.empty(count, np.int32),
        np.empty(count, np.int32),
        np.empty(count, np.int64),
    )
    for node in range(count):
        left[node] = right[node] = below[node] = -1
    for node in range(count - 1, -1, -1):
        if extra_leaves[node]:
            heap = below[node]
            while heap >= 0 and alpha[heap] > gain[node] / extra_leaves[node]:
                gain[node] += gain[heap]
                extra_leaves[node] += extra_leaves[heap]
                heap = _merge(int64(left[heap]), int64(right[heap]), alpha, left, right)
            alpha[node] = gain[node] / extra_leaves[node]
            if node:
                below[parent[node]] = _merge(
                    below[parent[node]], _merge(heap, node, alpha, left, right), alpha, left, right
                )
    for node in range(1, count):
        alpha[node] = min(alpha[node], alpha[parent[node]])
    return alpha

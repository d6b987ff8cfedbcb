"""Counting any rows into a tree's nodes."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints, Rows
from core.kernels import kernel
from core.tree.routing import Arrivals, route
from core.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Sample:
    """Some weighted rows of a table. The other arrays go by table row."""

    matrix: Floats
    target: Floats  # A number, or a class's position.
    weights: Floats
    rows: Rows

    def of(self, rows: Rows) -> "Sample":
        return replace(self, rows=rows)

    def arrivals(self, tree: Tree) -> Arrivals:
        return route(tree, self.matrix, self.rows)


@dataclass(frozen=True, eq=False)
class Tally:
    """Per node: the weight of each class, or else the weight and the first two moments around `centre`."""

    through: Floats  # Of the rows that reach the node.
    resting: Floats  # Of those that go no further: in an inner node, the rows for which it has no branch.
    centre: float

    def squared_errors(self, answers: Floats) -> tuple[Floats, Floats]:
        """For the rows through and resting, if each node answered with its number."""
        miss = answers - self.centre
        through, resting = (
            sums[:, 2] - 2 * miss * sums[:, 1] + miss**2 * sums[:, 0] for sums in (self.through, self.resting)
        )
        return through, resting

    def class_losses(self, losses: Floats) -> tuple[Floats, Floats]:
        """The same, given the (nodes, classes) loss of one row of each class."""
        return (self.through * losses).sum(axis=1), (self.resting * losses).sum(axis=1)


def tally(tree: Tree, sample: Sample, arrivals: Arrivals | None = None) -> Tally:
    arrivals = arrivals or sample.arrivals(tree)
    rows = sample.rows[arrivals.position]
    target, weights, centre = sample.target[rows], sample.weights[rows] * arrivals.share, 0.0
    if tree.is_regression:
        centre = float(np.average(target, weights=weights)) if weights.any() else 0.0
        moments = [np.bincount(arrivals.node, weights * (target - centre) ** power, len(tree)) for power in range(3)]
        resting = np.column_stack(moments)
    else:
        cells = arrivals.node * np.intp(tree.class_weight.shape[1]) + target.astype(np.intp)
        resting = np.bincount(cells, weights, tree.class_weight.size).reshape(len(tree), -1)
    sums = resting.astype(np.float64, copy=False)  # Without rows, bincount gives integers.
    return Tally(tree.sum_to_root(sums), sums, centre)


def recounted(tree: Tree, sample: Sample, presence: Floats) -> Tree:
    """The same splits, with the counts of these rows. `presence` is how much of each table row takes part."""
    arrivals = sample.arrivals(tree)
    sums, raw = tally(tree, sample, arrivals), tally(tree, replace(sample, weights=presence), arrivals).through
    if not tree.is_regression:
        through = sums.through
        return replace(tree, rows=raw.sum(axis=1), weight=through.sum(axis=1), class_rows=raw, class_weight=through)
    weight, first, second = (np.ascontiguousarray(line) for line in sums.through.T)
    offset = first / np.maximum(weight, 1e-300)
    squares = np.maximum(second - first * offset, 0)
    return replace(tree, rows=raw[:, 0].copy(), weight=weight, mean=sums.centre + offset, squares=squares)


def medians(tree: Tree, sample: Sample, rising: Rows) -> Floats:
    """Each node's weighted median. `rising` puts the tree's training rows, the sample, in order of their target."""
    rows, reached = sample.rows[rising], sample.arrivals(tree).node[rising]
    return tree.inherited(_medians(tree.parent, tree.weight, reached, sample.target[rows], sample.weights[rows]))


@kernel
def _medians(parent: Ints, totals: Floats, reached: Ints, values: Floats, weights: Floats) -> Floats:
    so_far, found = np.zeros(len(parent)), np.zeros(len(parent))
    for row in range(len(reached)):
        node = reached[row]
        while node >= 0:
            half = totals[node] / 2
            if so_far[node] < half * (1 - 1e-12):
                found[node] = values[row]
            elif so_far[node] < half * (1 + 1e-12):  # Exactly half lies below: the median is between two rows.
                found[node] = (found[node] + values[row]) / 2
            so_far[node] += weights[row]
            node = parent[node]
    return found

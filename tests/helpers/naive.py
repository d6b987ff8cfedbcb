"""Slow, plain twins of the compiled kernels, written from the formulas. A node's rows are a dict of row -> weight."""

import math
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import NormalDist

import numpy as np

from core.tree.tree import SHARED, STAY


def class_weights(rows, target, classes):
    return np.bincount(target[list(rows)].astype(int), list(rows.values()), classes).astype(float)


def bits(weights):
    """Weight times entropy."""
    return sum(-weight * math.log2(weight / sum(weights)) for weight in weights if weight > 1e-12)


def risk(rows, target, classes, criterion):
    weights = np.array(list(rows.values()))
    if criterion == "squared-error":
        values = target[list(rows)]
        return weights @ (values - np.average(values, weights=weights)) ** 2
    totals = class_weights(rows, target, classes)
    return bits(totals) if criterion == "entropy" else totals.sum() - totals @ totals / totals.sum()


def two_way_sides(values, rows, by_level):
    """The rows on one side, for every split that CART may make of a column."""
    blank = {row for row in rows if math.isnan(values[row])}
    distinct = sorted({values[row] for row in rows.keys() - blank})
    if by_level:
        sets = [set(chosen) for size in range(1, len(distinct) + 1) for chosen in combinations(distinct, size)]
    else:
        sets = [set(distinct[:size]) for size in range(1, len(distinct) + 1)]
    for chosen in sets:
        side = {row for row in rows if values[row] in chosen}
        yield from (side, side | blank)


def best_two_way_gain(matrix, by_level, rows, target, classes, criterion, least_rows):
    whole, gains = risk(rows, target, classes, criterion), []
    for values, levels in zip(matrix, by_level, strict=True):
        for side in two_way_sides(values, rows, levels):
            if least_rows <= len(side) <= len(rows) - least_rows:
                parts = ({row: rows[row] for row in part} for part in (side, rows.keys() - side))
                gains.append(whole - sum(risk(part, target, classes, criterion) for part in parts))
    return max(gains, default=None)


def _c45_offer(values, by_level, rows, target, classes, least):
    known = {row: weight for row, weight in rows.items() if not math.isnan(values[row])}
    total, distinct = sum(rows.values()), sorted({values[row] for row in known})

    def scored(branch_of):
        parts = [{row: known[row] for row in known if branch_of(row) == way} for way in set(map(branch_of, known))]
        gain = risk(known, target, classes, "entropy") - sum(risk(part, target, classes, "entropy") for part in parts)
        return gain / total, [sum(part.values()) for part in parts]

    if by_level:
        gain, sizes = scored(lambda row: values[row]) if known else (0, [])
        if sum(size >= least - 1e-6 for size in sizes) < 2:
            return None
    else:
        share = 0.1 * sum(known.values()) / classes
        side = least if share <= least else min(share, 25)
        cuts = [scored(lambda row, low=low: values[row] > low) for low, high in pairwise(distinct) if high - low > 1e-5]
        cuts = [cut for cut in cuts if min(cut[1]) >= side - 1e-6 and len(known) >= 2 * side]
        gain, sizes = 0, []
        for cut in cuts:
            gain, sizes = cut if cut[0] > gain + 1e-6 else (gain, sizes)
        if not sizes or (gain := gain - math.log2(len(cuts)) / total) <= 1e-6:
            return None
    return gain, gain * total / bits([*sizes, total - sum(sizes)])


def c45_column(matrix, by_level, rows, target, classes, least):
    """The column that J48 splits on, or -1."""
    if sum(rows.values()) < 2 * least - 1e-6 or len(set(target[list(rows)])) < 2:
        return -1
    offers = {
        column: _c45_offer(matrix[column], by_level[column], rows, target, classes, least)
        for column in range(len(matrix))
    }
    offers = {column: offer for column, offer in offers.items() if offer}
    chosen, best = -1, 0
    for column, (gain, ratio) in offers.items():
        if gain >= np.mean([offer[0] for offer in offers.values()]) - 1e-3 and ratio > best + 1e-6:
            chosen, best = column, ratio
    return chosen


def branch(tree, node, value):
    if math.isnan(value):
        return tree.blank_branch[node]
    for slot in range(tree.key_start[node], tree.key_start[node] + tree.key_count[node]):
        if value == tree.keys[slot] or (not tree.by_level[node] and value < tree.keys[slot]):
            return tree.key_branch[slot]
    return tree.other_branch[node]


def divided(tree, node, matrix, rows):
    """The rows of each child, with blanks shared by the others' weights, and then the rows that stay."""
    ways = {row: branch(tree, node, matrix[tree.column[node], row]) for row in rows}
    parts = [{row: rows[row] for row in rows if ways[row] == way} for way in (*range(tree.child_count[node]), STAY)]
    sizes = np.array([sum(part.values()) for part in parts[:-1]])
    shares = sizes / sizes.sum() if sizes.any() else np.full(len(sizes), 1 / len(sizes))
    for part, share in zip(parts, shares, strict=False):
        part.update({row: rows[row] * share for row in rows if ways[row] == SHARED and share})
    return parts


def rows_by_node(tree, matrix, rows):
    found = {0: rows}
    for node in np.flatnonzero(~tree.is_leaf):
        found.update(zip(tree.children(node), divided(tree, node, matrix, found[node]), strict=False))
    return found


def answer(tree, answers, values, node=0):
    way = STAY if tree.is_leaf[node] else branch(tree, node, values[tree.column[node]])
    if way == SHARED:
        children = list(tree.children(node))
        return np.average([answer(tree, answers, values, child) for child in children], 0, tree.weight[children])
    return answers[node] if way == STAY else answer(tree, answers, values, tree.children(node)[way])


def charge(totals, confidence):
    cases, errors, z = totals.sum(), totals.sum() - totals.max(), NormalDist().inv_cdf(1 - confidence)

    def upper(errors):
        if errors + 0.5 >= cases:
            return max(cases, errors)
        f = (errors + 0.5) / cases
        return (
            cases
            * (f + z**2 / 2 / cases + z * math.sqrt(f * (1 - f) / cases + z**2 / 4 / cases**2))
            / (1 + z**2 / cases)
        )

    if cases < 1e-6:
        return 0
    flawless = cases * (1 - confidence ** (1 / cases))
    return upper(errors) if errors >= 1 else flawless + errors * (upper(1) - flawless)


@dataclass
class Kept:
    node: int
    children: list = field(default_factory=list)

    def nodes(self):
        level, found = [self], []
        while level:
            found += [kept.node for kept in level]
            level = [child for kept in level for child in kept.children]
        return found


def error_based(tree, matrix, rows, target, classes, confidence, raising):
    """The old numbers of the nodes that stay, breadth first."""

    def whole(node):
        return Kept(node, [whole(child) for child in tree.children(node)])

    def as_leaf(rows):
        return charge(class_weights(rows, target, classes), confidence)

    def charged(kept, rows):
        if not kept.children:
            return as_leaf(rows)
        *parts, staying = divided(tree, kept.node, matrix, rows)
        return as_leaf(staying) + sum(map(charged, kept.children, parts))

    def pruned(kept, rows):
        if not kept.children:
            return kept
        parts = divided(tree, kept.node, matrix, rows)[:-1]
        kept = Kept(kept.node, list(map(pruned, kept.children, parts)))
        sizes = [round(sum(part.values()), 6) for part in parts]
        heaviest = kept.children[len(sizes) - 1 - np.argmax(sizes[::-1])]
        subtree, raised = charged(kept, rows), charged(heaviest, rows) if raising else math.inf
        if as_leaf(rows) <= min(subtree, raised) + 0.1:
            return Kept(kept.node)
        return pruned(heaviest, rows) if raised <= subtree + 0.1 else kept

    return pruned(whole(0), rows).nodes()


def prunings(tree, node=0):
    """Every pruning of a subtree, as a list of its leaves."""
    ways = [[]]
    for child in tree.children(node):
        ways = [way + more for way in ways for more in prunings(tree, child)]
    return [[node]] + ([] if tree.is_leaf[node] else ways)

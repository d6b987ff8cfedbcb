"""Which column splits a node, and where: by CART's rule, or by that of ID3 and C4.5."""

import numpy as np

from core.arrays import Floats, Ints
from core.growing.layout import (
    C45,
    ENTROPY,
    GINI,
    ID3,
    J48_EQUAL,
    LEVELS,
    POSITION,
    SQUARED_ERROR,
    TIED_GAIN,
    Data,
    Node,
    Room,
    Rules,
    Words,
)
from core.growing.scans import count_known, scan_classes, scan_deviations, scan_two_classes, sum_entries, x_log_x
from core.growing.subsets import best_subset, sum_levels
from core.kernels import inner, int64
from core.tree.walks import uniform

NOT_ALLOWED, NO_GAIN = -1, -2  # In place of a column.
_CHANCE_BITS_PER_LEVEL = 0.5 / np.log(2)  # What one degree of freedom gains by chance, however rare a class is.


@inner
def columns_to_try(block: Words, size: int, most: int, seed: int, tried: Ints) -> int:
    """List, in order, the columns that vary in the node, or a random draw of them."""
    varying = 0
    for column in range(len(tried)):
        if (block[column * size] ^ block[column * size + size - 1]) >> 32:
            tried[varying] = column
            varying += 1
    if varying <= most:
        return varying
    drawn = 0
    for slot in range(varying):
        if uniform(seed, -1 - slot) * (varying - slot) < most - drawn:
            tried[drawn] = tried[slot]
            drawn += 1
    return drawn


@inner
def _random_cut(line: Words, known: int, values: Floats, rows: Words, draw: float) -> int:
    """The last entry that is not above a value drawn evenly from the column's range."""
    low, high = values[rows[line[0] & POSITION]], values[rows[line[known - 1] & POSITION]]
    drawn, index = low * (1 - draw) + high * draw, 0
    while index + 1 < known and (low == high or values[rows[line[index + 1] & POSITION]] <= drawn):
        if low < high == values[rows[line[index + 1] & POSITION]]:
            break
        index += 1
    return index


@inner
def _most_gain(node: Node) -> float:
    """No two-way split gains more than a bit a row, or than the Gini of the largest class's weight."""
    largest = 0.0
    for weight in node.totals:
        largest = max(largest, weight)
    return min(node.risk, node.total if node.criterion == ENTROPY else largest if node.criterion == GINI else np.inf)


@inner
def choose_two_way(
    block: Words, rows: Words, tried: Ints, node: Node, data: Data, rules: Rules, room: Room, seed: int
) -> tuple[int, int, bool]:
    """CART. Gives the column, the last entry left of the cut, and whether blanks go left."""
    size, two_classes = len(rows), rules.classes == 2
    tie = TIED_GAIN * (node.risk if node.criterion == SQUARED_ERROR else node.total)
    least = max(rules.min_weight, 1e-14 * node.total)
    best, best_column, best_index, best_blanks_left = -np.inf, NOT_ALLOWED, -1, False
    left, right = room.sums[0], room.sums[1]
    for column in tried:
        if data.cancel[0]:
            break
        line = block[column * size : column * size + size]
        known = count_known(line)
        if data.column_kind[column] == LEVELS:
            count, handicap = sum_levels(line, node, room.level_sums), 0.0
            if rules.handicap:
                chance = max(node.risk / node.total, _CHANCE_BITS_PER_LEVEL * (node.criterion == ENTROPY))
                handicap = max(count - (known < size) - 2, 0) * chance * node.row_weight
            if _most_gain(node) <= max(best, -tie) + handicap - tie:
                best_column = NO_GAIN if best_column < 0 else best_column
                continue
            gain = best_subset(count, node, rules, room, seed + column, best + handicap, tie)
            if gain > best + handicap:
                best, best_column = gain - handicap, column
            continue
        drawn = -1
        if rules.random_splitter:
            drawn = _random_cut(line, known, data.matrix[column], rows, uniform(seed, column))
        for blanks_left in range(1 + (known < size)):
            ahead = (size - known) * blanks_left
            first, end = rules.min_rows - 1 - ahead, min(size - rules.min_rows + 1, size) - ahead
            if rules.random_splitter:
                first, end = max(first, drawn), min(end, drawn + 2)
            entries, weight = line[: max(end, 0)], sum_entries(line[size - ahead :], node, left)
            if node.criterion == SQUARED_ERROR:
                best, index = scan_deviations(entries, node, left[0], weight, first, least, best, tie)
            elif two_classes and node.unweighted and rules.min_weight == 0:
                best, index = scan_two_classes(entries, node, int64(left[1]), ahead, first, best, tie)
            elif node.criterion == GINI and two_classes:  # Their Gini is twice the variance of a 0-or-1 target.
                deviation = left[1] - weight * node.totals[1] / node.total
                half, index = scan_deviations(entries, node, deviation, weight, first, least, best / 2, tie / 2)
                best = 2 * half
            else:
                for k in range(len(left)):
                    right[k] = node.totals[k] - left[k]
                best, index, _, _ = scan_classes(entries, node, room.sums, first, least, best, tie, left, int64(0))
            if index >= 0:
                best_column, best_index, best_blanks_left = column, index, blanks_left == 1
    return NO_GAIN if best_column >= 0 and best < -tie else best_column, best_index, best_blanks_left


@inner
def _offer_levels(line: Words, node: Node, rules: Rules, room: Room) -> tuple[float, float]:
    """The gain of a branch per level, or minus infinity if it is not allowed, and the sum of x log x over branches."""
    levels, table, totals = room.level_sums[: sum_levels(line, node, room.level_sums)], node.x_log_x, room.sums[0]
    gain = parts = total = 0.0
    large, too_small = 0, False
    for k in range(len(totals)):
        totals[k] = 0.0
    for level in range(len(levels)):
        weight = levels[level, -2]
        total += weight
        parts += x_log_x(weight, table)
        large += rules.algorithm == ID3 or weight >= (rules.min_rows - J48_EQUAL) * rules.case_weight
        too_small |= weight < rules.min_weight or (rules.algorithm == ID3 and levels[level, -1] < rules.min_rows)
        for k in range(len(totals)):
            totals[k] += levels[level, k]
            gain += x_log_x(levels[level, k], table)
    for k in range(len(totals)):
        gain -= x_log_x(totals[k], table)
    return -np.inf if large < 2 or too_small else gain + x_log_x(total, table) - parts, parts


@inner
def _offer_cut(
    line: Words, node: Node, rules: Rules, room: Room, by_rank: Floats, close_ranks: int
) -> tuple[float, float, int]:
    """The same for C4.5's best cut, less the cost of naming it (Quinlan 1996), and the last entry left of it.

    `room.sums` starts with the class weights of the blanks.
    """
    known = 0.0
    for k in range(rules.classes):
        room.sums[0, k], room.sums[1, k] = 0.0, node.totals[k] - room.sums[0, k]
        known += room.sums[1, k]
    cases = 0.1 * known / rules.case_weight / rules.classes
    cases = rules.min_rows if cases <= rules.min_rows + J48_EQUAL else min(cases, 25.0)
    if len(line) < 2 * cases - J48_EQUAL:
        return -np.inf, 0.0, -1
    least = max((cases - J48_EQUAL) * rules.case_weight, rules.min_weight)
    first = int64(0)
    gain, index, left, allowed = scan_classes(
        line, node, room.sums, first, least, 0.0, J48_EQUAL * node.total, by_rank, close_ranks
    )
    if not allowed:
        return -np.inf, 0.0, -1
    parts = x_log_x(left, node.x_log_x) + x_log_x(known - left, node.x_log_x)
    return gain - np.log2(allowed) * rules.case_weight, parts, index


@inner
def choose_by_information(
    block: Words, rows: Words, tried: Ints, node: Node, data: Data, rules: Rules, room: Room
) -> tuple[int, int]:
    """ID3, and C4.5 as J48 does it. Gives the column and, for a cut, the last entry left of it."""
    size, offers, best_column = len(rows), room.offers, NOT_ALLOWED
    gain_sum, averaged = 0.0, 0
    for column in tried:
        offers[column, 0] = -np.inf
        if data.cancel[0]:
            continue
        line, blank_weight = block[column * size : column * size + size], 0.0
        if rules.algorithm == C45:
            known = count_known(line)
            line, blank_weight = line[:known], sum_entries(line[known:], node, room.sums[0])
        is_cut, index = data.column_kind[column] != LEVELS, -1
        if is_cut:
            gain, parts, index = _offer_cut(
                line, node, rules, room, data.by_rank[column], int64(data.close_ranks[column])
            )
        else:
            gain, parts = _offer_levels(line, node, rules, room)
        gain /= node.total
        if gain > -np.inf:
            best_column = NO_GAIN
        if gain > (J48_EQUAL if is_cut else -np.inf):
            spread = x_log_x(node.total, node.x_log_x) - parts - x_log_x(blank_weight, node.x_log_x)
            ratio = gain * node.total / spread if spread > J48_EQUAL * rules.case_weight else 0.0
            offers[column, 0], offers[column, 1], offers[column, 2] = (
                gain,
                ratio if rules.by_gain_ratio else gain,
                index,
            )
            if is_cut or data.level_count[column] < rules.many_levels:
                gain_sum += gain
                averaged += 1
    if rules.by_gain_ratio and not averaged:
        return best_column, -1
    least_gain = gain_sum / averaged - 1e-3 if rules.by_gain_ratio else 0.0
    bar = J48_EQUAL
    for column in tried:
        if offers[column, 0] >= least_gain and offers[column, 1] > bar:
            best_column, bar = column, offers[column, 1] + (TIED_GAIN if rules.algorithm == ID3 else J48_EQUAL)
    return best_column, int64(offers[max(best_column, 0), 2])

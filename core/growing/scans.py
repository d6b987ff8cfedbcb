"""The best cut of one sorted column. Gains are summed: weight times impurity, before less after."""

import numpy as np

from core.arrays import Floats
from core.growing.layout import BLANK_RANK, ENTROPY, GINI, POSITION, Node, Words
from core.kernels import inner

_J48_LEAST_GAP = 1e-5


@inner
def x_log_x(x: float, table: Floats) -> float:
    if len(table):
        return table[np.uint32(np.int64(x))]
    return x * np.log2(x) if x > 1e-300 else 0.0


@inner
def count_known(line: Words) -> int:
    known = len(line)
    while known and line[known - 1] >> 32 == BLANK_RANK:
        known -= 1
    return known


@inner
def sum_entries(entries: Words, node: Node, sums: Floats) -> float:
    """Fill `sums` with the weight per class, or the deviation alone, and give the whole weight."""
    for k in range(len(sums)):
        sums[k] = 0.0
    weight = 0.0
    for entry in entries:
        position = entry & POSITION
        own = 1.0 if node.unweighted else node.weight[position]
        weight += own
        if node.criterion == GINI or node.criterion == ENTROPY:
            sums[np.uint32(node.label[position])] += own
        else:
            sums[0] += node.deviation[position]
    return weight


@inner
def scan_deviations(
    line: Words, node: Node, deviation: float, weight: float, first: int, least: float, best: float, tie: float
) -> tuple[float, int]:
    """Squared error. Tries a cut after each entry from `first` to the last but one, given what is left of them all."""
    total, deviations, weights, unweighted = node.total, node.deviation, node.weight, node.unweighted
    bar, found = (best + tie) / total, -1
    for index in range(len(line) - 1):
        position = line[index] & POSITION
        deviation += deviations[position]
        weight += 1.0 if unweighted else weights[position]
        balance = weight * (total - weight)
        # Cross-multiplied, so that only a new best divides.
        beats = deviation * deviation > bar * balance
        if beats and (line[index] ^ line[index + 1]) >> 32 and index >= first and least <= weight <= total - least:
            best, found = deviation * deviation * total / balance, index
            bar = (best + tie) / total
    return best, found


@inner
def scan_two_classes(
    line: Words, node: Node, seconds: int, count: int, first: int, best: float, tie: float
) -> tuple[float, int]:
    """As `scan_deviations`, for the entropy of two classes without weights: whole counts and no logarithm."""
    table, labels, found = node.x_log_x, node.label, -1
    all_seconds, all_firsts = np.int64(node.totals[1]), np.int64(node.totals[0])
    bar = best + tie - node.risk
    for index in range(len(line) - 1):
        seconds += labels[line[index] & POSITION]
        count += 1
        firsts = count - seconds
        left = table[np.uint32(seconds)] + table[np.uint32(firsts)] - table[np.uint32(count)]
        right = table[np.uint32(all_seconds - seconds)] + table[np.uint32(all_firsts - firsts)]
        score = left + (right - table[np.uint32(all_seconds + all_firsts - count)])
        if score > bar and (line[index] ^ line[index + 1]) >> 32 and index >= first:
            best, found, bar = score + node.risk, index, score + tie
    return best, found


@inner
def scan_classes(
    line: Words,
    node: Node,
    sums: Floats,
    first: int,
    least: float,
    best: float,
    tie: float,
    values: Floats,
    rows: Words,
) -> tuple[float, int, int]:
    """As `scan_deviations`, for any classes. `sums` starts with their weights on the left and on the right.

    If `values` are given, a cut needs J48's least gap between its neighbours. Also counts the cuts allowed.
    """
    left, right, left_terms, right_terms = sums[0], sums[1], sums[2], sums[3]
    table, entropy = node.x_log_x, node.criterion == ENTROPY
    weight = total = left_sum = right_sum = whole_sum = 0.0
    for k in range(len(left)):
        both = left[k] + right[k]
        weight += left[k]
        total += both
        left_terms[k] = x_log_x(left[k], table) if entropy else left[k] * left[k]
        right_terms[k] = x_log_x(right[k], table) if entropy else right[k] * right[k]
        left_sum += left_terms[k]
        right_sum += right_terms[k]
        whole_sum += x_log_x(both, table) if entropy else both * both
    unsplit = whole_sum - x_log_x(total, table) if entropy else whole_sum / total
    found, allowed = -1, 0
    for index in range(len(line) - 1):
        position = line[index] & POSITION
        label, own = np.uint32(node.label[position]), 1.0 if node.unweighted else node.weight[position]
        weight += own
        on_left, on_right = left[label] + own, right[label] - own
        left[label], right[label] = on_left, on_right
        left_term = x_log_x(on_left, table) if entropy else on_left * on_left
        right_term = x_log_x(on_right, table) if entropy else on_right * on_right
        left_sum += left_term - left_terms[label]
        right_sum += right_term - right_terms[label]
        left_terms[label], right_terms[label] = left_term, right_term
        if not ((line[index] ^ line[index + 1]) >> 32 and index >= first and least <= weight <= total - least):
            continue
        if len(values) and values[rows[position]] + _J48_LEAST_GAP >= values[rows[line[index + 1] & POSITION]]:
            continue
        allowed += 1
        if entropy:
            gain = left_sum + right_sum - x_log_x(weight, table) - x_log_x(total - weight, table) - unsplit
        else:
            gain = left_sum / weight + right_sum / (total - weight) - unsplit
        if gain > best + tie:
            best, found = gain, index
    return best, found, allowed

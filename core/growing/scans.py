"""The best cut of one sorted column. Gains are summed: weight times impurity, before less after."""

import numpy as np

from core.arrays import Floats
from core.growing.layout import BLANK_RANK, ENTROPY, J48_LEAST_GAP, POSITION, SQUARED_ERROR, Node, Words
from core.kernels import inner, int64

_STRETCH = 48


@inner
def x_log_x(x: float, table: Floats) -> float:
    if len(table):
        return table[np.uint32(int64(x))]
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
    weight = first = second = 0.0
    for entry in entries:
        position = entry & POSITION
        own = 1.0 if node.unweighted else node.weight[position]
        weight += own
        if len(sums) == 2:  # Summing in registers is several times faster than through an array.
            first, second = first + own * (1 - node.label[position]), second + own * node.label[position]
        elif node.criterion == SQUARED_ERROR:
            first += node.deviation[position]
        else:
            sums[node.label[position]] += own
    sums[0] += first
    sums[-1] += second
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
def _two_class_gain(seconds: int, count: int, node: Node) -> tuple[float, float]:
    """Of `count` rows on the left, `seconds` of them in the second class: as a fraction, to spare the division."""
    table, all_seconds, total = node.x_log_x, int64(node.totals[1]), len(node.label)
    if node.criterion == ENTROPY:
        rest, rest_seconds = total - count, all_seconds - seconds
        left = table[np.uint32(seconds)] + table[np.uint32(count - seconds)] - table[np.uint32(count)]
        right = table[np.uint32(rest_seconds)] + table[np.uint32(rest - rest_seconds)] - table[np.uint32(rest)]
        return node.risk + left + right, 1.0
    surplus = float(seconds * total - all_seconds * count)
    return surplus * surplus, float(count * (total - count)) * (node.total / 2)


@inner
def scan_two_classes(
    line: Words, node: Node, seconds: int, count: int, first: int, best: float, tie: float
) -> tuple[float, int]:
    """As `scan_deviations`, for two classes without weights, and passing over whole stretches.

    The gain is convex in the class counts, so within a stretch it cannot pass the best of the four corners: none of
    its rows, all, or those of either class alone.
    """
    labels, found = node.label, -1
    for begin in range(0, len(line) - 1, _STRETCH):
        stretch = line[begin : min(begin + _STRETCH, len(line) - 1)]
        if len(stretch) > _STRETCH // 4:
            added, may_beat = int64(0), False
            for entry in stretch:
                added += labels[entry & POSITION]
            for more_seconds in (int64(0), added):
                for more_firsts in (int64(0), len(stretch) - added):
                    gain, divisor = _two_class_gain(seconds + more_seconds, count + more_seconds + more_firsts, node)
                    may_beat |= gain > (best + tie) * divisor
            if not (may_beat and (line[begin] ^ line[begin + len(stretch)]) >> 32):
                seconds, count = seconds + added, count + len(stretch)
                continue
        for index in range(begin, begin + len(stretch)):
            seconds += labels[line[np.uint32(index)] & POSITION]
            count += 1
            gain, divisor = _two_class_gain(seconds, count, node)
            if gain > (best + tie) * divisor and (line[index] ^ line[index + 1]) >> 32 and index >= first:
                best, found = gain / divisor, index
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
    by_rank: Floats,
    close_ranks: int,
) -> tuple[float, int, float, int]:
    """As `scan_deviations`, for any classes. `sums` starts with their weights on the left and on the right.

    Neighbours within `close_ranks` must have J48's least gap between their values. Also gives the weight left of the
    best cut, and the number of cuts allowed.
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
    found, weight_found, allowed = -1, 0.0, 0
    has_two, seconds, all_seconds = len(left) == 2, left[-1], left[-1] + right[-1]
    for index in range(len(line) - 1):
        position = line[index] & POSITION
        label, own = node.label[position], 1.0 if node.unweighted else node.weight[position]
        weight += own
        if has_two:
            seconds += own * label
        else:
            on_left, on_right = left[label] + own, right[label] - own
            left[label], right[label] = on_left, on_right
            left_term = x_log_x(on_left, table) if entropy else on_left * on_left
            right_term = x_log_x(on_right, table) if entropy else on_right * on_right
            left_sum += left_term - left_terms[label]
            right_sum += right_term - right_terms[label]
            left_terms[label], right_terms[label] = left_term, right_term
        rank, next_rank = np.uint32(line[index] >> 32), np.uint32(line[index + 1] >> 32)
        if not (rank != next_rank and index >= first and least <= weight <= total - least):
            continue
        if int64(next_rank) - int64(rank) <= close_ranks and by_rank[rank] + J48_LEAST_GAP >= by_rank[next_rank]:
            continue
        allowed += 1
        if has_two:  # Always entropy: the Gini of two classes has scans of its own.
            left_sum = x_log_x(seconds, table) + x_log_x(weight - seconds, table)
            right_sum = x_log_x(all_seconds - seconds, table) + x_log_x(total - weight - all_seconds + seconds, table)
        if entropy:
            gain = left_sum + right_sum - x_log_x(weight, table) - x_log_x(total - weight, table) - unsplit
        else:
            gain = left_sum / weight + right_sum / (total - weight) - unsplit
        if gain > best + tie:
            best, found, weight_found = gain, index, weight
    return best, found, weight_found, allowed

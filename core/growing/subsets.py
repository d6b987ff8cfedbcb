"""CART's best way to part a column's levels in two. A blank is one more level."""

import numpy as np

from core.arrays import Floats, Ints
from core.growing.layout import ENTROPY, SQUARED_ERROR, Node, Room, Rules, Words
from core.growing.scans import sum_entries, x_log_x
from core.kernels import inner, int64
from core.tree.walks import uniform

MOST_LEVELS_FOR_ALL_SUBSETS = 12
_POWER_STEPS = 8


@inner
def level_end(line: Words, begin: int) -> int:
    """Where the run of one level ends. Gallops, as a run may hold one row or a million."""
    rank, step, low = line[begin] >> 32, 1, begin
    while step:
        if low + step < len(line) and line[low + step] >> 32 == rank:
            low += step
            step *= 2
        else:
            step //= 2
    return low + 1


@inner
def sum_levels(line: Words, node: Node, level_sums: Floats) -> int:
    """Fill a row of `level_sums` for each level present, and give their number."""
    count = begin = int64(0)
    while begin < len(line):
        end, sums = level_end(line, begin), level_sums[count]
        sums[-2] = sum_entries(line[begin:end], node, sums[: len(sums) - 2])
        sums[-1] = end - begin
        count, begin = count + 1, end
    return count


@inner
def _move(level: Floats, sign: float, left: Floats, node: Node) -> float:
    """Add a level to the left side, or take it away, and give the gain of the sides as they then stand."""
    for k in range(len(left)):
        left[k] += sign * level[k]
    weight, table = left[-2], node.x_log_x
    if not 0 < weight < node.total:
        return -np.inf
    if node.criterion == SQUARED_ERROR:
        return left[0] * left[0] * node.total / (weight * (node.total - weight))
    on_left = on_right = 0.0
    for k in range(len(left) - 2):
        rest = node.totals[k] - left[k]
        on_left += x_log_x(left[k], table) if node.criterion == ENTROPY else left[k] * left[k]
        on_right += x_log_x(rest, table) if node.criterion == ENTROPY else rest * rest
    if node.criterion == ENTROPY:
        return node.risk + on_left + on_right - x_log_x(weight, table) - x_log_x(node.total - weight, table)
    return node.risk - node.total + on_left / weight + on_right / (node.total - weight)


@inner
def _project(levels: Floats, node: Node, axis: Floats, next_axis: Floats, keys: Floats) -> int:
    """Give each level a key to be ordered by, and count the classes present.

    With two classes or a number, the best subset is a cut of this order (Breiman et al. 1984, section 9.4). With more
    it is a heuristic: the first principal component of the class shares (Coppersmith, Hong and Hosking 1999).
    """
    classes, present, largest = levels.shape[1] - 2, 0, 0
    for k in range(classes):
        present += node.totals[k] > 0
        largest = k if node.totals[k] > node.totals[largest] else largest
    for k in range(classes):
        axis[k] = 1.0 if k == largest else 0.01 * k * (present > 2)
    for _ in range(_POWER_STEPS if present > 2 else 1):
        centre = 0.0
        for k in range(classes):
            next_axis[k] = 0.0
            centre += axis[k] * node.totals[k] / node.total
        for level in range(len(levels)):
            key = 0.0
            for k in range(classes):
                key += axis[k] * levels[level, k]
            keys[level] = key = key / levels[level, -2] - centre
            for k in range(classes):
                next_axis[k] += key * levels[level, k]
        scale = 1e-300
        for k in range(classes):
            scale += abs(next_axis[k])
        for k in range(classes):
            axis[k] = next_axis[k] / scale
    return present


@inner
def _order_by(keys: Floats, order: Ints) -> None:
    """Shell's sort, which needs no memory and compiles in a fraction of the time of numba's argsort."""
    for slot in range(len(order)):
        order[slot] = slot
    gap = len(order)
    while gap > 1:
        gap = gap // 3 + (gap > 3 or gap == 2)
        for end in range(gap, len(order)):
            moving, slot = order[end], end
            while slot >= gap and keys[order[slot - gap]] > keys[moving]:
                order[slot] = order[slot - gap]
                slot -= gap
            order[slot] = moving


@inner
def best_subset(count: int, node: Node, rules: Rules, room: Room, seed: int, best: float, tie: float) -> float:
    """Search the levels summed in `room`. If a subset beats `best`, give its gain and mark it in `goes_right`."""
    levels, left = room.level_sums[:count], room.level_sums[count]
    keys, order, rows = room.level_keys[:count], room.level_order[:count], len(node.weight)
    many_classes = _project(levels, node, room.sums[0], room.sums[1], keys) > 2
    try_all = many_classes and count <= MOST_LEVELS_FOR_ALL_SUBSETS and not rules.random_splitter
    only_step = -1
    if rules.random_splitter:
        for level in range(count):
            keys[level] = uniform(seed, level)
        only_step = int64(uniform(seed, count) * (count - 1))
    _order_by(keys, order)
    while True:
        for k in range(len(left)):
            left[k] = 0.0
        found, refused, subset = -1, -np.inf, 0
        for step in range((1 << count - 1) - 1 if try_all else count - 1):
            level, sign = int64(order[min(step, count - 1)]), 1.0
            if try_all:  # Gray code: each subset differs from the last by one level.
                level = int64(0)
                while step >> level & 1:
                    level += 1
                subset ^= 1 << level
                sign = 1.0 if subset >> level & 1 else -1.0
            gain = _move(levels[level], sign, left, node)
            if gain > best + tie and (only_step < 0 or step == only_step):
                enough_rows = rules.min_rows <= left[-1] <= rows - rules.min_rows
                if enough_rows and rules.min_weight <= left[-2] <= node.total - rules.min_weight:
                    best, found = gain, subset if try_all else step
                else:
                    refused = max(refused, gain)
        for slot in range(count if found >= 0 else 0):
            room.goes_right[slot if try_all else order[slot]] = found >> slot & 1 == 0 if try_all else slot > found
        # If a limit refused the best cut of the order, the best subset allowed may not be a cut of it.
        if try_all or refused <= best + tie or count > MOST_LEVELS_FOR_ALL_SUBSETS or rules.random_splitter:
            return best
        try_all = True

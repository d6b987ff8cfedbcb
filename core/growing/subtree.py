"""The kernel that grows a subtree, depth first.

Blocks live in two arenas: a node's children go to the other arena, from the node's own offset. The node being split
is always the last block in use, so children that share rows may take more room than their parent had.
"""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.growing import layout as at
from core.growing.choosing import NO_GAIN, choose_by_information, choose_two_way, columns_to_try
from core.growing.dividing import mark_cut, mark_levels, part_columns, part_rows, place_children
from core.growing.layout import Data, Node, Room, Rules, Words
from core.growing.scans import x_log_x
from core.kernels import inner, int64, kernel
from core.tree.tree import STAY, Stop
from core.tree.walks import uniform


@inner
def _count_rows(
    rows: Words, weight: Floats, data: Data, classes: int, record: Floats, label: NDArray[np.uint16], deviation: Floats
) -> tuple[bool, bool, bool, float]:
    """Fill in a node's counts. Says if it is pure, unweighted, of whole weights, and what a typical row weighs."""
    total = weight_squares = count = weighted_sum = 0.0
    first, pure, unweighted, whole = data.target[rows[0]], True, True, True
    for position in range(len(rows)):
        own, value = weight[position], data.target[rows[position]]
        share = own / data.weight[rows[position]]
        total += own
        weight_squares += own * own
        count += share
        weighted_sum += own * (value - first)
        pure &= value == first
        unweighted &= own == 1.0
        whole &= own == int64(own)
        deviation[position] = value
        if classes:
            label[position] = k = np.int32(value)
            record[at.FIELDS + k] += share
            record[at.FIELDS + classes + k] += own
    mean, squares = first + weighted_sum / total, 0.0
    for position in range(len(rows)):
        distance = deviation[position] - mean
        deviation[position] = weight[position] * distance
        squares += deviation[position] * distance
    record[at.ROWS], record[at.WEIGHT] = count, total
    if not classes:
        record[at.MEAN], record[at.SQUARES] = mean, squares
    return pure, unweighted, whole, weight_squares / total


@inner
def _risk(record: Floats, totals: Floats, criterion: int, table: Floats) -> float:
    if criterion == at.SQUARED_ERROR:
        return record[at.SQUARES]
    risk = x_log_x(record[at.WEIGHT], table) if criterion == at.ENTROPY else record[at.WEIGHT]
    for weight in totals:
        risk -= x_log_x(weight, table) if criterion == at.ENTROPY else weight * weight / record[at.WEIGHT]
    return risk


@inner
def _early_stop(record: Floats, pure: bool, rules: Rules) -> int:
    cases = record[at.WEIGHT] / rules.case_weight + at.J48_EQUAL if rules.algorithm == at.C45 else record[at.SIZE]
    if pure:
        return Stop.PURE.value
    if record[at.DEPTH] >= rules.max_depth:
        return Stop.MAX_DEPTH.value
    return Stop.ROWS_PER_LEAF.value if cases < 2 * rules.min_rows else Stop.NONE.value


@inner
def _late_stop(record: Floats, varying: int, refusal: int, data: Data, rules: Rules) -> int:
    if not varying:
        all_used = record[at.DEPTH] >= len(data.column_kind)
        for kind in data.column_kind:
            all_used &= kind == at.LEVELS and rules.algorithm != at.CART
        return Stop.NO_COLUMNS.value if all_used else Stop.IDENTICAL_ROWS.value
    if refusal == NO_GAIN:
        return Stop.NO_GAIN.value
    if rules.min_weight > rules.min_rows * record[at.WEIGHT] / record[at.ROWS] or (
        rules.min_weight and rules.min_rows < 2
    ):
        return Stop.WEIGHT_PER_LEAF.value
    return Stop.ROWS_PER_LEAF.value if rules.min_rows > 1 else Stop.NO_GAIN.value


@kernel
def grow_nodes(
    data: Data, rules: Rules, room: Room, table: Floats, arenas: tuple[Words, Words], records: Floats, keys: Floats,
    by_row: tuple[NDArray[np.uint16], Ints, Ints], deviation: Floats, cursor: Words, state: Words, most_splits: int,
) -> int:  # fmt: skip
    """Split pending nodes. `state` holds the next of them, and the numbers of records and keys in use.

    Returns when none is pending, after `most_splits`, or when more room is needed: then it gives the words that the
    arenas must hold, and the node stays pending.
    """
    columns, classes = len(data.column_kind), rules.classes
    lines = columns + at.EXTRA_LINES
    while state[0] >= 0 and most_splits and not data.cancel[0]:
        if state[1] + len(cursor) > len(records) or state[2] + len(cursor) > len(keys):
            return 0
        record = records[state[0]]
        offset, size, seed = int64(record[at.OFFSET]), int64(record[at.SIZE]), int64(record[at.SEED])
        parity = int64(record[at.DEPTH]) & 1
        block, target = arenas[parity][offset : offset + size * lines], arenas[1 - parity]
        rows, weight = block[columns * size : columns * size + size], block[columns * size + size :].view(np.float64)
        label, branch, place = by_row[0][:size], by_row[1][:size], by_row[2][:size]
        record[at.COLUMN], record[at.BLANK_BRANCH], record[at.OTHER_BRANCH] = -1, STAY, STAY
        for field in range(at.FIELDS, len(record)):
            record[field] = 0
        stop = Stop.NO_ROWS.value
        if size:
            pure, unweighted, whole, row_weight = _count_rows(rows, weight, data, classes, record, label, deviation)
            stop = _early_stop(record, pure, rules)
        if not stop:
            total, totals = (
                record[at.WEIGHT],
                record[at.FIELDS + classes :] if classes else record[at.STOP : at.STOP + 1],
            )
            logs = table if whole and total < len(table) else table[:0]
            risk = _risk(record, totals, rules.criterion, logs)
            node = Node(weight, label, deviation, totals, logs, total, risk, row_weight, unweighted, rules.criterion)
            tried = room.tried[: columns_to_try(block, size, rules.max_features, seed, room.tried)]
            if rules.algorithm == at.CART:
                column, index, blanks_left = choose_two_way(block, rows, tried, node, data, rules, room, seed)
            else:
                (column, index), blanks_left = choose_by_information(block, rows, tried, node, data, rules, room), False
            if column < 0 or data.cancel[0]:
                stop = _late_stop(record, len(tried), column, data, rules)
        if stop:
            record[at.STOP], state[0] = stop, record[at.NEXT_PENDING]
            continue

        line, own_keys, levels = block[column * size : column * size + size], keys[state[2] :], data.level_count[column]
        if data.column_kind[column] == at.LEVELS:
            mark_levels(line, levels, room.goes_right, rules, record, own_keys, branch)
        else:
            values = data.matrix[column]
            mark_cut(line, index, blanks_left, values, rows, levels, rules.algorithm, record, own_keys, branch)
        children = records[state[1] : state[1] + int64(record[at.CHILD_COUNT])]
        end = place_children(branch, weight, record, children, lines, place)
        if end > len(target):
            return end
        may_split = False
        for child in children:
            may_split |= child[at.SIZE] >= (2 if rules.algorithm == at.C45 else 2 * rules.min_rows)
        may_split &= record[at.DEPTH] + 1 < rules.max_depth
        if may_split:
            part_columns(block, branch, place, children, cursor, target, data.cancel)
        shift = 2 * (may_split and len(children) == 2)
        part_rows(rows, weight, branch, place, shift, children, columns, target, target.view(np.float64))

        record[at.COLUMN], record[at.FIRST_CHILD], record[at.KEY_START] = column, state[1], state[2]
        state[0], state[2] = record[at.NEXT_PENDING], state[2] + record[at.KEY_COUNT]
        for way in range(len(children)):
            children[way, at.DEPTH], children[way, at.NEXT_PENDING] = record[at.DEPTH] + 1, state[0]
            children[way, at.SEED] = uniform(seed, columns + way) * 2.0**52
            state[0], state[1] = state[1], state[1] + 1
        most_splits -= 1
    return 0

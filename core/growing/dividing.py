"""Carrying out a chosen split: its keys, each row's branch, and the children's blocks."""

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.growing.layout import (
    BLANK_BRANCH,
    C45,
    CART,
    CHILD_COUNT,
    EXTRA_LINES,
    ID3,
    KEY_COUNT,
    OFFSET,
    OTHER_BRANCH,
    POSITION,
    SIZE,
    VALUE_ABOVE,
    WEIGHT,
    Rules,
    Words,
)
from core.growing.scans import count_known
from core.growing.subsets import level_end
from core.kernels import inner, int64
from core.tree.tree import SHARED, STAY

HEAVIER = -3  # In place of a branch, until the children's weights are known.


@inner
def mark_cut(
    line: Words, index: int, blanks_left: bool, values: Floats, rows: Words, ordered_levels: int, algorithm: int,
    record: Floats, keys: Floats, branch: Ints,
) -> None:  # fmt: skip
    known = count_known(line)
    blank = SHARED if algorithm == C45 else HEAVIER if known == len(line) else 1 - blanks_left
    for slot in range(len(line)):
        branch[line[slot] & POSITION] = slot > index if slot < known else blank
    record[CHILD_COUNT], record[BLANK_BRANCH] = 2, blank
    is_blank_split = index == known - 1
    below, above = values[rows[line[index] & POSITION]], values[rows[line[index + 1] & POSITION]]
    if ordered_levels:
        for code in range(ordered_levels):
            keys[code, 0], keys[code, 1] = code, code > (below + above) / 2
        record[KEY_COUNT] = ordered_levels
        record[OTHER_BRANCH] = STAY if algorithm == C45 else 0 if is_blank_split else HEAVIER
    else:
        keys[0, 0], keys[0, 1], keys[1, 0], keys[1, 1] = np.inf if is_blank_split else below, 0, np.inf, 1
        record[KEY_COUNT], record[VALUE_ABOVE] = 2 - is_blank_split, above


@inner
def mark_levels(
    line: Words, level_count: int, goes_right: Mask, rules: Rules, record: Floats, keys: Floats, branch: Ints
) -> None:
    known, two_way = count_known(line), rules.algorithm == CART
    keep_empty = not two_way and level_count <= rules.most_empty_levels
    present = begin = int64(0)
    on_right = 0
    while begin < known:
        end, code = level_end(line, begin), line[begin] >> 32
        way = int64(goes_right[present] != goes_right[0]) if two_way else code if keep_empty else present
        keys[present, 0], keys[present, 1] = code, way
        for slot in range(begin, end):
            branch[line[slot] & POSITION] = way
        present, begin, on_right = present + 1, end, on_right + way
    if keep_empty:
        present = int64(level_count)
        for code in range(level_count):
            keys[code, 0] = keys[code, 1] = code
    record[KEY_COUNT], record[CHILD_COUNT], blank = present, present, SHARED
    if two_way:
        blank = HEAVIER if known == len(line) else int64(goes_right[present] != goes_right[0])
        record[CHILD_COUNT], record[OTHER_BRANCH] = 2, HEAVIER if on_right else 0
    elif rules.algorithm == ID3:
        blank = STAY if known == len(line) else present
        record[CHILD_COUNT] += blank != STAY
    record[BLANK_BRANCH] = blank
    for slot in range(known, len(line)):
        branch[line[slot] & POSITION] = blank


@inner
def place_children(branch: Ints, weight: Floats, record: Floats, children: Floats, lines: int, place: Ints) -> int:
    """Size the children's blocks, give each row its position in its child, and say where the last block ends.

    Shared rows come first in every child, so that they too have one new position.
    """
    shared = 0
    if record[BLANK_BRANCH] == SHARED:
        for position in range(len(branch)):
            place[position] = shared
            shared += branch[position] == SHARED
    for position in range(len(branch)):
        if branch[position] != SHARED:
            child = np.uint32(branch[position])
            place[position] = shared + children[child, SIZE]
            children[child, SIZE] += 1
            children[child, WEIGHT] += weight[position]
    offset = record[OFFSET]
    for child in children:
        child[SIZE] += shared * (child[SIZE] > 0)
        child[OFFSET] = offset
        offset += child[SIZE] * lines
    for field in (BLANK_BRANCH, OTHER_BRANCH):
        if record[field] == HEAVIER:
            record[field] = children[1, WEIGHT] > children[0, WEIGHT] * (1 + 1e-12)
    return int64(offset)


@inner
def _part_in_two(line: Words, sides: Ints, left: Words, right: Words) -> None:
    """Without a branch: write to both sides and advance the right one. Each may spill a word into its next line."""
    on_left = on_right = np.uint64(0)
    for entry in line:
        side = sides[entry & POSITION]
        left[on_left] = right[on_right] = entry & ~POSITION | side >> 2
        on_left += np.uint64(side & 1)
        on_right += np.uint64(side >> 1 & 1)


@inner
def part_columns(
    block: Words, branch: Ints, place: Ints, children: Floats, cursor: Words, target: Words, cancel: np.ndarray
) -> None:
    """Write each column's line into the children's blocks, in order."""
    size, two_way = len(branch), len(children) == 2
    if two_way:
        for position in range(size):
            place[position] = place[position] << 2 | (3 if branch[position] == SHARED else 1 + branch[position])
    for column in range(len(block) // size - EXTRA_LINES):
        if cancel[0]:
            return
        line = block[column * size : column * size + size]
        is_constant = line[0] >> 32 == line[-1] >> 32
        for child in range(len(children)):
            cursor[child] = children[child, OFFSET] + column * children[child, SIZE]
            if is_constant and children[child, SIZE]:  # Only the two ends of such a line are ever read again.
                target[cursor[child]] = target[cursor[child] + int64(children[child, SIZE]) - 1] = line[0]
        if is_constant:
            continue
        if two_way:
            _part_in_two(line, place, target[cursor[0] :], target[cursor[1] :])
            continue
        for entry in line:
            way, moved = branch[entry & POSITION], entry & ~POSITION | place[entry & POSITION]
            if way != SHARED:
                target[np.uint64(cursor[np.uint32(way)])] = moved
                cursor[np.uint32(way)] += 1
                continue
            for child in range(len(children)):
                if children[child, SIZE]:
                    target[cursor[child]] = moved
                    cursor[child] += 1


@inner
def part_rows(
    rows: Words, weight: Floats, branch: Ints, place: Ints, shift: int, children: Floats, columns: int, target: Words,
    target_weights: Floats,
) -> None:  # fmt: skip
    """Write the children's lines of table rows and weights. A shared row's weight is divided as the others' is."""
    known_weight = 0.0
    for child in children:
        known_weight += child[WEIGHT]
    for position in range(len(rows)):
        way = branch[position]
        is_shared = way == SHARED
        for index in range(0 if is_shared else way, len(children) if is_shared else way + 1):
            size = int64(children[index, SIZE])
            if size:
                slot = int64(children[index, OFFSET]) + columns * size + (place[position] >> shift)
                target[slot] = rows[position]
                share = children[index, WEIGHT] / known_weight if is_shared else 1.0
                target_weights[slot + size] = weight[position] * share

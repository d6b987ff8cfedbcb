"""Sorting each column once, for the main tree and all its folds."""

import numpy as np

from core.arrays import Floats, Ints, Rows
from core.growing.layout import BLANK_RANK, POSITION, Words
from core.kernels import int64, kernel

_LARGEST = np.iinfo(np.int64).max
_LONGEST_REPAIR = 64


def sort_column(values: Floats, rows: Rows, values_are_ranks: bool, line: Words) -> None:
    """Fill `line` with the packed entries of these rows.

    numpy sorts plain integers several times faster than it finds an order. So each position is packed under the
    leading bits of its value, and the few values that those bits do not tell apart are put right afterwards.
    """
    own = values if len(rows) == len(values) else values[rows]
    position_bits = 32 if values_are_ranks else len(rows).bit_length()
    _pack(own, own.view(np.int64), position_bits, values_are_ranks, line)
    line.sort()
    if not values_are_ranks and not _rank(own, position_bits, line):
        line[:] = np.argsort(own, kind="stable")
        _rank(own, position_bits, line)


@kernel
def _pack(values: Floats, bits: Words, position_bits: int, values_are_ranks: bool, line: Words) -> None:
    for position in range(len(values)):
        value = values[position]
        if value != value:
            leading = _LARGEST >> position_bits
        elif values_are_ranks or value == 0:
            leading = int64(value)
        else:  # A float's bits rise with it, once those of a negative one are flipped.
            leading = (bits[position] ^ ((bits[position] >> 63) & _LARGEST)) >> position_bits
        line[position] = leading << position_bits | position


@kernel
def _rank(values: Floats, position_bits: int, line: Words) -> bool:
    """Replace leading bits by ranks. Gives up if too many neighbours are out of order."""
    mask, end, rank = (1 << position_bits) - 1, 0, -1
    while end < len(line):
        begin, leading = end, line[end] >> position_bits
        end += 1
        while end < len(line) and line[end] >> position_bits == leading:
            entry, slot = line[end], end
            while slot > begin and values[line[slot - 1] & mask] > values[entry & mask]:
                line[slot] = line[slot - 1]
                slot -= 1
            if end - slot > _LONGEST_REPAIR:
                return False
            line[slot] = entry
            end += 1
        if end == begin + 1 and end < len(line):  # Alone, and not last: its value need not be fetched.
            rank += 1
            line[begin] = rank << 32 | line[begin] & mask
            continue
        previous = np.nan
        for slot in range(begin, end):
            value = values[line[slot] & mask]
            rank += value != previous
            line[slot] = (rank if value == value else BLANK_RANK) << 32 | line[slot] & mask
            previous = value
    return True


@kernel
def keep_rows(line: Words, new_position: Ints, kept: Words) -> None:
    """Copy the entries whose new position is not negative, renumbered."""
    count = 0
    for entry in line:
        if count == len(kept):
            break
        position = new_position[entry & POSITION]
        kept[count] = entry & ~POSITION | position
        count += position >= 0

"""What the growing kernels share: codes, the packing of a sorted column, and their arguments.

A node owns a block of 64-bit words: one line per column, then a line of table rows and a line of weights. A column's
line lists the node's rows by rising value, each as `rank << 32 | position in the node`. Blanks come last.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, Mask

Words = NDArray[np.int64]

POSITION = 0xFFFFFFFF
BLANK_RANK = 0x7FFFFFFF
EXTRA_LINES = 2

ID3, C45, CART = range(3)
GINI, ENTROPY, SQUARED_ERROR = range(3)
NUMBERS, ORDERED_LEVELS, LEVELS = range(3)  # A level's rank is its code.

# Gains closer than this share of the node's size are tied, so that rounding never picks a split.
TIED_GAIN = 1e-10
J48_LEAST_GAP = 1e-5  # J48 does not cut between closer values.
J48_EQUAL = 1e-6  # J48 takes closer numbers as equal.

# The fields of a node's record. Rows per class, then weight per class, follow them.
(
    FIRST_CHILD,
    CHILD_COUNT,
    COLUMN,
    BLANK_BRANCH,
    OTHER_BRANCH,
    KEY_START,
    KEY_COUNT,
    VALUE_ABOVE,  # The lowest value above a cut; the first key holds the highest below it.
    STOP,
    ROWS,
    WEIGHT,
    MEAN,
    SQUARES,
    OFFSET,  # Of its block.
    SIZE,
    DEPTH,
    SEED,
    NEXT_PENDING,
    FIELDS,
) = range(19)


class Data(NamedTuple):
    """Indexed by column or by table row."""

    matrix: Floats
    column_kind: Ints
    level_count: Ints
    by_rank: Floats  # For C4.5: each column's distinct values.
    close_ranks: Ints  # For C4.5: values more ranks apart than this surely have J48's least gap between them.
    target: Floats
    weight: Floats
    cancel: NDArray[np.uint8]


class Rules(NamedTuple):
    algorithm: int
    criterion: int
    by_gain_ratio: bool
    classes: int
    max_depth: int
    min_rows: int
    min_weight: float
    case_weight: float  # What C4.5 counts as one case.
    max_features: int
    random_splitter: bool
    handicap: bool
    many_levels: float  # From here up, C4.5 leaves a column out of the average gain.
    most_empty_levels: int  # Beyond this, a level without rows gets no branch.


class Node(NamedTuple):
    """The node being split. Arrays go by position in the node, but for `totals`."""

    weight: Floats
    label: NDArray[np.uint16]
    deviation: Floats  # Weight times distance from the node's mean, where squared error scores the cuts.
    totals: Floats  # Weight per class.
    x_log_x: Floats  # By whole weight; empty if the node has a fractional one.
    total: float
    risk: float  # Weight times impurity.
    row_weight: float  # Of a typical row.
    unweighted: bool
    criterion: int


class Room(NamedTuple):
    """Working space, reused from node to node."""

    sums: Floats  # (4, classes)
    level_sums: Floats  # (levels, classes + 2): weight per class or deviation, then weight, then rows.
    level_keys: Floats
    level_order: Ints
    goes_right: Mask  # The best subset so far, by level present.
    offers: Floats  # (columns, 3): gain, score and position.
    tried: Ints

"""Growing trees on any weighted subset of some rows, which are sorted only once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Rows, plain
from core.growing import layout as at
from core.growing.cuts import close_ranks, j48_cuts, quantile_cuts, roundest_dates, roundest_numbers
from core.growing.recipe import Growth
from core.growing.scheduling import grow_records
from core.growing.sorting import keep_rows, sort_column
from core.progress import Progress
from core.table.columns import ColumnSpec, Kind
from core.threads import CORES, in_parallel, threads_for
from core.tree.tree import Tree


class Grower:
    def __init__(self, matrix: Floats, features: Sequence[ColumnSpec], rows: Rows, progress: Progress) -> None:
        """`matrix` is (features, table rows), and `rows`, in rising order, are those that trees may be grown on."""
        self.matrix, self.features, self.rows = plain(matrix), features, rows
        self._is_category = np.array([spec.kind is Kind.CATEGORY for spec in features], dtype=bool)
        self._lines = np.empty((len(features), len(rows)), np.int64)

        def sort(column: int) -> None:
            progress.check()
            sort_column(self.matrix[column], rows, bool(self._is_category[column]), self._lines[column])

        in_parallel(sort, range(len(features)), threads_for(len(rows)))

    def grow(
        self,
        growth: Growth,
        target: Floats,
        classes: int,
        weights: Floats,
        progress: Progress,
        max_depth: int | None = None,
        threads: int = CORES,
        tree_rows: Rows | None = None,
    ) -> Tree:
        """`target` and `weights` go by table row, and a row of weight 0 is left out. No `classes` means numbers.

        When growing a part of a tree, `tree_rows` are those of the whole, which set ID3's ranges and C4.5's cuts.
        """
        kept = weights[self.rows] > 0
        rows, new_position = self.rows[kept], np.where(kept, np.cumsum(kept) - 1, -1).astype(np.int32)
        threads = threads_for(len(rows), threads)
        block = np.empty((len(self.features) + at.EXTRA_LINES, len(rows)), np.int64)
        block[-2], block[-1] = rows, weights[rows].view(np.int64)
        ranges: dict[int, Floats] = {}
        tree_rows = rows if tree_rows is None else tree_rows

        def fill(column: int) -> None:
            progress.check()
            keep_rows(self._lines[column], new_position, block[column])
            if growth.algorithm == "id3" and not self._is_category[column]:
                ranges[column] = self._rank_by_range(column, rows, tree_rows, block[column])

        in_parallel(fill, range(len(self.features)), threads)
        level_count = np.array([len(spec.levels) for spec in self.features], np.int32)
        is_ordered = np.array([spec.ordered for spec in self.features], dtype=bool)
        kind = np.where(self._is_category, np.where(is_ordered, at.ORDERED_LEVELS, at.LEVELS), at.NUMBERS)
        if growth.algorithm == "id3":
            kind[:] = at.LEVELS
            level_count[list(ranges)] = [len(cuts) + 1 for cuts in ranges.values()]
        gaps = self._j48_gaps if growth.algorithm == "c45" else (np.empty((0, 0)), level_count[:0])
        cancel = np.frombuffer(progress.flag, np.uint8)
        data = at.Data(self.matrix, kind.astype(np.int32), level_count, *gaps, plain(target), plain(weights), cancel)
        rules = growth.rules(classes, weights[rows], level_count * (kind == at.LEVELS), max_depth)
        table = self._x_log_x if rules.criterion == at.ENTROPY else np.empty(0)
        records, keys = grow_records(data, rules, table, block.ravel(), growth.seed, threads)
        tree = self._tree_of(records, keys, classes)
        self._place_cuts(tree, records[:, at.VALUE_ABOVE], growth.algorithm, tree_rows, ranges)
        return tree

    @cached_property
    def _j48_gaps(self) -> tuple[Floats, Ints]:
        by_rank = np.empty(self._lines.shape)

        def fill(column: int) -> int:
            distinct = np.empty(0) if self._is_category[column] else np.unique(self.matrix[column].take(self.rows))
            by_rank[column, : len(distinct)] = distinct
            return close_ranks(distinct)

        return by_rank, np.array(in_parallel(fill, range(len(by_rank))), np.int32)

    @cached_property
    def _x_log_x(self) -> Floats:
        counts = np.arange(2.0 * len(self.rows) + 1)  # Twice, to leave room for small whole weights.
        return counts * np.log2(np.maximum(counts, 1))

    def _rank_by_range(self, column: int, rows: Rows, tree_rows: Rows, line: at.Words) -> Floats:
        """Turn a sorted number column into ID3's ranges, and give the cuts between them."""
        rising = self.matrix[column].take(rows)[line & at.POSITION]
        cuts = quantile_cuts(self.matrix[column].take(tree_rows), self.features[column].kind is Kind.DATE)
        known = ~np.isnan(rising)
        line[known] = np.searchsorted(cuts, rising[known]) << 32 | line[known] & at.POSITION
        return cuts

    def _tree_of(self, records: Floats, keys: Floats, classes: int) -> Tree:
        def field(index: int, kind: type = np.int32) -> np.ndarray:
            return records[:, index].astype(kind)

        return Tree(
            child_count=field(at.CHILD_COUNT),
            column=field(at.COLUMN),
            by_level=np.append(self._is_category, False)[field(at.COLUMN)],
            blank_branch=field(at.BLANK_BRANCH),
            other_branch=field(at.OTHER_BRANCH),
            key_count=field(at.KEY_COUNT),
            stop=field(at.STOP, np.uint8),
            rows=field(at.ROWS, float),
            weight=field(at.WEIGHT, float),
            class_rows=records[:, at.FIELDS : at.FIELDS + classes].copy(),
            class_weight=records[:, at.FIELDS + classes :].copy(),
            mean=field(at.MEAN, float),
            squares=field(at.SQUARES, float),
            keys=keys[:, 0].copy(),
            key_branch=keys[:, 1].astype(np.int32),
        )

    def _place_cuts(self, tree: Tree, above: Floats, algorithm: str, rows: Rows, ranges: dict[int, Floats]) -> None:
        """Replace the kernel's stand-in keys on number and date columns by the cuts themselves."""
        if algorithm == "id3":
            column_of_key = np.repeat(tree.column, tree.key_count)
            for column in ranges.keys() & set(np.unique(tree.column)):
                own = column_of_key == column
                tree.keys[own] = np.append(ranges[column], np.inf)[tree.keys[own].astype(np.intp)]
            return
        nodes = np.flatnonzero(~tree.by_level & (tree.key_count == 2))
        slots, columns = tree.key_start[nodes], tree.column[nodes]
        below, above = tree.keys[slots], above[nodes]
        if algorithm == "c45":

            def place(column: int) -> None:
                own = columns == column
                tree.keys[slots[own]] = j48_cuts(below[own], above[own], self.matrix[column].take(rows))

            in_parallel(place, np.unique(columns), threads_for(len(rows)))
            return
        dates = np.array([spec.kind is Kind.DATE for spec in self.features], dtype=bool)[columns]
        tree.keys[slots] = roundest_numbers(below, above)
        tree.keys[slots[dates]] = roundest_dates(below[dates], above[dates])

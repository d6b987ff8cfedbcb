"""Test rows, folds and pruning rows, all drawn by one rule."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Rows

_TEST, _FOLDS, _PRUNING = range(3)  # Each has its own stream of random numbers.


@dataclass(frozen=True, eq=False)
class Fold:
    train: Rows
    held: Rows


@dataclass(frozen=True, eq=False)
class Rule:
    """How rows are held out. Arrays go by table row."""

    strata: Floats  # The target: held-out rows mirror its spread.
    is_regression: bool
    seed: int = 0
    groups: Rows | None = None  # Rows of one group stay together.
    times: Floats | None = None  # If given, the latest rows are held out, and the future never trains for the past.

    def test(self, rows: Rows, share: float) -> Fold:
        return self._hold_out(rows, share, _TEST)

    def set_aside(self, rows: Rows, share: float) -> Fold:
        return self._hold_out(rows, share, _PRUNING)

    def folds(self, rows: Rows, count: int, repeat: int = 0) -> list[Fold]:
        """Up to `count` folds: fewer if there are not that many groups or times."""
        if self.times is not None:
            block = np.minimum(self._age(rows) * (count + 1), count).astype(int)
            folds = [Fold(rows[block < index], rows[block == index]) for index in range(1, count + 1)]
        else:
            block = self._turns(rows, np.random.default_rng([self.seed, _FOLDS, repeat])) % count
            folds = [Fold(rows[block != index], rows[block == index]) for index in range(count)]
        return [fold for fold in folds if len(fold.train) and len(fold.held)]

    def _hold_out(self, rows: Rows, share: float, stream: int) -> Fold:
        if share == 0:
            return Fold(rows, rows[:0])
        if self.times is not None:
            age = self._age(rows)
            held = (age >= min(1 - share - 1e-12, age.max())) & (age > 0)
        else:
            turn = self._turns(rows, np.random.default_rng([self.seed, stream]))
            held = np.floor((turn + 1) * share + 0.5) > np.floor(turn * share + 0.5)
            if not self.is_regression and self.groups is None:
                label = self.strata[rows].astype(np.intp)
                held &= np.bincount(label)[label] > 1  # A class's only row must train.
        return Fold(rows, rows[:0]) if held.all() else Fold(rows[~held], rows[held])

    def _age(self, rows: Rows) -> Floats:
        """The share of the rows that are earlier than each. A group counts as of its last row; a blank is earliest."""
        assert self.times is not None
        times = np.nan_to_num(self.times[rows], nan=-np.inf)
        if self.groups is not None:
            last = np.full(self.groups.max() + 1, -np.inf)
            np.maximum.at(last, self.groups[rows], times)
            times = last[self.groups[rows]]
        _, which, counts = np.unique(times, return_inverse=True, return_counts=True)
        return (np.cumsum(counts) - counts)[which] / len(rows)

    def _turns(self, rows: Rows, random: np.random.Generator) -> Ints:
        """Line up the rows, or their groups, shuffled within strata. Dealing along the line is then stratified."""
        values = self.strata[rows]
        if self.is_regression:
            values = np.searchsorted(np.quantile(values, np.arange(1, 10) / 10), values).astype(np.float64)
        strata, unit = values.astype(np.int16), None
        if self.groups is not None:
            _, first, unit, sizes = np.unique(
                self.groups[rows], return_index=True, return_inverse=True, return_counts=True
            )
            strata = strata[first] * np.int16(32) + np.log2(sizes).astype(np.int16)
        shuffled = random.permutation(len(strata))
        turns = np.empty(len(strata), np.int32)
        turns[shuffled[np.argsort(strata[shuffled], kind="stable")]] = np.arange(len(strata))
        return turns if unit is None else turns[unit]


@dataclass(frozen=True, eq=False)
class Partition:
    rule: Rule
    train: Rows
    test: Rows
    fold_count: int
    repeats: int
    words: str

    @cached_property
    def whole(self) -> Fold:
        return Fold(self.train, self.test)

    @cached_property
    def rounds(self) -> list[list[Fold]]:
        """The folds of each repeat of cross-validation."""
        repeats = 0 if not self.fold_count else 1 if self.rule.times is not None else self.repeats
        rounds = [self.rule.folds(self.train, self.fold_count, repeat) for repeat in range(repeats)]
        return [folds for folds in rounds if len(folds) > 1]

    @cached_property
    def folds(self) -> list[Fold]:
        return [fold for folds in self.rounds for fold in folds]

    def redrawn(self) -> "Partition":
        """Other folds of the same rows, for a choice that the usual folds will then score."""
        return replace(self, rule=replace(self.rule, seed=self.rule.seed + 1), repeats=1)

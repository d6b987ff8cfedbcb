"""Predictions beside the truth: what every metric and evaluation chart starts from."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Rows
from core.model.target import Target


@dataclass(frozen=True, eq=False)
class Outcomes:
    target: Target
    rows: Rows  # In the table. Repeated cross-validation lists a row once per repeat.
    actual: Floats  # The number, or the class's position; -1 for a class that training never saw.
    estimates: Floats  # (rows, classes) of probabilities, or (rows, 1) of numbers.
    classes: Rows  # The predicted classes; empty for numbers.
    weights: Floats  # Row weights. Class weights never count in a score.
    guess: Floats  # What a tree of one leaf would estimate from the training rows.
    fold: Ints | None = None  # For cross-validation: the fold, counted on through the repeats, that held the row out.

    @property
    def distinct_rows(self) -> int:
        return int(np.count_nonzero(np.bincount(self.rows)))

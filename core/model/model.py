"""A finished tree with all that it needs to answer for new rows. It holds no data rows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, Mask, Rows
from core.model.encoding import encode
from core.model.target import Target
from core.settings import Settings
from core.table.columns import ColumnSpec, Table
from core.table.shaping import Recipe
from core.tree.routing import Arrivals, route
from core.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Prediction:
    estimates: Floats  # (rows, classes) of probabilities, or (rows, 1) of numbers.
    classes: Rows  # Positions in the target's classes; empty for numbers.
    node: Ints  # Where each row, or the largest part of it, came to rest.


@dataclass(frozen=True, eq=False)
class Model:
    tree: Tree
    features: tuple[ColumnSpec, ...]  # What `tree.column` counts in: every predictor that was offered.
    target: Target
    settings: Settings  # With every automatic value filled in.
    answers: Floats  # Per node: real, smoothed probabilities, or the mean alone, in the target's own units.
    medians: Floats  # Per node, for a target of numbers; otherwise NaN.
    edited: Mask  # Per node: split or pruned by hand.
    pruned_leaves: Ints  # Per node: how many leaves were cut off here.
    recipe: Recipe = field(default_factory=Recipe)  # How the features are made from a raw file.
    never_blank: tuple[str, ...] = ()  # The features that had no blank in the training rows.

    @cached_property
    def used_columns(self) -> Ints:
        return np.unique(self.tree.column[~self.tree.is_leaf])

    @property
    def used_features(self) -> tuple[ColumnSpec, ...]:
        return tuple(self.features[column] for column in self.used_columns)

    @property
    def sources(self) -> tuple[ColumnSpec, ...]:
        """The columns that a new file or table must have."""
        return self.recipe.sources(self.used_features)

    @cached_property
    def labels(self) -> Rows:
        """The class that each node answers; empty for numbers."""
        return np.empty(0, np.intp) if self.target.is_regression else self.target.decide(self.answers)

    def predict(self, table: Table) -> Prediction:
        """Answer for each row of a table that has the used features, by name and of the same kinds."""
        specs = self.used_features
        matrix = encode([table[spec.name] for spec in specs], specs, len(table))
        narrow = replace(self.tree, column=np.searchsorted(self.used_columns, self.tree.column).astype(np.int32))
        return self.answer(route(narrow, matrix))

    def answer(self, arrivals: Arrivals) -> Prediction:
        estimates = arrivals.mix(self.answers)
        if self.target.is_regression:
            classes = self.labels
        else:
            classes = self.labels[arrivals.node] if arrivals.is_whole else self.target.decide(estimates)
        return Prediction(estimates, classes, arrivals.main_node())

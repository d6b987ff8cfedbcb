"""What a model's nodes say, in words and figures, from the model alone."""

import math
from functools import cached_property

import numpy as np

from core.arrays import Floats, Mask, Rows
from core.model.model import Model
from core.tree.wording import Wording
from core.wording import amount_words, percent_words

RARE_SHARE = 0.1
FEW_ROWS = 10


class Rules:
    """Each array has one entry per node. Rates are those of the training rows, unweighted and unsmoothed."""

    def __init__(self, model: Model) -> None:
        self.model, self.tree, self.target = model, model.tree, model.target
        self.wording = Wording(model.tree, model.features, set(model.never_blank))
        self.rows = model.tree.rows

    @cached_property
    def leaves(self) -> Rows:
        """From left to right, as in the picture."""
        leaves = np.flatnonzero(self.tree.is_leaf)
        return leaves[np.argsort(self.tree.sum_to_left(self.tree.leaves_below.astype(np.float64))[leaves])]

    @cached_property
    def share(self) -> Floats:
        return self.rows / self.rows[0]

    @cached_property
    def rate(self) -> Floats:
        """The share of the class of interest (NaN with no rows), or the mean of a target of numbers."""
        if self.target.is_regression:
            return self.tree.inherited(self.tree.mean)
        with np.errstate(invalid="ignore"):
            return self.tree.class_rows[:, self.target.focus] / self.rows

    @cached_property
    def figure(self) -> Floats:
        """What a node leads with and is coloured by: the number that it predicts, or else its rate."""
        return self.model.answers[:, 0] if self.target.is_regression else self.rate

    @property
    def is_tempered(self) -> bool:
        """Whether the numbers predicted differ from the means."""
        return self.model.settings.leaf_answer == "tempered"

    @cached_property
    def lift(self) -> Floats:
        """The rate over that of all training rows; NaN where that ratio would mean nothing."""
        is_ratio = self.rate[0] > 0 and not (self.rate < 0).any()
        return self.rate / self.rate[0] if is_ratio else np.full(len(self.tree), np.nan)

    @property
    def rate_title(self) -> str:
        return "Mean" if self.target.is_regression else f"{self.target.classes[self.target.focus]} rate"

    @cached_property
    def is_weighted(self) -> bool:
        return self.model.settings.weight_column is not None or len(set(self.target.class_weights)) > 1

    @cached_property
    def is_rare(self) -> bool:
        """Whether the answers say little, so that the rate of the class of interest should lead."""
        if self.target.is_regression or not 0 < self.rate[0] < 0.5:
            return False
        answers = self.model.labels[self.tree.is_leaf]
        all_say_no = len(answers) > 1 and (answers == answers[0]).all() and answers[0] != self.target.focus
        return bool(all_say_no or (len(self.target.classes) == 2 and self.rate[0] < RARE_SHARE))

    @cached_property
    def is_thin(self) -> Mask:
        """The leaves that rest on few rows: under ten, or less in a textbook's table."""
        return self.tree.is_leaf & (self.rows < np.clip(self.rows[0] / 5, 3, FEW_ROWS))

    @property
    def follows_focus(self) -> bool:
        return len(self.target.classes) == 2 or self.is_rare

    @cached_property
    def named_class(self) -> Rows:
        """The class whose share describes each node: the class of interest among two or if rare, else its answer."""
        return np.full(len(self.tree), self.target.focus) if self.follows_focus else self.model.labels

    @cached_property
    def class_order(self) -> list[int]:
        """In a bar: by name, but with the class of interest first if there are two."""
        classes, first = self.target.classes, self.target.focus if len(self.target.classes) == 2 else None
        return sorted(range(len(classes)), key=lambda place: (place != first, classes[place]))

    @cached_property
    def answer_rank(self) -> Floats:
        """For sorting by answer."""
        if self.target.is_regression:
            return self.figure
        return np.argsort(np.argsort(self.target.classes)).astype(np.float64)[self.model.labels]

    def rule(self, node: int) -> str:
        return self.wording.rule(node)

    def answer(self, node: int) -> str:
        if self.target.is_regression:
            return self.amount(self.figure[node])
        return self.target.classes[self.model.labels[node]]

    def amount(self, value: float) -> str:
        return amount_words(value, self._digits)

    def rate_words(self, rate: float) -> str:
        return self.amount(rate) if self.target.is_regression else percent_words(rate)

    def spread(self, node: int) -> tuple[float, float]:
        """One standard deviation below and above the mean."""
        deviation = self._deviation(node)
        return self.rate[node] - deviation, self.rate[node] + deviation

    def spread_words(self, node: int) -> str:
        return f"± {amount_words(self._deviation(node), 2)}"

    def _deviation(self, node: int) -> float:
        return math.sqrt(max(self.tree.squares[node], 0) / (self.tree.weight[node] or 1))

    @cached_property
    def _digits(self) -> int:
        """Enough to tell means apart when they are far from zero, as years are."""
        span = np.ptp(self.rate)
        return 3 + int(np.clip(np.log10(max(abs(self.rate[0]) / span, 1)) + 0.5, 0, 9)) if span > 0 else 4

"""What a model predicts, and how probabilities become a class."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Rows

TIE = 1e-9  # Scores closer than this are equal, so that rounding never picks a class.


@dataclass(frozen=True)
class Target:
    name: str
    classes: tuple[str, ...] = ()  # By first appearance in the training rows; none for numbers.
    class_weights: tuple[float, ...] = ()
    focus: int = 0  # The class of interest.
    cutoff: float | None = None  # With two classes: predict the focus from this probability up.

    @property
    def is_regression(self) -> bool:
        return not self.classes

    @property
    def votes(self) -> list[float]:
        """What each class's probability is multiplied by, when no cut-off decides."""
        largest = max(self.class_weights, default=1.0)
        return [weight / largest for weight in self.class_weights]

    def decide(self, probabilities: Floats) -> Rows:
        """The class for each row of real, unweighted probabilities. A tie goes to the earlier class."""
        if self.cutoff is not None:
            return np.where(probabilities[:, self.focus] >= self.cutoff - TIE, self.focus, 1 - self.focus)
        votes = probabilities * np.array(self.votes)
        return np.argmax(votes >= votes.max(axis=1, keepdims=True) - TIE, axis=1)

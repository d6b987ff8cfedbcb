"""The steps that a skewed or mostly zero target of numbers calls for."""

from typing import NamedTuple

import numpy as np

from core.study.asking.question import Question
from core.table.shaping.steps import LogScale, TargetStep, ZeroOrNot

_ROWS_LOOKED_AT = 50_000
_FEWEST_ROWS = 30
_MANY_ZEROS = 0.3


class Offer(NamedTuple):
    reason: str
    steps: tuple[TargetStep, ...]

    @property
    def note(self) -> str:
        flags = ("--target-log" if isinstance(step, LogScale) else "--target-zero-or-not" for step in self.steps)
        return f"{self.reason} Try {' or '.join(flags)}."


def target_offer(question: Question) -> Offer | None:
    shaped, train = question.shaped, question.partition.train
    if not question.target.is_regression or shaped.log_scale or len(train) < _FEWEST_ROWS:
        return None
    name, values = shaped.target.name, shaped.target.values[train[:: len(train) // _ROWS_LOOKED_AT + 1]]
    log = () if (shaped.included & (shaped.target.values < 0)).any() else (LogScale(name),)
    zeros = np.mean(values == 0)
    if _MANY_ZEROS <= zeros < 1:
        return Offer(f"The target is zero in {min(zeros, 0.99):.0%} of the rows.", (ZeroOrNot(name), *log))
    if log and values.max() > values.min():
        scaled = values / values.max()
        skewness = np.mean((scaled - scaled.mean()) ** 3) / scaled.std() ** 3
        if skewness > 2 or (skewness > 1 and scaled.mean() > 1.25 * np.median(scaled)):
            return Offer("The target is skewed: a few large values would steer the tree.", log)
    return None

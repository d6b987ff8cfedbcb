"""A random forest (Breiman 2001) from the one grower. It is a yardstick: its trees are scored, then dropped."""

from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats
from core.evaluation.importance import column_importance
from core.growing.grower import Grower
from core.growing.recipe import Growth
from core.model.target import Target
from core.progress import Progress
from core.sampling.partition import Fold
from core.threads import CORES, in_parallel
from core.tree.routing import route
from core.tree.tree import Stop

TREES = 100
TOP_COLUMNS = 3
_UPPER_LEVELS = 5  # Deeper splits mostly fit noise, and so favour columns with many values.


@dataclass(eq=False)
class Forest:
    """Grown on a fold's training rows, answering for its held rows. If stopped, it carries on where it was."""

    grower: Grower
    target: Target
    actual: Floats  # By table row, as are the weights.
    weights: Floats
    fold: Fold
    seed: int
    rows_per_leaf: int = 1
    answer_sum: Floats | float = 0.0
    importances: list[Floats] = field(default_factory=list)  # Of each tree so far.

    def estimates(self, progress: Progress, done: float = 0.0, part: float = 1.0) -> Floats:
        """Finish growing. This forest is `part` of the whole work, of which `done` came before."""
        while (grown := len(self.importances)) < TREES:
            progress.report("Growing a forest", done + part * grown / TREES)
            batch = range(grown, min(TREES, grown + CORES * (1 + 100_000 // len(self.fold.train))))
            for answers, importance in in_parallel(lambda number: self._one_tree(number, progress), batch):
                self.answer_sum = self.answer_sum + answers
                self.importances.append(importance)
        return np.asarray(self.answer_sum) / TREES

    def _one_tree(self, number: int, progress: Progress) -> tuple[Floats, Floats]:
        random = np.random.default_rng([self.seed, number])
        train, columns, classes = self.fold.train, len(self.grower.features), len(self.target.classes)
        drawn = np.bincount(random.choice(train, len(train)), minlength=len(self.weights)) * self.weights
        growth = Growth(
            "cart",
            "gini" if classes else "squared-error",
            self.rows_per_leaf,
            max_features=max(1, round(columns**0.5 if classes else columns / 2)),
            level_handicap=True,
            seed=int(random.integers(2**31)),
        )
        tree = self.grower.grow(growth, self.actual, classes, drawn, progress, threads=1)
        answers = tree.class_weight / tree.weight[:, None] if classes else tree.mean[:, None]
        upper, _ = tree.cut(tree.depth == _UPPER_LEVELS, Stop.MAX_DEPTH)
        held = route(tree, self.grower.matrix, self.fold.held).mix(answers)
        return held, column_importance(upper, columns, growth.criterion)


def top_share(importances: Floats) -> Floats:
    """From (trees, columns): the share of the trees in which each column is among the most important."""
    top = np.argsort(-importances, axis=1, kind="stable")[:, :TOP_COLUMNS]
    is_used = np.take_along_axis(importances, top, axis=1) > 0
    return np.bincount(top[is_used], minlength=importances.shape[1]) / len(importances)

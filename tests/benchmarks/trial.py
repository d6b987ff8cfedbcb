"""Timing a study from its typed table on: the column checks, the sorting, the growing and the finished model."""

from types import SimpleNamespace

import numpy as np

from core.progress import Progress
from core.study.choices import Choices
from core.study.study import Study
from core.table.reading import Reading, ReadOptions, Source
from tests.benchmarks.timing import best_of
from tests.helpers.frames import table_of

FULL = {"test_share": 0.0, "folds": 0, "prune": "none", "min_samples_leaf": 1, "criterion": "gini"}


class Trial:
    """A typed table, and a fresh study of it for each run."""

    def __init__(self, frame):
        self.frame, self.x, self.y = frame, frame.drop(columns="target"), frame.target
        self.table = table_of(frame)
        self.result = None

    def study(self, **settings):
        study = Study(Source(text=""))
        reading = Reading(self.table, (), self.table.names, np.arange(len(self.table)), ReadOptions())
        study.reader = SimpleNamespace(read=lambda *_: reading)
        return study, Choices().with_settings(target="target", **settings)

    def run(self, score=False, **settings):
        study, choices = self.study(**settings)
        self.result = study.result(choices, Progress())
        return score and study.cross_validation(choices, Progress())

    def seconds(self, repeats=3, **settings):
        return best_of(lambda: self.run(**settings), repeats)

    @property
    def leaves(self):
        return self.result.model.tree.leaf_count

"""Our random forest against scikit-learn's: 100 trees each, on the same rows and cores."""

import tempfile
import time
from pathlib import Path

from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from core.progress import Progress
from core.study.choices import Choices
from core.study.judging.forest import ForestTrial
from core.study.study import Study
from core.table.reading import Source
from core.threads import CORES
from tests.benchmarks.timing import Timing, generated


def question_of(frame):
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(path := Path(folder, "table.csv"), index=False)
        return Study(Source(path)).question(Choices().with_settings(target="target"), Progress())


def run():
    ForestTrial(question_of(generated(600))).run(Progress())  # Loads the kernels.
    for rows, classes in ((5_000, 2), (50_000, 2), (20_000, 5), (10_000, 0)):
        question = question_of(generated(rows, classes=classes))
        x, y, train, test = question.matrix.T, question.actual, question.partition.train, question.partition.test
        # For numbers scikit-learn tries every column by default; it is given our half, so that the work is the same.
        peer = RandomForestClassifier() if classes else RandomForestRegressor(max_features=0.5)
        start = time.perf_counter()
        report = ForestTrial(question).run(Progress())
        middle = time.perf_counter()
        theirs = peer.set_params(n_jobs=CORES, random_state=0).fit(x[train], y[train]).score(x[test], y[test])
        yield Timing(
            f"Forest, {rows:,} x 20, " + (f"{classes} classes" if classes else "numbers"),
            middle - start,
            "scikit-learn",
            time.perf_counter() - middle,
            target=2,
            remark=f"test {report.metric.word} {report.score.value:.3f} against {theirs:.3f}",
        )

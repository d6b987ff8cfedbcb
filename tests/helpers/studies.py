"""Studies of reference tables and of frames, for tests."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from core.progress import Progress
from core.study.choices import Choices
from core.study.study import Study
from core.table.reading import Source
from core.tree.splits import split_at

REFERENCE = Path(__file__).parents[1] / "data" / "reference"
TABLES = REFERENCE / "data"
WHOLE = {"test_share": 0.0, "folds": 0, "auto_group": False}
PLAIN = WHOLE | {"prune": "none", "min_samples_leaf": 1, "level_handicap": False}


@cache
def reference_frame(name):
    return pd.read_csv(TABLES / f"{name}.csv", keep_default_na=False, na_values=[""])


def study_of(frame):
    return Study(Source(text=frame.to_csv(sep="\t", index=False)))


def choices_for(frame, **settings):
    """Predict the last column from all the others that have no other job."""
    jobs = {settings.get(job) for job in ("weight_column", "test_column", "group")}
    use = tuple(name for name in frame.columns[:-1] if name not in jobs)
    return Choices().with_settings(**{"target": frame.columns[-1], "use": use} | settings)


def result_of(frame, **settings):
    return study_of(frame).result(choices_for(frame, **settings), Progress())


def outline(model):
    """All that makes two trees the same."""
    tree = model.tree
    splits = [None if tree.is_leaf[node] else split_at(tree, model.features, node) for node in range(len(tree))]
    return splits, tree.rows.round(6).tolist()


def messy_frame(seed, rows=120, classes=2, blanks=0.15):
    """Ties, blanks, levels and weights `w`, with a noisy target `y`; a number if `classes` is 0."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "smooth": random.normal(size=rows).round(3),
            "tied": random.integers(0, 6, rows).astype(float),
            "few": random.choice(list("abc"), rows),
            "several": random.choice(list("pqrstuv"), rows),
        }
    )
    signal = frame.smooth + 0.4 * frame.tied + frame.several.isin(list("prt")) + random.normal(size=rows)
    frame = frame.mask(random.random(frame.shape) < blanks)
    frame["w"] = random.choice([0.5, 1.0, 1.0, 2.0, 3.25], rows)
    return frame.assign(y=pd.qcut(signal, classes, labels=list("ABCDEF")[:classes]) if classes else signal.round(2))

"""Tables that could be a cliff, and how time and memory grow with the rows."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from core.progress import Progress
from core.resources import ROOT
from core.study.warmup import warm_up
from tests.benchmarks.timing import Timing, generated
from tests.benchmarks.trial import FULL, Trial

ROWS = 100_000
TRAIN = """
import pathlib, re, sys, main
assert main.main(["train", *sys.argv[1:]]) == 0
status = pathlib.Path("/proc/self/status")
print(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else "nan")
"""


def cliffs():
    plain, random = generated(ROWS), np.random.default_rng(3)
    x = plain.drop(columns="target")
    levels = pd.Categorical(random.integers(0, 10_000, ROWS).astype(str))
    for work, frame in (
        ("Plain", plain),
        ("10,000 levels", plain.assign(x5=levels)),
        ("100 classes", generated(ROWS, classes=100)),
        ("10,000 levels and 100 classes", generated(ROWS, classes=100).assign(x5=levels)),
        ("80% blanks", x.mask(random.random(x.shape) < 0.8).assign(target=plain.target)),
        ("Sorted columns", x.apply(np.sort).assign(target=plain.target)),
        ("Constant columns", plain.assign(**dict.fromkeys(x.columns[5:], 1.0))),
    ):
        trial = Trial(frame)
        one = {"test_share": 0.0, "folds": 0, "use": tuple(x)}
        others = [trial.seconds(1, **one, algorithm=algorithm) for algorithm in ("c45", "id3")]
        remark = "default study {:.2g} s; C4.5 {:.2g} s; ID3 {:.2g} s".format(trial.seconds(1, score=True), *others)
        yield Timing(f"{work}: full CART tree, {ROWS:,} x 20", trial.seconds(1, **FULL | one), remark=remark)
    chain = Trial(pd.DataFrame({"x": np.arange(5_000.0), "target": ["a", "b"] * 2_500}))
    remark = f"with error-based pruning {chain.seconds(1, **FULL | {'prune': 'ebp'}, use=('x',)):.2g} s"
    yield Timing("A chain 4,999 levels deep", chain.seconds(1, **FULL, use=("x",)), remark=remark)


def whole_command():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for rows in (1_000, 100_000, 1_000_000, 10_000_000):
            part = generated(min(rows, 1_000_000)).round(4)
            with file.open("w") as stream:
                for copy in range(rows // len(part)):
                    (generated(len(part), seed=copy).round(4) if copy else part).to_csv(
                        stream, index=False, header=not copy
                    )
            start = time.perf_counter()
            command = [sys.executable, "-c", TRAIN, file, "--target", "target", "-o", file.with_suffix(".pkl")]
            peak = float(subprocess.check_output(command, cwd=ROOT).split()[-1]) / 1e6
            work = f"`train`: start, read, default study, save; {rows:,} x 20"
            yield Timing(work, time.perf_counter() - start, remark=f"peak memory {peak:.2g} GB")


def run():
    warm_up(Progress())
    yield from cliffs()
    yield from whole_command()

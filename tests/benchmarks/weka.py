"""C4.5 and ID3 beside Weka (Debian's package), by Weka's own clock around building the model."""

import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from core.progress import Progress
from core.study.warmup import warm_up
from tests.benchmarks.accuracy.peers import WEKA
from tests.benchmarks.timing import Timing, generated
from tests.benchmarks.trial import Trial


def weka_seconds(classifier, frame):
    kinds = ("numeric" if kind == "float64" else "{" + ",".join(kind.categories) + "}" for kind in frame.dtypes)
    header = "".join(f"@attribute {name} {kind}\n" for name, kind in zip(frame, kinds, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.arff")
        file.write_text(f"@relation table\n{header}@data\n{frame.to_csv(index=False, header=False, na_rep='?')}")
        command = ["java", "-Xmx8g", "-cp", WEKA, f"weka.classifiers.trees.{classifier}", "-t", file, "-no-cv", "-o"]
        printed = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    return float(re.search(r"Time taken to build model: ([\d.]+)", printed)[1])


def with_blanks(frame, share):
    blank = np.random.default_rng(2).random(frame.shape) < share
    blank[:, -1] = False
    return frame.mask(blank)


def run():
    warm_up(Progress())
    numbers = generated(100_000)
    levels = numbers.drop(columns="target").apply(pd.qcut, q=4, labels=list("abcd")).assign(target=numbers.target)
    for work, frame, algorithm, classifier, target in (
        ("C4.5 with pruning, 100,000 x 20", numbers, "c45", "J48", 20),
        ("ID3, 100,000 x 20 categories", levels, "id3", "Id3", 20),
        ("C4.5, 20,000 x 20, 30% blanks", with_blanks(generated(20_000), 0.3), "c45", "J48", None),
        ("C4.5, 20,000 x 20, 80% blanks", with_blanks(generated(20_000), 0.8), "c45", "J48", None),
    ):
        ours = Trial(frame).seconds(algorithm=algorithm, test_share=0.0, folds=0)
        yield Timing(work, ours, f"Weka {classifier}", weka_seconds(classifier, frame), target)

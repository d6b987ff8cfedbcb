"""What every benchmark shares: the clock, the generated table and the line of the report."""

import time
from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Timing:
    work: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    target: float | None = None  # The least wanted ratio of the peer's time to ours.
    remark: str = ""

    def line(self):
        cells = [self.work, f"{self.seconds:.3g}", "", "", "", ""]
        if self.peer_seconds is not None:
            ratio = self.peer_seconds / self.seconds
            verdict = "" if self.target is None else f"{self.target:.3g}x" + (", missed" if ratio < self.target else "")
            cells[2:] = [self.peer, f"{self.peer_seconds:.3g}", f"{ratio:.3g}x", verdict]
        return "| " + " | ".join([*cells, self.remark]) + " |"


def best_of(work, repeats=3):
    """The shortest wall time of some runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def generated(rows, columns=20, classes=2, seed=0):
    """Normal predictors x0, x1, ... and a noisy, non-linear `target`; a number if `classes` is 0."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, columns))
    signal = x[:, 0] + x[:, 1] * x[:, 2] + np.sin(2 * x[:, 3]) + 0.5 * x[:, 4] + random.normal(size=rows)
    frame = pd.DataFrame(x, columns=[f"x{index}" for index in range(columns)])
    target = pd.qcut(signal, classes, labels=[f"c{index}" for index in range(classes)]) if classes else signal
    return frame.assign(target=target)

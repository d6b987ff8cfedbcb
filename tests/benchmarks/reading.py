"""Opening large files beside pandas. Each read has a process of its own, so that its peak memory can be told."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from tests.benchmarks.timing import Timing, generated

MEASURE = """
import pathlib, re, sys, time
import pandas
import core.table.reading.reader
from tests.helpers.reading import read
path = pathlib.Path(sys.argv[1])
start = time.perf_counter()
{call}
seconds, status = time.perf_counter() - start, pathlib.Path("/proc/self/status")
print(seconds, re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else "nan")
"""
PEERS = {"csv": "pandas.read_csv(path)", "excel": "pandas.read_excel(path, engine='openpyxl')"}


def measure(call, path, repeats):
    """The shortest time, and the peak memory in GB."""
    command = [sys.executable, "-c", MEASURE.format(call=call), path]
    runs = [subprocess.check_output(command, cwd=Path(__file__).parents[2]).split() for _ in range(repeats)]
    return min(float(seconds) for seconds, _ in runs), max(float(peak) for _, peak in runs) * 1024 / 10**9


def business(rows):
    """Twenty columns as exports have them: an ID, a date, whole numbers, amounts with blanks, and levels."""
    random, frame = np.random.default_rng(0), generated(rows, 19).round(2)
    frame["x0"] = [f"C-{row:07}" for row in range(rows)]
    frame["x1"] = pd.Timestamp("2020") + pd.to_timedelta(random.integers(0, 1500, rows), "D")
    frame["x2"] = frame["x2"].where(random.random(rows) > 0.1)
    for index in range(3, 8):
        frame[f"x{index}"] = random.integers(0, 10 ** (index - 2), rows)
        frame[f"x{index + 5}"] = random.choice(["North", "South", "East side", "华东", "West"], rows)
    return frame


def run() -> Iterator[Timing]:
    cases = [
        ("Open a 100,000 x 20 xlsx", lambda: business(100_000), "xlsx", 4),
        ("Open a 1,000,000 x 20 CSV of 3 decimals", lambda: generated(1_000_000, 19).round(3), "csv", 1 / 3),
        ("Open a 1,000,000 x 20 CSV of 17-digit numbers", lambda: generated(1_000_000, 19), "csv", 1 / 3),
        ("Open a 1,000,000 x 20 CSV of IDs, dates, numbers and text", lambda: business(1_000_000), "csv", 1 / 3),
        ("Open a 2,000 x 5,000 CSV", lambda: generated(2_000, 4_999).round(3), "csv", None),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for work, make, suffix, target in cases:
            path, form = Path(folder) / f"table.{suffix}", "csv" if suffix == "csv" else "excel"
            getattr(make(), f"to_{form}")(path, index=False)
            seconds, peak = measure("read(path)", path, 3)
            peer_seconds, _ = measure(PEERS[form], path, 3 if form == "csv" else 1)
            yield Timing(work, seconds, f"pandas.read_{form}", peer_seconds, target, f"peak memory {peak:.2f} GB")

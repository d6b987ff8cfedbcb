"""Each kind of step on 1,000,000 rows, beside the same expression in pandas."""

import numpy as np
import pandas as pd

from core.progress import Progress
from core.table.columns import Column, Table
from core.table.shaping import shape
from core.table.shaping import steps as s
from tests.benchmarks.timing import Timing, best_of
from tests.helpers.frames import table_of

ROWS = 1_000_000


def run():
    random = np.random.default_rng(0)
    start = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 10**8, ROWS), "s")
    frame = pd.DataFrame(
        {
            "loan": random.lognormal(9, 1, ROWS),
            "income": random.integers(0, 200, ROWS) * 500.0,
            "region": pd.Categorical(random.choice(["north", "south", "east", "west"], ROWS)),
            "start": start,
            "end": start + pd.to_timedelta(random.integers(0, 400, ROWS), "D"),
            "delay": random.normal(10, 30, ROWS),
        }
    )
    frame = frame.mask(random.random(frame.shape) < 0.05)
    table = table_of(frame)
    cases = {
        "Ratio": (s.Combine("new", "ratio", "loan", "income"), lambda: frame.loan / frame.income.replace(0, np.nan)),
        "Formula": (s.Derive("new", "(loan - income) * 2 + 1"), lambda: (frame.loan - frame.income) * 2 + 1),
        "Days between": (
            s.Combine("new", "days", "start", "end"),
            lambda: (frame.end - frame.start) / pd.Timedelta(days=1),
        ),
        "Filter": (
            s.Where("region <> 'north' AND loan > 5000"),
            lambda: (frame.region != "north") & frame.region.notna() & (frame.loan > 5000),
        ),
        "Group levels": (
            s.GroupLevels("new", "region", (("cold", ("north", "east")),)),
            lambda: frame.region.map({"north": "cold", "east": "cold", "south": "south", "west": "west"}),
        ),
        "Target above": (s.Above("delay", 15), lambda: (frame.delay > 15).astype(float).where(frame.delay.notna())),
        "Target ranges": (s.Ranges("delay", (0, 15, 60)), lambda: pd.cut(frame.delay, [-np.inf, 0, 15, 60, np.inf])),
    }
    for name, (step, in_pandas) in cases.items():
        ours = best_of(lambda step=step: shape(table, [step], "delay", Progress()), 7)
        yield Timing(f"{name}, {ROWS:,} rows", ours, "pandas", best_of(in_pandas, 7))

    def date_parts():  # A new Column each time, since the parts of an old one are kept.
        shape(Table((Column(table["start"].spec, table["start"].values), table["delay"])), [], "delay", Progress())

    in_pandas = best_of(lambda: (frame.start.dt.weekday, frame.start.dt.month, frame.start.dt.hour))
    yield Timing(f"Weekday, month and hour, {ROWS:,} rows", best_of(date_parts), "pandas", in_pandas)

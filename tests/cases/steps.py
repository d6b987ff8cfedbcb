"""A table with every awkward kind of cell, and seeded random steps on it."""

import numpy as np
import pandas as pd

from core.table.shaping.steps import Above, Combine, Criterion, Derive, Filter, GroupLevels, Where

REGIONS = ["north", "North East", "d'Arc", "华南", "=2+3", 'say "hi"', "a*", "{0}"]
NUMBERS, DATES = ["a", "loan amount", "数量"], ["start", "end"]


def awkward_frame(rows, seed):
    random = np.random.default_rng(seed)
    start = pd.Timestamp("1968-11-20") + pd.to_timedelta(random.integers(0, 20_000 * 24, rows), "h")
    frame = pd.DataFrame(
        {
            "a": random.integers(-3, 9, rows).astype(float),
            "loan amount": random.integers(-400, 4000, rows) / 8,
            "数量": random.integers(0, 4, rows).astype(float),
            "region": random.choice(REGIONS, rows),
            "home": random.choice(REGIONS[:4], rows),
            "start": start,
            "end": (start + pd.to_timedelta(random.integers(-5, 400, rows), "D")).normalize(),
        }
    )
    return frame.mask(random.random(frame.shape) < 0.1).assign(y=random.integers(0, 100, rows) / 4)


class Formulas:
    """Formulas that SQLite reads as the app does."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.numbers, self.texts = [f'"{name}"' for name in NUMBERS], ["region", "home"]

    def pick(self, options):
        return options[self.random.integers(len(options))]

    def level(self):
        return "'" + self.pick(REGIONS).replace("'", "''") + "'"

    def fill(self, shapes, depth):
        makers = {"N": self.number, "B": self.truth, "T": self.text, "L": lambda _: self.level()}
        head, *parts = self.pick(shapes).split("$")
        return head + "".join(makers[part[0]](depth - 1) + part[1:] for part in parts)

    def number(self, depth):
        if depth <= 0:
            return self.pick(self.numbers)
        shapes = ["($N + $N)", "($N - 2.5)", "($N * $N)", "($N / $N)", "(3 / $N)", "(-$N)", "ABS($N)", "SQRT($N)"]
        shapes += ["FLOOR($N / 4)", "CEIL($N / 4)", "ROUND($N / 2)", "POWER($N, 2)", "COALESCE($N, $N, 7.0)"]
        shapes += ["NULLIF($N, 2)", "CASE WHEN $B THEN $N WHEN $B THEN 1.0 END", "(($B) + $N)"]
        return self.fill(shapes, depth)

    def text(self, depth):
        if depth <= 0:
            return self.pick(self.texts)
        return self.fill(["COALESCE($T, $L)", "NULLIF($T, $L)", "CASE WHEN $B THEN $T ELSE $L END"], depth)

    def truth(self, depth):
        shapes = ["$N > 2", "$N <= $N", "$N <> 0", "$N = 1", "$N IS NULL", "$T IS NOT NULL", "$T = $L", "$T <> $T"]
        shapes += ["$T IN ($L, $L)", "$T NOT IN ($L)", "$N IN (-1, 2)", "$N BETWEEN 1 AND 200"]
        if depth > 0:
            shapes += ["($B AND $B)", "($B OR $B)", "NOT ($B)", "(($B) IS NULL)"] * 3
        return self.fill(shapes, min(depth, 2))


def random_steps(seed):
    formulas = Formulas(seed)
    pick = formulas.pick
    steps = [
        Combine("made", pick(["ratio", "difference", "sum", "product"]), pick(NUMBERS), pick(NUMBERS)),
        Combine("days", "days", *formulas.random.permutation(DATES).tolist()),
        GroupLevels("area", "region", ((pick(REGIONS), tuple(REGIONS[:2])), ("其他", (pick(REGIONS[2:]),)))),
        Derive("calendar", pick(["YEAR(start)", "MONTH(end) + DAY(start)", "HOUR(start) % 5", "end > '2000-02-29'"])),
    ]
    formulas.numbers += ["made", "days"]
    formulas.texts += ["area"]
    steps += [Derive("number", formulas.number(2)), Derive("text", formulas.text(2)), Derive("flag", formulas.truth(1))]
    steps += [pick([Where("a <> 3 OR a IS NULL"), Filter((Criterion("home", "in", ("north",)),), keep=False)])]
    return (*steps, *pick([[], [Above("y", 12.0)]]))


def flights(rows):
    """Made up. Delays grow with the hour and with minutes per kilometre."""
    random = np.random.default_rng(0)
    sched = pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(0, 365 * 24, rows), "h")
    km, pace = random.integers(0, 40, rows) * 100, random.uniform(0.05, 0.15, rows)
    frame = pd.DataFrame(
        {
            "sched": sched,
            "booked": sched.normalize() - pd.to_timedelta(random.integers(1, 90, rows), "D"),
            "origin": random.choice(["JFK", "EWR", "LGA"], rows),
            "carrier": random.choice(["AA", "UA", "B6", "F9", "DL"], rows),
            "km": km,
            "air time": np.round(km * pace + 1),
            "delay": np.round(25 * (sched.hour > 15) + 400 * (pace - 0.09) + random.normal(0, 6, rows)),
        }
    )
    return frame.mask(random.random(frame.shape) < 0.03)

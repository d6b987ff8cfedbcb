"""Seeded studies of an awkward table, with new rows that try every edge, and ways to run the exports on them."""

import csv
import io
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

import numpy as np
import pytest

from core.export.python_code import python_module
from core.export.scoring.scored import score
from core.export.sql.query import tree_query
from core.progress import Progress
from core.study.changing.edits import split_with
from core.study.choices import Choices
from core.study.keeping.saving import Work, work_of
from core.study.study import Study
from core.table.columns import EPOCH, Kind
from core.table.reading import Reader, ReadOptions, Source
from core.tree.splits import Split, split_at

AMOUNT, COUNT, DAY, PLAN, GENE, CODE = 'amount "$" [x]', "select", "开户 日期", "plan's `name`", "gene", "code"
KINDS = {AMOUNT: float, COUNT: float, DAY: datetime, PLAN: str, GENE: str, CODE: str}
PLANS = ("=2+3", "<b>", "d'Arc", 'say "hi"', "back\\slash", "月付", "${x}", "two  spaces", "a*", "Basic")
SPELLED = {"Basic": ("basic", " Basic ", "Basic\u3000")}
CLASSES = ("=2+3", "d'Arc", "<r>是</r>")
CASES = {
    "cart": {"prune": "none", "max_leaves": 40, "min_samples_leaf": 2},
    "cart-weighted": {"prune": "none", "max_leaves": 20, "class_weight": ("balanced",)},
    "cart-numbers": {"prune": "none", "max_leaves": 30, "classes": 0},
    "cart-tempered": {"prune": "ccp", "leaf_answer": "tempered", "max_leaves": 30, "classes": 0},
    "cart-edited": {"prune": "none", "max_leaves": 8},
    "id3": {"algorithm": "id3", "max_depth": 3},
    "c45": {"algorithm": "c45", "min_samples_leaf": 4},
    "c45-two-classes": {"algorithm": "c45", "classes": 2, "class_weight": ("d'Arc=2",), "min_samples_leaf": 4},
    "c45-cutoff": {"algorithm": "c45", "classes": 2, "cutoff": 0.3, "min_samples_leaf": 4},
    "root": {"max_depth": 0},
}


@dataclass(frozen=True)
class Case:
    work: Work
    rows: list[dict]  # As a database would hold them.
    expected: list  # The app's predictions, from the same rows as a CSV file.

    @property
    def model(self):
        return self.work.model

    def check(self, answers):
        assert list(answers) == (self.expected if self.model.target.classes else pytest.approx(self.expected, 1e-12))


def draw_rows(random, count, classes=3):
    rows = []
    for _ in range(count):
        plan, gene, code, days = (
            random.integers(len(PLANS)),
            random.integers(4),
            random.integers(3),
            random.integers(400),
        )
        row = {
            AMOUNT: float(random.normal()),
            COUNT: float(random.integers(-3, 9)),
            DAY: datetime(2024, 1, 1) + timedelta(days=int(days), hours=int(random.integers(3)) * 7),
            PLAN: str(random.choice(SPELLED["Basic"])) if random.random() < 0.005 else PLANS[plan],
            GENE: ("AA", "Aa", "aa", "Éé")[gene],
            CODE: ("007", "010", "3")[code],
        }
        signal = row[AMOUNT] + row[COUNT] / 4 + plan % 3 - gene % 2 * 1.5 + code + days / 150 + random.normal() / 3
        row = {name: None if random.random() < 0.08 else value for name, value in row.items()}
        rows.append(
            row | {"target": CLASSES[int(np.clip(signal / 5 * classes - 0.5, 0, classes - 1))] if classes else signal}
        )
    return rows


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def grow(rows, steps=(), **settings):
    """The study and its result. Every column is offered, and every row trains."""
    study = Study(Source(text=as_csv(rows)))
    settings = {"target": "target", "test_share": 0, "folds": 0, "keep": tuple(KINDS)} | settings
    return study, study.result(Choices(ReadOptions(separator=","), tuple(steps)).with_settings(**settings), Progress())


def case_for(work, rows):
    scored = score(work, Reader(Source(text=as_csv(rows))), ReadOptions(separator=","), Progress())
    prediction, classes = scored.prediction, work.model.target.classes
    return Case(work, rows, [classes[at] for at in prediction.classes] or prediction.estimates[:, 0].tolist())


@cache
def case(name, seed=0):
    settings, random = dict(CASES[name]), np.random.default_rng(seed)
    training = draw_rows(random, 500, settings.pop("classes", 3))
    study, result = grow(training, **settings)
    if name == "cart-edited":
        result = study.result(split_with(result, 1, Split(GENE, groups=(("AA",), ("aa", "Éé")), blank=1)), Progress())
    model, rows = result.model, [*training[:40], *draw_rows(random, 60), dict.fromkeys(training[0])]
    oddities = [(PLAN, text) for text in ("unseen", "ab", "", " ", "BASIC", *SPELLED["Basic"])]
    oddities += [(GENE, "aA"), (CODE, "7"), (CODE, "99")]
    oddities = [pair for pair in oddities if pair[1] != "Basic\u3000" or any(pair[1] == row[PLAN] for row in training)]
    rows += [row | {column: text} for column, text in oddities for row in rows[:4]]
    arrivals = result.arrivals
    for node in np.flatnonzero(~model.tree.is_leaf)[:40]:
        split, spec = split_at(model.tree, model.features, node), model.features[model.tree.column[node]]
        row = training[int(arrivals.share_through(model.tree, node).argmax())]
        cuts = [EPOCH + timedelta(seconds=cut) if spec.kind is Kind.DATE else cut for cut in split.cuts]
        rows += [row | {split.column: value} for value in (*cuts, None) if split.column in KINDS]
    return case_for(work_of(result), [{name: row[name] for name in KINDS} for row in rows])


def run_sqlite(model, rows, declared="", **options):
    """The last cell of each line that the exported query gives."""
    names = ", ".join('"' + name.replace('"', '""') + '" ' + declared for name in rows[0])
    cells = [[str(cell) if isinstance(cell, datetime) else cell for cell in row.values()] for row in rows]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f'CREATE TABLE "my table" ({names})')
        database.executemany(f'INSERT INTO "my table" VALUES ({", ".join("?" * len(rows[0]))})', cells)
        return [line[-1] for line in database.execute(tree_query(model, "sqlite", "my table", Progress(), **options))]


def load_python(model):
    module = {}
    exec(compile(python_module(model, Progress()), "tree.py", "exec"), module)
    return module


def run_python(model, rows):
    return list(map(load_python(model)["predict"], rows))

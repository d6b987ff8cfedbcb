"""The bundled samples, saved in other ways, give the same table and so the same tree."""

import csv
import io
import re
from dataclasses import fields

import numpy as np
import pytest

from core.progress import Progress
from core.resources import SAMPLES_FOLDER
from core.study.choices import Choices
from core.study.study import Study
from core.table.reading import Source
from tests.helpers.reading import read, shown

SAMPLES = sorted([*SAMPLES_FOLDER.glob("*.csv"), *SAMPLES_FOLDER.glob("*.xlsx")])


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def respelled(rows, change):
    return [rows[0], *([change(cell) for cell in row] for row in rows[1:])]


def with_thousands(cell):
    return f"{int(cell):,}" if cell.isdecimal() else cell


VARIANTS = {
    "Excel's Unicode text": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "Chinese Excel": lambda rows: saved(rows, "gb18030"),
    "European Excel": lambda rows: saved(
        respelled(rows, lambda cell: re.sub(r"^(-?\d+)\.(\d+)$", r"\1,\2", cell)), "utf-8-sig", delimiter=";"
    ),
    "as displayed": lambda rows: saved(respelled(rows, with_thousands), quoting=csv.QUOTE_ALL),
    "typed with spaces": lambda rows: saved(respelled(rows, " {} ".format)),
    "a report": lambda rows: saved([["Report"], [], *rows[:30], [], *rows[30:], [], ["Source: our own records"]]),
}


def tree_of(path):
    tree = Study(Source(path)).result(Choices(), Progress()).model.tree
    return {field.name: getattr(tree, field.name) for field in fields(tree)}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_variants_of_a_sample(path, tmp_path):
    table = {name: cells[:1000] for name, cells in shown(read(path)).items()}
    rows, copy = [list(table), *zip(*table.values(), strict=True)], tmp_path / "table.csv"
    copy.write_bytes(saved(rows))
    clean = tree_of(copy)
    assert len(clean["column"]) > 1
    for name, save in VARIANTS.items():
        copy.write_bytes(save(rows))
        assert shown(read(copy)) == table, name
        np.testing.assert_equal(tree_of(copy), clean, name)

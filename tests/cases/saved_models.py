"""Add this format's models to tests/data/models: python -m tests.cases.saved_models

Run it when the format version rises, and keep the earlier files: every later release must open them.
"""

import json
from dataclasses import replace
from pathlib import Path

from core.export.scoring.scored import score
from core.model.file import FORMAT_VERSION
from core.progress import Progress
from core.study.changing.edits import prune_here
from core.study.choices import Choices
from core.study.keeping.saving import DataFile, work_of, write_work
from core.study.study import Study
from core.table.reading import Reader, ReadOptions, Source
from core.table.shaping.steps import Combine, Where
from tests.helpers.studies import TABLES

FOLDER = Path(__file__).parents[1] / "data" / "models"
STEPS = (Combine("mean memory", "ratio", "MMAX", "MYCT"), Where("MYCT < 1000"))
STUDIES = {
    "id3": ("watermelon-2.csv", Choices().with_settings(target="好瓜", algorithm="id3")),
    "c45": ("labor.csv", Choices().with_settings(target="class", algorithm="c45")),
    "cart": ("iris.csv", Choices().with_settings(target="class", prune="none", min_samples_leaf=1)),
    "cart-numbers": ("cpu.csv", Choices(steps=STEPS).with_settings(target="class")),
}


def estimates(work):
    """For the table that the model was grown on."""
    return score(work, Reader(Source(TABLES / work.data.name)), ReadOptions(), Progress()).prediction.estimates


def main():
    for name, (table, choices) in STUDIES.items():
        study = Study(Source(TABLES / table))
        result = study.result(choices, Progress())
        if name == "cart":
            result = study.result(prune_here(result, int(result.model.tree.parent[-1])), Progress())
        work = replace(work_of(result, study.cross_validation(result.choices, Progress())), data=DataFile(table))
        path = FOLDER / f"format-{FORMAT_VERSION}-{name}.pkl"
        write_work(work, path)
        path.with_suffix(".json").write_text(json.dumps(estimates(work).round(9).tolist()) + "\n")


if __name__ == "__main__":
    main()

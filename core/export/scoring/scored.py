"""A new table with the model's answer for every row."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.arrays import Rows
from core.errors import UserError
from core.export.headings import answer_headings
from core.export.scoring.notes import RowNotes, row_notes
from core.model.encoding import encode_column
from core.progress import Progress
from core.study.keeping.saving import Work
from core.table.reading import Reader, Reading, ReadOptions
from core.tree.wording import Wording


class MissingColumns(UserError):
    """The message is for the command line; the window offers the spare columns for each missing one."""

    def __init__(self, file: str, missing: Sequence[str], spare: Sequence[str], reading: Reading) -> None:
        names = ", ".join(f'"{name}"' for name in missing)
        super().__init__(
            f'"{file}" lacks {"a column" if len(missing) == 1 else "columns"} that the tree needs: {names}. '
            f'If it has another name there, use --map "{missing[0]}=THAT NAME".'
        )
        self.missing, self.spare = tuple(missing), tuple(spare)
        self.reading = reading


def score(work: Work, reader: Reader, options: ReadOptions, progress: Progress) -> "Scored":
    needed = {spec.name: spec for spec in work.model.sources}
    optional = {spec.name: spec for spec in work.model.recipe.optional_sources()}
    reading = reader.read(options, progress, tuple((optional | needed).values()))
    found = reading.table.names
    if missing := [name for name in needed if name not in found]:
        spare = [heading for heading, name in zip(reading.headings, found, strict=True) if name not in needed]
        raise MissingColumns(reader.source.name, missing, spare, reading)
    progress.report("Scoring")
    return Scored(work, reading, progress)


class Scored:
    def __init__(self, work: Work, reading: Reading, progress: Progress) -> None:
        self.work, self.model, self.reading = work, work.model, reading
        table = self.model.recipe.prepare(reading.table, self.model.used_features)
        self.features = {spec: encode_column(table[spec.name], spec) for spec in self.model.used_features}
        self.prediction = self.model.predict(table)
        self.is_shared = (self.prediction.estimates != self.model.answers[self.prediction.node]).any(axis=1)
        self.notes: RowNotes = row_notes(work, reading, self.features, self.is_shared, progress)
        self.headings = [*reading.typed_headings, *answer_headings(self.model.target, reading.headings, "notes")]

    def __len__(self) -> int:
        return len(self.reading.table)

    @cached_property
    def wording(self) -> Wording:
        never_blank = {spec.name for spec, values in self.features.items() if not np.isnan(values).any()}
        return Wording(self.model.tree, self.model.features, never_blank)

    def typed(self, rows: Rows) -> list[Sequence[object]]:
        """The file's own cells, by column."""
        return [column.typed(rows) for column in self.reading.table.columns if column.typed]

    def answers(self, rows: Rows) -> tuple[list[Sequence[object]], Rows]:
        """The added cells, by column, of the distinct answers among these rows, and which answer each row has."""
        node, classes = self.prediction.node, self.model.target.classes
        keys = np.where(self.is_shared[rows], -1 - rows, self.notes.codes[rows] * len(self.model.tree) + node[rows])
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        distinct = rows[first]
        labels = [[classes[label] for label in self.prediction.classes[distinct].tolist()]] if classes else []
        rules = [self.wording.rule(rest) for rest in node[distinct].tolist()]
        notes = [self.notes.texts[code] for code in self.notes.codes[distinct].tolist()]
        return [*labels, *self.prediction.estimates[distinct].T.tolist(), rules, notes], which

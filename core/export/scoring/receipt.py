"""A short account of a scored file."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.evaluation.metrics import LABELS, Scores, format_metric, headline_metric, measure
from core.evaluation.outcomes import Outcomes
from core.export.scoring.scored import Scored
from core.model.encoding import UNSEEN
from core.table.columns import Column
from core.wording import counted

_NOTES_SHOWN = 5


@dataclass(frozen=True)
class Receipt:
    rows: int
    rows_with_notes: int
    notes: dict[str, int]  # How many rows have each, commonest first.
    moved: tuple[str, ...]  # Columns whose distribution differs from training's.
    scores: Scores | None  # If the file has the target.
    score_words: str
    reading_notes: tuple[str, ...]

    def lines(self) -> list[str]:
        """All but the reading notes."""
        noted = f"{self.rows_with_notes:,} with notes:" if self.notes else "none with notes."
        notes = [f"  • {counted(rows, 'row')}: {note}" for note, rows in self.notes.items()]
        if len(notes) > _NOTES_SHOWN + 1:
            notes[_NOTES_SHOWN:] = [f"  • and {len(notes) - _NOTES_SHOWN:,} rarer notes"]
        moved = "No column's distribution has clearly moved since training."
        if self.moved:
            moved = f"The distribution has moved since training in: {', '.join(self.moved)}."
        lines = [f"Scored {counted(self.rows, 'row')}, {noted}", *notes, moved, self.score_words]
        return list(filter(None, lines))


def receipt_for(scored: Scored) -> Receipt:
    profiles, outcomes = scored.work.profiles, _outcomes(scored)
    scores = measure(outcomes) if outcomes else None
    return Receipt(
        len(scored),
        int(np.count_nonzero(scored.notes.codes)),
        dict(scored.notes.counts.most_common()),
        tuple(
            spec.name for spec, values in scored.features.items() if profiles[spec.name].has_moved(values, spec.kind)
        ),
        scores,
        _score_words(outcomes, scores) if outcomes and scores else "",
        tuple(note.text for note in scored.reading.notes),
    )


def _outcomes(scored: Scored) -> Outcomes | None:
    """For the rows that have the target and pass the study's filters."""
    model, table, prediction = scored.model, scored.reading.table, scored.prediction
    target, column = model.target, model.recipe.actual(table)
    if column is None:
        return None
    actual = _class_positions(column, target.classes) if target.classes else column.values
    outside = model.recipe.outside(table)
    rows = np.flatnonzero(~np.isnan(actual) & (True if outside is None else ~outside))
    if not len(rows):
        return None
    classes = prediction.classes[rows] if target.classes else prediction.classes
    weights = np.ones(len(rows))
    return Outcomes(target, rows, actual[rows], prediction.estimates[rows], classes, weights, model.answers[0])


def _class_positions(column: Column, classes: tuple[str, ...]) -> Floats:
    """The classes of a column of numbers are those numbers, written out."""
    codes, distinct = pd.factorize(column.values)
    position_of = {name: position for position, name in enumerate(classes)}
    return np.array([*(position_of.get(column.spec.text(value), UNSEEN) for value in distinct), np.nan])[codes]


def _score_words(outcomes: Outcomes, scores: Scores) -> str:
    usual = "rmse" if outcomes.target.is_regression else "accuracy"
    names = dict.fromkeys((headline_metric(outcomes.target, outcomes.guess).name, usual))
    figures = ", ".join(f"{LABELS[name]} {format_metric(name, scores[name])}" for name in names)
    guess = format_metric(usual, scores[f"guess_{usual}"])
    words = f"On the {counted(len(outcomes.rows), 'row')} with {outcomes.target.name}: {figures} (guessing: {guess})."
    unseen = int((outcomes.actual == UNSEEN).sum()) if outcomes.target.classes else 0
    return words + f" In {counted(unseen, 'row')} it is a class unseen in training." * bool(unseen)

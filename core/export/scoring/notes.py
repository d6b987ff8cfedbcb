"""What to know about each scored row: a blank, an unseen level, a value outside the training range."""

from collections import Counter

import numpy as np

from core.arrays import Floats, Mask
from core.model.encoding import UNSEEN
from core.progress import Progress
from core.study.keeping.saving import Work
from core.table.columns import ColumnSpec, Kind
from core.table.reading import Reading

IS_BLANK = " is blank"


class RowNotes:
    """Rows with the same notes share one text."""

    def __init__(self, row_count: int) -> None:
        self.codes = np.zeros(row_count, np.intp)
        self.texts = [""]
        self.counts: Counter[str] = Counter()

    def add(self, marked: Mask, note: str) -> None:
        if marked.any():
            earlier, which = np.unique(self.codes[marked], return_inverse=True)
            self.codes[marked] = len(self.texts) + which
            self.texts += [f"{self.texts[code]}; {note}" if code else note for code in earlier.tolist()]
            self.counts[note] = len(which)


def row_notes(
    work: Work, reading: Reading, features: dict[ColumnSpec, Floats], is_shared: Mask, progress: Progress
) -> RowNotes:
    model, notes = work.model, RowNotes(len(reading.table))
    unreadable = {}
    for spec in model.sources:
        unreadable[spec.name] = np.zeros(len(reading.table), bool)
        unreadable[spec.name][reading.unreadable.get(spec.name, [])] = True
        notes.add(unreadable[spec.name], f"{spec.name} is not a {spec.kind.value} and was taken as blank")
    for spec, values in features.items():
        progress.check()
        notes.add(np.isnan(values) & ~unreadable.get(spec.name, np.False_), spec.name + IS_BLANK)
        if spec.kind is Kind.CATEGORY:
            notes.add(values == UNSEEN, f"{spec.name} has a level unseen in training")
        else:
            profile = work.profiles[spec.name]
            notes.add((values < profile.low) | (values > profile.high), f"{spec.name} is outside the training range")
    notes.add(is_shared, "shared among several rules, of which the main one is shown")
    if (outside := model.recipe.outside(reading.table)) is not None:
        notes.add(outside, "outside the rows that were studied")
    return notes

"""One typed row, read and scored exactly as a row of a file would be."""

import csv
import io
from dataclasses import dataclass

import numpy as np

from core.export.headings import output_name
from core.export.scoring.notes import IS_BLANK
from core.export.scoring.scored import score
from core.progress import Progress
from core.study.keeping.saving import Work
from core.table.columns import ColumnSpec, Kind
from core.table.reading import Reader, ReadOptions, Source
from core.wording import amount_words, counted, percent_words

_CLASSES_SHOWN = 5
_LAYOUT = ReadOptions(separator="\t", header_row=1, header_rows=1)


@dataclass(frozen=True)
class Answer:
    headline: str
    detail: str
    path: tuple[str, ...]
    notes: tuple[str, ...]
    node: int


def try_case(work: Work, typed: dict[str, str], progress: Progress) -> Answer:
    """A column that is not in `typed` is blank."""
    model, text = work.model, io.StringIO()
    names = [spec.name for spec in model.sources]
    lines = [[output_name("case", names), *names], ["1", *(typed.get(name, "") for name in names)]]
    csv.writer(text, delimiter="\t").writerows(lines)  # The first column keeps a row of blanks from being empty.
    scored = score(work, Reader(Source(text=text.getvalue())), _LAYOUT, progress)

    node, estimates, classes = int(scored.prediction.node[0]), scored.prediction.estimates[0], model.target.classes
    if classes:
        answer, likeliest = (
            classes[scored.prediction.classes[0]],
            np.argsort(-estimates, kind="stable")[:_CLASSES_SHOWN],
        )
        detail = " · ".join(f"{percent_words(estimates[at])} {classes[at]}" for at in likeliest if estimates[at])
    else:
        answer, detail = amount_words(estimates[0], 4), f"Median {amount_words(model.medians[node], 4)}"
    steps = model.tree.path(node)[1:]
    path = [
        f"{model.features[model.tree.column[model.tree.parent[at]]].name}: {scored.wording.branch(at)}" for at in steps
    ]
    path.append(f"{counted(model.tree.rows[node], 'training row')} came this way.")
    notes = tuple(note for note in scored.notes.counts if not note.endswith(IS_BLANK))  # An empty box says as much.
    return Answer(f"{model.target.name}: {answer}", detail, tuple(path), notes, node)


def hint(work: Work, spec: ColumnSpec) -> str:
    """What to type for a number or a date."""
    profile = work.profiles.get(spec.name)
    if profile is None or profile.low > profile.high:
        return "yyyy-mm-dd" if spec.kind is Kind.DATE else "a number"
    return f"{spec.text(profile.low)} to {spec.text(profile.high)}"

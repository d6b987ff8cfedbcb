"""What is worth pointing out about a table, without changing anything."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Rows
from core.sampling.repeats import row_hashes as row_hashes
from core.study.checks import names
from core.study.checks.findings import Verdict
from core.study.checks.identifiers import check_identifier
from core.study.checks.screening import are_whole, count_distinct, filled, level_rows, sample_of
from core.table.columns import Column, Kind
from core.wording import quoted

MANY_LEVELS = 50
_RARE = 0.05


def target_notes(target: Column, is_regression: bool, rows: Rows) -> list[str]:
    finding = check_identifier(target, rows, sample_of(rows), is_first=False)
    if finding and finding.verdict is not Verdict.ASK:
        return [f'The target "{target.name}" looks like an ID or free text, which no tree can predict. Choose another.']
    if is_regression:
        return []
    classes, counts = np.unique(target.values[rows], return_counts=True)
    notes = []
    if tiny := [target.spec.text(value) for value in classes[counts <= 2]]:
        notes.append(
            f"Only one or two training rows are {quoted(tiny, 5)}: too few to learn from, or a slip of typing."
        )
    # Among many classes each is small, so rare also means well under an even share.
    rare = np.flatnonzero((counts > 2) & (counts < len(rows) * min(_RARE, 0.25 / len(counts))))
    if len(rare):
        notes.append(
            f"Rare in the training rows: {quoted([target.spec.text(value) for value in classes[rare]], 5)} "
            f"({100 * counts[rare].sum() / len(rows):.2g}%). Accuracy hides misses of a rare class."
        )
    return notes


def duplicate_notes(columns: Sequence[Column], rows: Rows) -> list[str]:
    hashes = row_hashes((column.values[rows] for column in columns), len(rows))
    if hashes is None or not (copies := np.count_nonzero(np.diff(np.sort(hashes)) == 0)):
        return []
    return [f"Duplicate rows: an earlier row is repeated exactly by {copies:,} of the {len(rows):,} training rows."]


def has_many_levels(column: Column, rows: Rows) -> bool:
    if len(column.spec.levels) < MANY_LEVELS or column.spec.ordered:
        return False
    return bool(np.count_nonzero(level_rows(column.values[rows])) >= MANY_LEVELS)


def looks_like_codes(column: Column, sample: Rows) -> bool:
    """Whether whole numbers seem to stand for things, so that "less than" means nothing."""
    if column.kind is not Kind.NUMBER or not are_whole(values := filled(column.values[sample])):
        return False
    distinct = count_distinct(values)
    if not 3 <= distinct <= len(values) / 2:
        return False
    if names.CODE.ends(column.name) or names.names_an_id(column.name):
        return True
    if distinct > 30 or len(values) < 10 * distinct or values.min() < 100 or names.names_a_measure(column.name):
        return False
    # A few scattered, unround numbers of one length: 408, 415, 510.
    same_length = len(f"{values.min():.0f}") == len(f"{values.max():.0f}")
    return bool(same_length and np.ptp(values) > 5 * distinct and (values % 5).any())

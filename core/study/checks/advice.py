"""Running every check on the columns that are offered to a tree."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats, Rows
from core.progress import Progress
from core.study.checks.findings import Finding, Verdict
from core.study.checks.identifiers import check_identifier
from core.study.checks.leaks import LeakCheck
from core.study.checks.remarks import duplicate_notes, has_many_levels, looks_like_codes, target_notes
from core.study.checks.screening import sample_of
from core.table.columns import Column, Table
from core.wording import quoted


@dataclass(frozen=True)
class Advice:
    left_out: dict[str, str] = field(default_factory=dict)  # Column -> reason.
    doubts: dict[str, str] = field(default_factory=dict)  # Column -> a question; "yes" keeps it.
    table_notes: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()  # Whole numbers that may be better read as categories.
    many_levels: tuple[str, ...] = ()

    def notes_without(self, unused: Collection[str]) -> tuple[str, ...]:
        """A column that is not in use needs no remark."""
        notes = list(self.table_notes)
        if crowded := [name for name in self.many_levels if name not in unused]:
            notes.append(f"Very many levels, which make splits hard to read: {quoted(crowded, 5)}. Grouping can help.")
        if codes := [name for name in self.codes if name not in unused]:
            notes.append(f"Whole numbers that look like codes: {quoted(codes, 5)}. If they are, make them categories.")
        return tuple(notes)


def check_columns(
    table: Table,
    candidates: Sequence[str],
    target: Column,
    is_regression: bool,
    rows: Rows,
    progress: Progress | None = None,
) -> Advice:
    """Judge each candidate from the given rows alone, which should be the training rows."""
    rows = np.sort(rows[~np.isnan(target.values[rows])])
    if not len(rows):
        return Advice()
    sample, leaks = sample_of(rows), LeakCheck(target, is_regression, rows)
    findings: dict[str, Finding] = {}
    for position, name in enumerate(candidates):
        if progress:
            progress.report("Checking the columns", position / len(candidates))
        column = table[name]
        finding = _check_constant(column, rows, sample) or check_identifier(
            column, rows, sample, is_first=column is table.columns[0]
        )
        if not finding or finding.verdict is Verdict.ASK:
            finding = leaks.check(column) or finding
        if finding:
            findings[name] = finding

    doubts = {name: text for name, (verdict, text) in findings.items() if verdict is Verdict.ASK}
    if len(findings) == len(candidates) and not doubts:
        suspects = {name: text for name, (verdict, text) in findings.items() if verdict is Verdict.SUSPECT}
        doubts = {name: f"{text} Nothing else is left to split on. Keep it?" for name, text in suspects.items()}
    left_out = {name: finding.text for name, finding in findings.items() if name not in doubts}

    kept = [table[name] for name in candidates if name not in left_out]
    codes = tuple(column.name for column in kept if looks_like_codes(column, sample))
    crowded = tuple(column.name for column in kept if has_many_levels(column, rows))
    notes = target_notes(target, is_regression, rows) + duplicate_notes(table.columns, rows)
    return Advice(left_out, doubts, tuple(notes), codes, crowded)


def _check_constant(column: Column, rows: Rows, sample: Rows) -> Finding | None:
    """One value among blanks is not constant: a tick and its absence can be split on."""
    if not (_are_alike(column.values[sample]) and _are_alike(column.values[rows])):
        return None
    if np.isnan(column.values[rows[0]]):
        return Finding(Verdict.LEAVE_OUT, "Empty: it is blank in every training row.")
    return Finding(Verdict.LEAVE_OUT, "Constant: it is the same in every training row.")


def _are_alike(values: Floats) -> bool:
    return bool((np.isnan(values) if np.isnan(values[0]) else values == values[0]).all())

"""A column at a glance."""

from dataclasses import dataclass

import numpy as np

from core.table.columns import Column, ColumnSpec, Kind

BARS = 20


@dataclass(frozen=True)
class Summary:
    blanks: int
    distinct: int
    bars: tuple[int, ...]  # Rows by range of values, or of the commonest levels; of ordered ones, in their order.
    words: str  # The range, or the levels.


def summarise(column: Column) -> Summary:
    spec = column.spec
    values, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
    blanks = len(column.values) - int(counts.sum())
    if not len(values):
        return Summary(blanks, 0, (), "")
    if spec.kind is Kind.CATEGORY:
        shown = np.arange(len(values))[:BARS] if spec.ordered else np.argsort(-counts, kind="stable")[:BARS]
        levels = [spec.text(value)[:60] for value in values[shown]] + ["…"] * (len(values) > BARS)
        return Summary(
            blanks, len(values), tuple(counts[shown].tolist()), (" < " if spec.ordered else ", ").join(levels)
        )
    words = " to ".join(dict.fromkeys(short_text(spec, value) for value in values[[0, -1]]))
    if len(values) > BARS:
        # The outermost hundredths join the end bars, or one wild value would squeeze all the others into one.
        low, high = np.searchsorted(counts.cumsum(), counts.sum() * np.array([0.01, 0.99]))
        low, high = (low, high) if high - low >= BARS else (0, len(values) - 1)
        share = (values[low : high + 1] / 2 - values[low] / 2) / (values[high] / 2 - values[low] / 2)
        bar = np.pad(np.minimum(share * BARS, BARS - 1).astype(np.intp), (low, len(values) - 1 - high), "edge")
        counts = np.bincount(bar, counts, BARS).astype(np.intp)
    return Summary(blanks, len(values), tuple(counts.tolist()), words)


def short_text(spec: ColumnSpec, value: float, decimals: int = 0) -> str:
    """A value for reading: numbers with these decimals if that loses nothing, else to ten significant digits."""
    if spec.kind is not Kind.NUMBER or not np.isfinite(value):
        return spec.text(value)
    if abs(value) < 1e15 and round(value, decimals) == value:
        return (
            f"{value + 0.0:,.{decimals}f}" if decimals else spec.text(value)
        )  # A whole number may be a year or an ID.
    return f"{value:,.10g}"


def usual_decimals(column: Column) -> int:
    """The decimals that line up a column's first values, such as two for money."""
    values = column.values[:200]
    values = values[np.abs(values) < 1e15]
    return next((places for places in range(5) if (values.round(places) == values).all()), 0)

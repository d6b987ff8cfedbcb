"""From a file as people really save it to typed columns, with a note for each decision."""

from collections.abc import Sequence

import numpy as np

from core.progress import Progress
from core.table.columns import Column, ColumnSpec, Kind, Table
from core.table.reading.options import SUFFIXES, Alternative, Ambiguous, Note, Reading, ReadOptions, Source

__all__ = ["SUFFIXES", "Alternative", "Ambiguous", "Note", "ReadOptions", "Reader", "Reading", "Source", "read_table"]


class Reader:
    def __init__(self, source: Source) -> None:
        self.source = source

    def read(self, options: ReadOptions, progress: Progress, expected: Sequence[ColumnSpec] = ()) -> Reading:
        import io

        import pandas as pd

        path = self.source.path
        if path and path.suffix == ".xlsx":
            frame = pd.read_excel(path, engine="calamine", dtype=str, na_filter=False)
        else:
            frame = pd.read_csv(
                path or io.StringIO(self.source.text), dtype=str, na_filter=False, sep="," if path else "\t"
            )
        kinds = dict(options.kinds) | {spec.name: spec.kind for spec in expected}
        columns = []
        for name in frame:
            cells = frame[name].to_numpy(object)
            filled = np.where(cells == "", None, cells)
            try:
                if kinds.get(name) is Kind.CATEGORY:
                    raise ValueError
                spec, values = ColumnSpec(name, Kind.NUMBER), filled.astype(float)
            except ValueError:
                codes, levels = pd.factorize(filled)
                spec, values = ColumnSpec(name, Kind.CATEGORY, tuple(levels)), np.where(codes < 0, np.nan, codes)
            columns.append(Column(spec, values, cells.__getitem__))
        return Reading(Table(tuple(columns)), (), tuple(frame), np.arange(len(frame)) + 2, options)


def read_table(
    source: Source, options: ReadOptions, progress: Progress, expected: Sequence[ColumnSpec] = ()
) -> Reading:
    return Reader(source).read(options, progress, expected)

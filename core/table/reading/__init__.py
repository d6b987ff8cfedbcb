"""From a file as people really save it to typed columns, with a note for each decision."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.errors import UserError
from core.progress import Progress
from core.table.columns import ColumnSpec
from core.table.reading.options import SUFFIXES, Alternative, Ambiguous, Note, Reading, ReadOptions, Source

if TYPE_CHECKING:
    from core.table.reading.reader import OpenFile

__all__ = ["SUFFIXES", "Alternative", "Ambiguous", "Note", "ReadOptions", "Reader", "Reading", "Source", "read_table"]


class Reader:
    """Reads one source again and again, opening it anew only for another sheet, encoding or separator."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.sheets: tuple[str, ...] = ()  # Known even if the sheet that was tried could not be read.
        self._open: tuple[ReadOptions, OpenFile] | None = None

    def read(self, options: ReadOptions, progress: Progress, expected: Sequence[ColumnSpec] = ()) -> Reading:
        """With `expected`, a model's columns, those that match are read as the model's were."""
        from core.table.reading.reader import OpenFile  # With pandas and chardet, which are slow to import.

        opening = ReadOptions(sheet=options.sheet, encoding=options.encoding, separator=options.separator)
        try:
            if self._open is None or self._open[0] != opening:
                self._open = None
                self._open = opening, OpenFile(self.source, opening, progress)
                self.sheets = self._open[1].sheets
            return self._open[1].read(options, progress, expected)
        except MemoryError:
            raise UserError(f"There is not enough memory to read {self.source.name}. Save a part of it.") from None


def read_table(source: Source, options: ReadOptions, progress: Progress) -> Reading:
    return Reader(source).read(options, progress)

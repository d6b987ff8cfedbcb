"""Delimited text as a grid. The text itself is kept, with where each cell ends, and serves as the cells as typed."""

import io
import itertools
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from core.arrays import Mask, Rows
from core.errors import UserError
from core.progress import Progress
from core.table.reading.grid import Grid, Text, twins_of
from core.table.reading.limits import check_size
from core.threads import in_parallel

BLOCK_BYTES = 4 << 20
BYTES_PER_COLUMN = 4000  # A wide table takes larger blocks, since pandas spends time on each column of each.
EDGE_ROWS = 8  # The first and last rows are parsed apart, so that a header or a total slows only its own few rows.
QUOTE, NEWLINE, SPACE, ZERO = b'"\n 0'
# These do not stop pandas from parsing a block of numbers. Their text is fetched afterwards, like any other word.
COMMON_MARKERS = ["", " ", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "?", "-", ".", "\\N"]
_IS_PADDING = np.isin(np.arange(256), (QUOTE, SPACE))
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)"(.*)', re.DOTALL)


class TextGrid(Grid):
    def __init__(self, text: Text, separator: str, progress: Progress) -> None:
        if separator == " ":
            text = re.sub(rb'(?m)("[^"\n]*")|^[ \t]+|[ \t]+$|([ \t])[ \t]*', _one_space, text)
        self.ends_abruptly = not text.endswith(b"\n")
        if self.ends_abruptly:
            text += b"\n"
        self._text, self._bytes = text, np.frombuffer(text, np.uint8)
        self.separator: str = separator
        sample = text[:50_000]
        commas = separator != "," and len(re.findall(rb"\d,\d", sample)) > len(re.findall(rb"\d\.\d", sample))
        self.decimal_mark: str = "," if commas else "."
        ends, fields = zip(*self._split(progress), strict=True)
        # Cell k lies between items k and k + 1.
        self._ends = np.concatenate([np.array([-1], ends[0].dtype), *ends])
        self.fields = np.concatenate(fields)  # How many each row has.
        del ends
        self._first = np.concatenate([[0], self.fields.cumsum()])  # Each row's first cell.
        super().__init__(len(self.fields), int(self.fields.max()))
        step = max(1, int(self.height * max(BLOCK_BYTES, self.width * BYTES_PER_COLUMN) / len(text)))
        edge = EDGE_ROWS if self.width < 200 else 1
        edges = {0, 1, *range(edge, self.height - edge, step), max(0, self.height - edge), self.height}
        self._text_types: dict[int, str] = {}
        if step < self.height and edge > 1:
            self._text_types = self._probe(progress)
        bytes(7 * BLOCK_BYTES)  # Freeing this makes glibc reuse each block's memory, not map it afresh: a third faster.
        in_parallel(lambda block: self._parse(*block, progress), itertools.pairwise(sorted(edges)))

    def texts(self, column: int, rows: Rows) -> list[str]:
        starts, stops = self._bounds(column, rows)
        sizes = stops - starts + 1
        if len(rows) > 50 and sizes.mean() < 60:  # Many short cells are quicker to gather than to slice.
            ends = sizes.cumsum()
            gathered = self._bytes[np.repeat(stops + 1 - ends, sizes) + np.arange(ends[-1])]
            gathered[ends - 1] = 0
            text = gathered.tobytes().decode()
        else:
            text = "".join([self._text[start:stop].decode() + "\0" for start, stop in zip(starts, stops, strict=True)])
        cells = text.split("\0")[:-1]
        return [_unquoted(cell) if '"' in cell else cell for cell in cells] if '"' in text else cells

    typed = texts

    def maybe_grouped(self, column: int, rows: Rows) -> Mask:
        starts, stops = self._bounds(column, rows)
        while (padded := (stops > starts) & _IS_PADDING[self._bytes[stops - 1]]).any():
            stops = stops - padded
        return (stops - starts > 4) & (self._bytes.take(stops - 4, mode="clip") == ord(self.decimal_mark))

    def may_end_in_zero(self, column: int, rows: Rows) -> Mask:
        last = self._bytes[self._bounds(column, rows)[1] - 1]
        return (last <= ZERO) | (last > ZERO + 9)

    def is_bare(self, row: int) -> bool:
        """Whether the line has no characters at all."""
        return bool(self._ends[self._first[row + 1]] - self._ends[self._first[row]] == 1)

    def line(self, row: int) -> int:
        """The line on which a row starts, which is past its number if a cell above holds a line break."""
        return self._line_at(self._ends[self._first[row]] + 1)

    def _line_at(self, position: int) -> int:
        return self._text.count(b"\n", 0, position) + 1

    def _bounds(self, column: int, rows: Rows) -> tuple[Rows, Rows]:
        present = column < self.fields[rows]
        cells = self._first[rows] + column * present
        starts = self._ends[cells] + 1
        return starts, np.where(present, self._ends[cells + 1], starts)

    def _split(self, progress: Progress) -> Iterator[tuple[Rows, Rows]]:
        """Block by block, where each cell ends and how many cells each row has."""
        start = height = width = 0
        size, total = BLOCK_BYTES // 8, len(self._text)
        while start < total:
            progress.report("Finding the cells", start / total)
            block = self._bytes[start : start + size]
            ends = np.flatnonzero((block == ord(self.separator)) | (block == NEWLINE))
            quotes = self._quotes(start, block) if self._text.find(b'"', start, start + size) >= 0 else ends[:0]
            if len(quotes):
                flips = np.bincount(np.searchsorted(ends, quotes), minlength=len(ends))[: len(ends)]
                ends = ends[flips.cumsum() & 1 == 0]
            last_cells = np.flatnonzero(block[ends] == NEWLINE)
            if not len(last_cells):
                check_size(1, len(ends))
                if start + size >= total:
                    raise self._unclosed(start + quotes[-1])
                size *= 4
                continue
            fields = np.diff(last_cells, prepend=-1)
            height, width = height + len(fields), max(width, int(fields.max()))
            check_size(height, width)
            yield (ends[: last_cells[-1] + 1] + start).astype(np.int32 if total < 2**31 else np.int64), fields
            start += int(ends[last_cells[-1]]) + 1

    def _quotes(self, start: int, block: np.ndarray) -> Rows:
        """The quotation marks that open and close quoted text, in turn."""
        marks = np.flatnonzero(block == QUOTE)
        beside = (ord(self.separator), NEWLINE, QUOTE)
        before, after = self._bytes[start + marks[::2] - 1], self._bytes[start + marks[1::2] + 1]
        if np.isin(before, beside).all() and np.isin(after, beside).all():
            return marks
        # Some mark stands inside a cell, as in 5" pipe. Only one at the start of a cell opens anything.
        separator = re.escape(self.separator.encode())
        pattern = re.compile(rb'(?<![^%b\n]) *("(?:[^"]++|"")*+)(" *([^%b\n])?|\Z)' % (separator, separator))
        found: list[int] = []
        for match in pattern.finditer(block.tobytes()):
            if match[3] and b"\n" in match[1]:  # It has swallowed rows, up to the mark that opens another cell.
                raise self._unclosed(start + match.start(1))
            found += match.span(1) if match[2] else [match.start(1)]
        return np.array(found, np.intp)

    def _unclosed(self, position: int) -> UserError:
        return UserError(
            f"A quotation mark on line {self._line_at(position)} is never closed, so the rows after it cannot be told "
            "apart. Close or remove it. If that is the last line, the file may have been cut short."
        )

    def _probe(self, progress: Progress) -> dict[int, str]:
        """The quickest type for pandas to give each column of words. It bears on speed alone."""
        first = self.height // 2
        stop = min(self.height, first + 200)
        self._parse(first, stop, progress)
        return {
            column: "category" if 2 * len(set(twins)) < len(twins) else "object"
            for column, twins in enumerate(self.twins[:, first:stop].tolist())
            if twins.count(-1) < len(twins) and np.isnan(self.numbers[column, first:stop]).all()
        }

    def _parse(self, first: int, stop: int, progress: Progress) -> None:
        progress.report("Reading the cells", first / self.height)
        rows = np.arange(first, stop)
        ends = self._ends[self._first[first] : self._first[stop] + 1]
        # An extra line fixes the width, which pandas would otherwise take from the block's first row.
        line = self.separator.encode() * (self.width - 1) + b"\n"
        block = line + self._bytes[ends[0] + 1 : ends[-1] + 1].data
        types = self._text_types | dict.fromkeys(self._zero_led(first, ends[:-1] + 1), "object")
        frame = pd.read_csv(
            io.BytesIO(block),
            sep=self.separator,
            decimal=self.decimal_mark,
            header=None,
            names=range(self.width),
            dtype=types or None,
            na_values=COMMON_MARKERS,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=self.separator != " " and b'"' in block and b' "' in block,
            low_memory=False,
        )
        for column, (_, series) in enumerate(frame.items()):
            progress.check()
            numbers, twins = self.numbers[column, first:stop], self.twins[column, first:stop]
            numbers[:], twins[:] = np.nan, -1
            if series.dtype.kind in "iuf":
                parsed = series.to_numpy()[1:]
                np.copyto(numbers, parsed, where=np.isfinite(parsed))
            elif isinstance(series.array, pd.Categorical):
                if isinstance(series.array.categories.dtype, pd.StringDtype):  # Not if pandas took 007 for 7.
                    twins[:] = twins_of(series.array[1:], rows)
            elif column in types or isinstance(series.dtype, pd.StringDtype):
                twins[:] = twins_of(np.asarray(series.array)[1:], rows)
            if len(rest := rows[np.isnan(numbers) & (twins < 0)]):
                rest = rest[np.less(*self._bounds(column, rest))]
                twins[rest - first] = twins_of(np.array(self.texts(column, rest), dtype=object), rest)

    def _zero_led(self, first: int, starts: Rows) -> list[int]:
        """The columns in which one of these cells starts like 007."""
        leads = self._bytes[starts]
        padded = np.flatnonzero((leads == QUOTE) | (leads == SPACE))
        while len(padded):
            starts[padded] += 1
            leads[padded] = self._bytes[starts[padded]]
            padded = padded[_IS_PADDING[leads[padded]]]
        cells = np.flatnonzero(leads == ZERO)
        cells = cells[self._bytes[starts[cells] + 1] - ZERO < 10] + self._first[first]
        return np.unique(cells - self._first[np.searchsorted(self._first, cells, "right") - 1]).tolist()


def _unquoted(cell: str) -> str:
    if cell[0] == cell[-1] == '"' and cell.count('"') == 2:
        return cell[1:-1]
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') + match[2] if match else cell


def _one_space(match: re.Match[bytes]) -> bytes:
    return match[1] or (b" " if match[2] else b"")

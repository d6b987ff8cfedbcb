"""Writing workbooks row by row, with the user's text always as text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from core.drawing.style import LIGHT
from core.errors import UserError
from core.progress import Progress
from core.wording import cut_short

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
LONGEST_TEXT = 32_767


class PastExcel(UserError):
    """Something is beyond one of Excel's limits."""


class _Interruptible:
    """A stream that lets Cancel stop the packing of a large workbook. Tidying up afterwards writes nothing."""

    def __init__(self, stream: BinaryIO, progress: Progress) -> None:
        self._stream, self._progress, self.is_open = stream, progress, True

    def write(self, data: bytes) -> int:
        if self.is_open:
            self.is_open = False
            self._progress.check()
            self._stream.write(data)
            self.is_open = True
        return len(data)

    def flush(self) -> None:
        pass


@contextmanager
def open_workbook(stream: BinaryIO, progress: Progress) -> Iterator[Workbook]:
    """Each sheet's rows must be written in order."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = Workbook(
            _Interruptible(stream, progress),
            {"constant_memory": True, "tmpdir": folder, "remove_timezone": True, "use_zip64": True},
        )
        try:
            yield book
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()


def add_sheet(book: Workbook, name: str, headings: Sequence[str], widths: Sequence[float] = ()) -> Worksheet:
    """A sheet whose first row stays in view. Columns are as wide as their headings unless `widths` says."""
    sheet, look = book.add_worksheet(name), book.add_format({"bold": True, "bg_color": LIGHT.accent_soft})
    sheet.freeze_panes(1, 0)
    for column, heading in enumerate(headings):
        sheet.set_column(column, column, widths[column] if widths else width_for(heading))
        write_text(sheet, 0, column, heading, look)
    return sheet


def width_for(*texts: str) -> float:
    """Chinese characters take two places."""
    return min(max(12, *(3 + (len(text) + len(text.encode())) // 2 for text in texts)), 50)


def write_text(sheet: Worksheet, row: int, column: int, text: str, look: Format | None = None) -> None:
    if len(text) > LONGEST_TEXT:
        raise PastExcel(f'A cell that begins "{text[:30]}" is too long for Excel. Choose a text or CSV file.')
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [look]))
    elif text:
        sheet.write_string(row, column, text, look)


def shortened(text: str) -> str:
    """Our own wording, cut to fit a cell."""
    return cut_short(text, LONGEST_TEXT)

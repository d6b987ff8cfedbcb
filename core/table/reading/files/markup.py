"""The HTML and XML tables that business systems export under the name of a workbook."""

import csv
import io
import re
from html.parser import HTMLParser

from core.errors import UserError
from core.progress import Progress
from core.table.reading.grid import Text
from core.table.reading.limits import MAX_SHEET_CELLS, check_size
from core.table.reading.notes import Notes

_OPENING = re.compile(rb"\s*<(!doctype|\?xml|!--|html|head|meta|body|table|div|style|workbook)[\s>]", re.IGNORECASE)


def is_markup(text: Text) -> bool:
    return _OPENING.match(text) is not None


def markup_to_csv(text: Text, name: str, notes: Notes, progress: Progress) -> Text:
    parser, page = _Tables(), text.decode()
    for start in range(0, len(page), 1 << 18):
        progress.report("Reading the table", start / len(page))
        parser.feed(page[start : start + (1 << 18)])
    tables = [table for table in parser.tables if table]
    if not tables:
        raise UserError(f"{name} is not a table: it is a web page or XML with none in it. Open a CSV file or workbook.")
    if len(tables) > 1:
        notes.add(f"The file holds {len(tables)} tables, and the longest was read. Save another on its own to read it.")
    lines = io.StringIO()
    rows = max(tables, key=len)
    width = max(max(row, default=0) for row in rows) + 1
    check_size(len(rows), width, MAX_SHEET_CELLS)
    csv.writer(lines, lineterminator="\n").writerows(
        [" ".join("".join(row.get(column, ())).split()) for column in range(width)] for row in rows
    )
    return lines.getvalue().encode()


class _Tables(HTMLParser):
    """A table is a list of rows, each from a column to the pieces of its text."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[dict[int, list[str]]]] = [[]]
        self._cell: list[str] = []
        self._column = 0
        self._reaching: dict[int, tuple[int, list[str]]] = {}  # Cells merged downwards, with their last row.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        rows = self.tables[-1]
        if tag == "table":
            self.tables.append([])
            self._reaching = {}
        elif tag in ("tr", "row"):
            rows.append({column: cell for column, (last, cell) in self._reaching.items() if last >= len(rows)})
            self._column = 0
        elif tag in ("td", "th", "cell") and rows:
            sizes = {key: int(value[:9]) for key, value in attrs if value and value.isdecimal()}
            self._column = sizes.get("ss:index", self._column + 1) - 1
            while self._column in rows[-1]:
                self._column += 1
            self._cell = rows[-1][self._column] = []
            if (height := sizes.get("rowspan", sizes.get("ss:mergedown", 0) + 1)) > 1:
                self._reaching[self._column] = (len(rows) + height - 2, self._cell)
            self._column += sizes.get("colspan", sizes.get("ss:mergeacross", 0) + 1)
        elif tag == "br":
            self._cell.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "tr", "table"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(data)

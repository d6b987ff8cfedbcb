"""A look through a zipped workbook before it is loaded: for a size that would exhaust the memory, and for what the
loader does not report."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from core.errors import UserError
from core.progress import Progress
from core.table.reading.grid import Span, column_letters
from core.table.reading.limits import MAX_COLUMNS, MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, check_size

SMALL_AREA = 4_000_000  # Cells that are cheap to load, however few of them are filled.
_FILLED_COLUMN = re.compile(rb' r="([A-Z]+)\d+"[^>/]*>')
_LAST_FILLED_ROW = re.compile(rb'.* r="[A-Z]+(\d+)"[^>/]*>', re.DOTALL)
_FORMULA = re.compile(
    rb' r="([A-Z]+)(\d+)"([^>/]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^<]*<[^>]*>)\s*(?:<(?:\w+:)?v>([^<]*))?'
)


@dataclass
class Survey:
    height: int = 0
    width: int = 0
    filled: int = 0
    has_merges: bool = False
    merges: list[Span] = field(default_factory=list)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    digits: dict[int, int] = field(default_factory=dict)  # For columns that show 1067 as 01067.

    def check(self, sheet: str) -> None:
        if self.height * self.width > max(SMALL_AREA, 50 * self.filled):
            raise UserError(
                f'Sheet "{sheet}" is too large to open: stray cells far from the table stretch it to column '
                f"{column_letters(self.width - 1)} and row {self.height:,}. Delete them, or copy the table out."
            )
        check_size(self.height, self.width, MAX_SHEET_CELLS)


def check_unpacked_size(archive: ZipFile, name: str) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if unpacked > min(MAX_UNPACKED_BYTES, max(10**8, 100 * packed)):
        raise UserError(
            f"{name} is too large: it unpacks to {unpacked / 10**6:,.0f} MB, past the limit for a workbook of its "
            "size. Save the sheet as CSV."
        )


def sheet_part(archive: ZipFile, book: str, link: str) -> str:
    links = ElementTree.fromstring(archive.read(f"xl/_rels/{book}.rels"))
    target = next(item.attrib["Target"] for item in links if item.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def padding_styles(formats: list[str]) -> dict[int, int]:
    """Given each cell style's number format, those such as 00000, and how many digits each shows."""
    return {style: len(code) for style, code in enumerate(formats) if re.fullmatch("000+", code)}


def survey_xlsx(archive: ZipFile, sheet: str, progress: Progress) -> Survey:
    book = archive.read("xl/workbook.xml")
    entry = next(item for item in ElementTree.fromstring(book).iterfind(".//{*}sheet") if item.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    survey, has_formulas = Survey(), False
    zeros: list[tuple[int, int]] = []
    # Some libraries save 0 as every formula's result, and ask the spreadsheet to calculate on opening.
    zeros_are_fake = re.search(rb'fullCalcOnLoad="(1|true)"', book) is not None
    padding = {b"%d" % style: digits for style, digits in padding_styles(_xlsx_formats(archive)).items()}
    padded_cell = re.compile(rb' r="([A-Z]+)\d+" s="(%b)"(?: t="n")?>' % b"|".join(padding))
    for piece in _pieces(archive, sheet_part(archive, "workbook.xml", link), progress):
        survey.has_merges |= b"mergeCell " in piece
        if columns := _FILLED_COLUMN.findall(piece):
            survey.filled += len(columns)
            survey.width = max(survey.width, 1 + max(map(_column_number, set(columns))))
            survey.height = max(survey.height, *map(int, _LAST_FILLED_ROW.match(piece).groups()))  # type: ignore[union-attr]
        for letters, style in set(padded_cell.findall(piece)) if padding else ():
            survey.digits[_column_number(letters)] = padding[style]
        has_formulas = has_formulas or b"f>" in piece  # Later cells may only refer to a shared one.
        if not has_formulas:
            continue
        for letters, row, attributes, value in _FORMULA.findall(piece):
            if value not in (b"", b"0") or b't="str"' in attributes:
                zeros_are_fake = False
            elif zeros_are_fake or not value:
                (zeros if value else survey.uncalculated).append((int(row) - 1, _column_number(letters)))
    survey.uncalculated += zeros if zeros_are_fake else []
    survey.check(sheet)
    return survey


def _xlsx_formats(archive: ZipFile) -> list[str]:
    """Each cell style's own number format, if any of them may pad with zeros."""
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    if b'formatCode="000' not in styles:
        return []
    root = ElementTree.fromstring(styles)
    codes = {item.get("numFmtId"): item.get("formatCode", "") for item in root.iterfind("{*}numFmts/*")}
    return [codes.get(item.get("numFmtId"), "") for item in root.iterfind("{*}cellXfs/*")]


def survey_ods(archive: ZipFile, progress: Progress) -> dict[str, Survey]:
    """Every sheet, since they are all loaded together."""
    surveys: dict[str, Survey] = {}
    survey, row, rows, column = Survey(), 0, 0, 0
    number_columns = range(0)  # Those of the current cell, if it holds a number.

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal survey, row, rows, column, number_columns
        if tag == "table:table":
            survey, row, rows = surveys.setdefault(attributes["table:name"], Survey()), 0, 0
        elif tag == "table:table-row":
            row, rows, column = row + rows, int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns = int(attributes.get("table:number-columns-repeated", 1))
            number_columns = range(column, column + columns * (attributes.get("office:value-type") == "float"))
            if "office:value-type" in attributes:
                survey.height, survey.width = row + rows, max(survey.width, column + columns)
                survey.filled += 1
                down, across = (int(attributes.get(f"table:number-{way}-spanned", 1)) for way in ("rows", "columns"))
                if down * across > 1:
                    survey.merges.append(((row, column), (row + down - 1, column + across - 1)))
            column += columns

    def shown(text: str) -> None:
        if text[0] == "0" and len(text) > 2 and text.isdecimal():
            survey.digits |= dict.fromkeys(number_columns[:MAX_COLUMNS], len(text))

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler, parser.buffer_text = start, shown, True
    for piece in _pieces(archive, "content.xml", progress):
        parser.Parse(piece)
    for name, sheet in surveys.items():
        sheet.check(name)
    return surveys


def _pieces(archive: ZipFile, part: str, progress: Progress) -> Iterator[bytes]:
    """The XML of a part, cut between rows."""
    size, rest = archive.getinfo(part).file_size, b""
    with archive.open(part) as stream:
        while piece := stream.read(1 << 20):
            progress.report("Checking the workbook", stream.tell() / size)
            head, tag, tail = piece.rpartition(b"row>")
            yield rest + head + tag
            rest = tail
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1

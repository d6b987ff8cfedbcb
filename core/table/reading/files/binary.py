"""The survey of Excel's two binary formats, xls and xlsb."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from zipfile import ZipFile

from core.progress import Progress
from core.table.reading.files.survey import padding_styles, sheet_part
from core.table.reading.limits import MAX_SHEET_CELLS, check_size

# Record types of [MS-XLSB].
_NUMBER_FORMAT, _STYLE, _SHEET, _BEGIN_CELL_STYLES = 44, 47, 156, 617
_NUMBER_CELLS = (2, 5, 9)
_HEAD = re.compile(rb"([\x80-\xff]?[\0-\x7f])([\x80-\xff]{0,3}[\0-\x7f])")


def check_xlsb(archive: ZipFile) -> None:
    """By the range that each sheet of a binary workbook declares in its first records."""
    for part in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]*\.bin", part):
            with archive.open(part) as stream:
                if found := re.search(rb"\x94\x01\x10(.{16})", stream.read(1000), re.DOTALL):
                    _, last_row, _, last_column = struct.unpack("<4I", found[1])
                    check_size(last_row + 1, last_column + 1, MAX_SHEET_CELLS)


def xls_digits(data: bytes, sheet: str) -> dict[int, int]:
    """The columns that show 1067 as 01067, and how many digits each shows."""
    import xlrd

    # It is stricter than the loader, and a file that it refuses must still open.
    with (
        suppress(Exception),
        xlrd.open_workbook(
            file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
        ) as book,
    ):
        if padding := padding_styles([book.format_map[style.format_key].format_str or "" for style in book.xf_list]):
            return {
                column: padding[cell.xf_index]
                for row in book.sheet_by_name(sheet).get_rows()
                for column, cell in enumerate(row)
                if cell.ctype == xlrd.XL_CELL_NUMBER and cell.xf_index in padding
            }
    return {}


def xlsb_digits(archive: ZipFile, sheet: str, progress: Progress) -> dict[int, int]:
    """The same for xlsb, whose formats no library reports."""
    codes, formats = dict[bytes, str](), list[str]()
    for kind, body in _records(archive, "xl/styles.bin", progress) if "xl/styles.bin" in archive.namelist() else ():
        if kind == _NUMBER_FORMAT:
            codes[body[:2]] = _texts(body[2:])[0]
        elif kind == _STYLE:
            formats.append(codes.get(body[2:4], ""))
        elif kind == _BEGIN_CELL_STYLES:  # Those before it are named styles, which cells do not count.
            formats.clear()
    if not (padding := padding_styles(formats)):
        return {}
    sheets = (_texts(body[8:]) for kind, body in _records(archive, "xl/workbook.bin", progress) if kind == _SHEET)
    part = sheet_part(archive, "workbook.bin", next(link for link, title in sheets if title == sheet))
    cells = {body[:7] for kind, body in _records(archive, part, progress) if kind in _NUMBER_CELLS}
    styled = ((int.from_bytes(cell[:4], "little"), int.from_bytes(cell[4:], "little")) for cell in sorted(cells))
    return {column: padding[style] for column, style in styled if style in padding}


def _records(archive: ZipFile, part: str, progress: Progress) -> Iterator[tuple[int, bytes]]:
    data, at = archive.read(part), 0
    while head := _HEAD.match(data, at):
        kind, size = (_seven_bits_a_byte(field) for field in head.groups())
        at = head.end() + size
        if not kind:  # A new row.
            progress.report("Checking the workbook", at / len(data))
        yield kind, data[head.end() : at]


def _seven_bits_a_byte(field: bytes) -> int:
    return field[0] if len(field) == 1 else sum((byte & 127) << 7 * place for place, byte in enumerate(field))


def _texts(body: bytes) -> list[str]:
    """Each is its length and then UTF-16. A length of -1 stands for no text."""
    texts = []
    while body:
        end = 4 + 2 * max(0, int.from_bytes(body[:4], "little", signed=True))
        texts.append(body[4:end].decode("utf-16-le"))
        body = body[end:]
    return texts

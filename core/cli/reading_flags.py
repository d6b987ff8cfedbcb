"""The flags that say how a table is read."""

import argparse

from core.errors import UserError
from core.table.columns import Kind
from core.table.reading.options import SEPARATORS, ReadOptions

DECIMAL_MARKS = {".": ".", "point": ".", "dot": ".", ",": ",", "comma": ","}
DATE_ORDERS = {"dmy": "dmy", "day-first": "dmy", "mdy": "mdy", "month-first": "mdy", "ymd": "ymd", "year-first": "ymd"}


def add(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument_group("reading").add_argument
    flag("--sheet", help="the sheet of a workbook, by name or by position from 1")
    flag("--encoding", help="the encoding of a text file, such as utf-8, gbk or big5")
    flag("--separator", type=_separator, help=f"one character, or {', '.join(SEPARATORS.values())}")
    flag("--header-row", type=int, metavar="N", help="the row with the column names, from 1; 0 if there is none")
    flag("--header-rows", type=int, metavar="N", help="how many rows the header takes")
    flag("--decimal", choices=DECIMAL_MARKS, metavar="point|comma", help="the decimal mark")
    flag("--date-order", choices=DATE_ORDERS, metavar="dmy|mdy|ymd", help="the order of day, month and year")
    for kind in Kind:
        flag(f"--{kind}", action="append", default=[], metavar="COL", help=f"read this column as a {kind}")
    flag("--reverse", action="append", default=[], metavar="KEY", help="reverse a reading note; inspect lists the keys")


def options(args: argparse.Namespace) -> ReadOptions:
    kinds: dict[str, Kind] = {}
    for kind in Kind:
        for name in getattr(args, kind):
            if kinds.setdefault(name, kind) is not kind:
                raise UserError(f'Column "{name}" is given to both --{kinds[name]} and --{kind}. Choose one.')
    return ReadOptions(
        sheet=args.sheet,
        encoding=args.encoding,
        separator=args.separator,
        header_row=args.header_row,
        header_rows=args.header_rows,
        decimal_mark=DECIMAL_MARKS.get(args.decimal),
        date_order=DATE_ORDERS.get(args.date_order),
        kinds=tuple(kinds.items()),
        reversed=tuple(sorted(set(args.reverse))),
    )


def changes(before: ReadOptions, after: ReadOptions) -> list[str]:
    """The flags to add to get from one way of reading to another."""
    settings = {
        "--sheet": (before.sheet, after.sheet),
        "--header-row": (before.header_row, after.header_row),
        "--header-rows": (before.header_rows, after.header_rows),
        "--decimal": (before.decimal_mark, after.decimal_mark),
        "--date-order": (before.date_order, after.date_order),
    }
    pairs = [(flag, str(new)) for flag, (old, new) in settings.items() if new not in (old, None)]
    pairs += [(f"--{kind}", name) for name, kind in after.kinds if (name, kind) not in before.kinds]
    pairs += [("--reverse", key) for key in after.reversed if key not in before.reversed]
    return [word for pair in pairs for word in pair]


def _separator(text: str) -> str:
    return ({name: mark for mark, name in SEPARATORS.items()} | {"\\t": "\t", "pipe": "|"}).get(text, text)

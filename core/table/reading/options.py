"""What is read, what the user has said about how, and what comes back. Light enough to import at launch."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from core.arrays import Rows
from core.errors import UserError
from core.table.columns import Kind, Table

NO_SEPARATOR = "\x1f"  # A character that no text uses, for a file of one column.
WIDE_COMMA = "，"
SEPARATORS = {
    ",": "comma",
    ";": "semicolon",
    "\t": "tab",
    "|": "bar",
    " ": "space",
    WIDE_COMMA: "wide-comma",
    NO_SEPARATOR: "none",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "UTF-16": "UTF-16",
    "GB18030": "GBK (简体中文)",
    "cp950": "Big5 (繁體中文)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "EUC-KR (Korean)",
    "Windows-1252": "Western (1252)",
    "Windows-1250": "Central European (1250)",
    "Windows-1251": "Cyrillic (1251)",
    "Windows-1253": "Greek (1253)",
    "Windows-1254": "Turkish (1254)",
    "Windows-1255": "Hebrew (1255)",
    "Windows-1256": "Arabic (1256)",
    "CP874": "Thai (874)",
    "mac-roman": "Western (old Mac)",
}
GROUP_NAMES = "group-names"  # The one reversible decision that renames columns.
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")


@dataclass(frozen=True)
class Source:
    """A file, or pasted cells."""

    path: Path | None = None
    text: str | None = None

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Pasted cells"


@dataclass(frozen=True)
class ReadOptions:
    """None means "work it out from the file"."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # Counted from 1, as a spreadsheet shows it; 0 for no header.
    header_rows: int | None = None  # How many rows the header takes.
    decimal_mark: str | None = None
    date_order: str | None = None  # "dmy", "mdy" or "ymd".
    kinds: tuple[tuple[str, Kind], ...] = ()
    orders: tuple[tuple[str, tuple[str, ...]], ...] = ()
    reversed: tuple[str, ...] = ()  # Keys of the reader's decisions that the user turned round.
    matches: tuple[tuple[str, str], ...] = ()  # For scoring: (the model's column, the file's column).

    def with_kind(self, name: str, kind: Kind | None) -> "ReadOptions":
        others = tuple(pair for pair in self.kinds if pair[0] != name)
        return replace(self, kinds=others if kind is None else (*others, (name, kind)))

    def with_order(self, name: str, levels: tuple[str, ...] | list[str] | None) -> "ReadOptions":
        others = tuple(pair for pair in self.orders if pair[0] != name)
        return replace(self, orders=others if levels is None else (*others, (name, tuple(levels))))

    def with_match(self, expected_name: str, file_name: str) -> "ReadOptions":
        return replace(self, matches=tuple((dict(self.matches) | {expected_name: file_name}).items()))

    def names_columns_as(self, other: "ReadOptions") -> bool:
        naming = ("sheet", "encoding", "separator", "header_row", "header_rows")
        same_groups = (GROUP_NAMES in self.reversed) == (GROUP_NAMES in other.reversed)
        return same_groups and all(getattr(self, name) == getattr(other, name) for name in naming)

    def toggled(self, key: str) -> "ReadOptions":
        return replace(self, reversed=tuple(sorted(set(self.reversed) ^ {key})))


@dataclass(frozen=True)
class Note:
    """One decision of the reader. `reverse` reads the file the other way, and `action` labels its button."""

    text: str
    action: str = ""
    reverse: ReadOptions | None = None


@dataclass(frozen=True)
class Alternative:
    label: str
    examples: tuple[tuple[str, str], ...]  # (as typed, as it would be read)
    options: ReadOptions
    flag: str  # The same choice on the command line.


class Ambiguous(UserError):
    """The file can be read in several ways. The message is for the command line; the window shows the parts."""

    def __init__(self, question: str, alternatives: tuple[Alternative, ...]) -> None:
        ways = " or ".join(f"{way.flag} ({way.label[0].lower()}{way.label[1:]})" for way in alternatives)
        super().__init__(f"{question} Choose with {ways}.")
        self.question = question
        self.alternatives = alternatives


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    notes: tuple[Note, ...]
    headings: tuple[str, ...]  # Each column's name in the file, before any match to a model's name.
    row_numbers: Rows  # Each row's number in the file, from 1.
    used: ReadOptions  # The sheet, encoding, separator and header in use, whoever chose them.
    sheets: tuple[str, ...] = ()
    unreadable: dict[str, Rows] = field(default_factory=dict)  # By column: rows whose text is not of its kind.
    typed_headings: tuple[str, ...] = ()  # The headings with any stray spaces, repeats and gaps.

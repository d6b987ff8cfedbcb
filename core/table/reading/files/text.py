"""From bytes to text, and finding what separates its fields."""

import io
import re
from collections import Counter
from dataclasses import replace

import chardet

from core.errors import UserError
from core.progress import Progress
from core.table.reading.grid import Text
from core.table.reading.notes import Notes
from core.table.reading.options import NO_SEPARATOR, WIDE_COMMA, Alternative, Ambiguous, ReadOptions
from core.table.reading.values.numbers import number_form
from core.table.reading.words import shape

PIECE = 1 << 19
SAMPLE_BYTES = 20_000
LEAST_CONFIDENCE = 0.02  # Below it chardet has seen too few words: it takes 是 and 否 for Arabic.
USUAL_ENCODINGS = {"GB18030": "Chinese", "Windows-1252": "Western European"}
FOREIGN_WORD = re.compile(rb"\w{0,12}[\x80-\xff][\w\x80-\xff]{0,36}")
OTHER_FORMATS = {
    "a PDF document": rb"%PDF-",
    "an RTF document": rb"\{\\rtf",
    "JSON": rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[',
}


def decode(data: bytes, name: str, encoding: str | None, notes: Notes, progress: Progress) -> tuple[Text, str]:
    """The text as UTF-8 with one kind of line end, and the encoding that it had."""
    if not data or data.isspace():
        raise UserError(f"{name} is empty. Save or export the table again.")
    # chardet holds the GIL, so of a large file it sees one piece: the first that has anything to tell.
    start = next((at for at in range(0, len(data), PIECE) if not data[at : at + PIECE].isascii()), None)
    if encoding is None:
        era = chardet.EncodingEra.MODERN_WEB
        piece_and_more = data[:SAMPLE_BYTES] if start is None else data[start : start + 3 * PIECE]
        piece_and_more = piece_and_more.replace(b"\x1a", b" ")  # The end mark of DOS.
        guess = chardet.detect(piece_and_more, max_bytes=2 * PIECE, encoding_era=era, prefer_superset=True)
        encoding = guess["encoding"]
        if encoding is None:
            raise _not_a_table(name, "neither a workbook nor text in an encoding that could be told (--encoding)")
        if guess["confidence"] < LEAST_CONFIDENCE and encoding not in USUAL_ENCODINGS:
            raise _unclear_encoding(name, encoding, piece_and_more, notes.options)
    try:
        is_ascii = start is None and encoding == "Windows-1252"
        is_ready = is_ascii and b"\r" not in data and b"\0" not in data  # Then a copy would only double the memory.
        text = data if is_ready else _as_utf8(data, "ascii" if is_ascii else encoding, progress)
    except LookupError:
        raise UserError(f'There is no encoding "{encoding}". Try utf-8, gbk, big5 or windows-1252.') from None
    except UnicodeError:
        raise UserError(
            f"{name} is not valid {encoding} text: it has another encoding, or is damaged. "
            "Choose the encoding (--encoding), or save it again as CSV UTF-8."
        ) from None
    for what, opening in OTHER_FORMATS.items():
        if re.match(opening, text):
            raise _not_a_table(name, what)
    if start is not None and not notes.options.encoding and not encoding.lower().startswith("utf"):
        found = FOREIGN_WORD.search(text[:SAMPLE_BYTES])
        example = f', which gives words like "{found[0].decode(errors="ignore")}"' if found else ""
        notes.add(f"The encoding was taken to be {encoding}{example}. If letters look wrong, choose another.")
    return text, encoding


def _unclear_encoding(name: str, guess: str, data: bytes, options: ReadOptions) -> Ambiguous:
    words = list(dict.fromkeys(FOREIGN_WORD.findall(data[:PIECE])))[:3]
    return Ambiguous(
        f"{name} has too few words outside plain English to tell its encoding.",
        tuple(
            Alternative(
                f"The text is {label}",
                tuple((word.decode("ascii", "replace"), word.decode(encoding, "replace")) for word in words),
                replace(options, encoding=encoding),
                f"--encoding {encoding}",
            )
            for encoding, label in (USUAL_ENCODINGS | {guess: guess}).items()
        ),
    )


def _as_utf8(data: bytes, encoding: str, progress: Progress) -> Text:
    text, stream = bytearray(), io.TextIOWrapper(io.BytesIO(data), encoding)
    while piece := stream.read(PIECE // 2):
        progress.report("Reading the text", stream.buffer.tell() / len(data))
        text += (piece if text else piece.lstrip("\ufeff")).encode().replace(b"\0", b"")
    return text


def find_separator(text: Text) -> str:
    sample = text[:SAMPLE_BYTES].decode(errors="ignore")
    if declared := re.match(r'"?sep=(.)', sample, re.IGNORECASE):
        return declared[1]
    if len(text) > SAMPLE_BYTES and sample.count("\n") > 1:
        sample = sample[: sample.rindex("\n")]
    lines = [line for line in re.sub(r'"[^"]*"', "q", sample).split("\n") if line.strip()] or [""]
    found = [mark for mark in "\t;|," if mark in lines[0] or 2 * sum(mark in line for line in lines) > len(lines)]
    if found in ([], [","]) and (alone := _without_separators(lines)):
        return alone
    if len(found) <= 1:
        return found[0] if found else ","
    # Decimal commas can be as regular as separators, so a tie goes to the other mark.
    steady = {mark: max(Counter(line.count(mark) for line in lines if mark in line).values()) for mark in found}
    if max(steady.values()) >= 0.9 * len(lines):
        return max(found, key=steady.__getitem__)
    import clevercsv

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=found)
    return (dialect and dialect.delimiter) or found[0]


def _without_separators(lines: list[str]) -> str | None:
    """The separator, if the lines are one column of numbers with commas in them, or are laid out by other means."""
    wording = [line for line in lines if not _is_number(line)]
    if 2 * len(wording) < len(lines) and not any(re.search(r",(?! )", line) for line in wording):
        return NO_SEPARATOR if any("," in line for line in lines) else ","
    if "," in lines[0]:
        return None
    if WIDE_COMMA in lines[0] and len({line.count(WIDE_COMMA) for line in lines}) == 1:
        return WIDE_COMMA
    fields = [line.split() for line in lines]
    is_aligned = len(fields[0]) > 1 and all(len(row) == len(fields[0]) for row in fields)
    return " " if is_aligned and any(map(_is_number, fields[-1])) else None


def _is_number(word: str) -> bool:
    return number_form(shape(word.strip())) is not None


def _not_a_table(name: str, what: str) -> UserError:
    return UserError(f"{name} is not a table: it is {what}. Open a CSV file or a workbook.")

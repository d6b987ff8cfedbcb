"""Tidying the text of cells, many at a time."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.arrays import Rows
from core.progress import Progress

Item = TypeVar("Item")
CHUNK = 30_000  # Words handled in one call that holds the GIL.
SPACES = " \t\n\r\v\f\x1a\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202a\u202c\u202d\u202f\u2060\u3000\ufeff"
_ERRORS = (  # As Excel writes them in English, German, French and Russian.
    "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #NV #WERT! #BEZUG! #ZAHL! #VALEUR! #NOM? #NOMBRE! "
    "#Н/Д #ДЕЛ/0! #ЗНАЧ! #ССЫЛКА! #ИМЯ? #ЧИСЛО!"
)
_MARKERS = (
    r"na n/a n.a n.a. n/d nd n.d. n.c. nan nat <na> null (null) none nil missing unknown blank (blank) empty tbd k.a. "
    r"\n ? ?? - -- --- – — —— － . .. ... … / \ * 无 無 暂无 暫無 空 空值 缺 缺失 未知 不详 不詳 未填 不明 なし н/д "
    "0000-00-00 00.00.0000 00/00/0000"
)
ERRORS = frozenset(_ERRORS.split())
MARKERS = frozenset([*_MARKERS.split(), *_ERRORS.casefold().split(), "0000-00-00 00:00:00"])
INFINITE = re.compile(r"[+-]?(inf|infinity|∞|[\d.]+e\+?(309|3[1-9]\d|[4-9]\d\d|\d{4,}))", re.IGNORECASE)

# One character for one, so that positions in a word and in its shape agree.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑\xa0\u2009\u202f\u3000’。￥￡", "----    '.¥£"
)
_NINES = str.maketrans("012345678", "9" * 9)
_TEXT_FORMULA = re.compile(r'(?<![^\0])="([^"\0]*)"(?![^\0])')  # How exports keep Excel from dropping zeros.


def in_chunks(work: Callable[[Any], list[Item]], items: Sequence[object] | Rows, progress: Progress) -> list[Item]:
    """`work` on a few items at a time, so that Cancel is heard."""
    done: list[Item] = []
    for start in range(0, len(items), CHUNK):
        progress.check()
        done += work(items[start : start + CHUNK])
    return done


def is_marker(word: str) -> bool:
    return word.casefold() in MARKERS


def shape(text: str) -> str:
    """The text with ordinary characters for full-width ones, and 9 for each digit."""
    return _plain(text).translate(_NINES)


def has_spaces(text: str) -> bool:
    return any(space in text for space in SPACES)


def are_plain_capitals(words: Sequence[str]) -> bool:
    """As IDs and codes often are. No two such words differ only as `loose` overlooks."""
    text = "".join(words)
    return text.isascii() and text == text.upper() and not has_spaces(text) and "." not in text


def tidy(words: Sequence[str]) -> list[str]:
    """Without surrounding spaces, and with accents stored one way."""

    def composed(text: str) -> str:
        text = unicodedata.normalize("NFC", _TEXT_FORMULA.sub(r"\1", text) if '="' in text else text)
        return "\0".join([word.strip(SPACES) for word in text.split("\0")]) if has_spaces(text) else text

    return _changed(words, composed)


def loose(words: Sequence[str]) -> list[str]:
    """Equal for tidy words that differ only by letter case or width, spacing or a final full stop."""

    def folded(text: str) -> str:
        return " ".join(_plain(text).casefold().split()).replace(".\0", "\0")

    return _changed(words, folded)


def repeated(words: Sequence[str], progress: Progress) -> list[int]:
    """The positions of the words that may come more than once. Among a million IDs, this is far quicker than a dict."""
    hashes = np.empty(len(words), np.int64)
    for start in range(0, len(words), CHUNK):
        progress.check()
        hashes[start : start + CHUNK] = np.fromiter(map(hash, words[start : start + CHUNK]), np.int64)
    ranked = np.sort(hashes)
    twice = ranked[1:][ranked[1:] == ranked[:-1]]
    progress.check()
    return np.flatnonzero(pd.Index(hashes).isin(twice)).tolist() if len(twice) else []


def by_shape(words: Sequence[str], progress: Progress) -> Iterator[tuple[str, Rows]]:
    """Each shape with the positions of its words. A column has few shapes, so each is interpreted only once."""
    for start in range(0, len(words), CHUNK):
        progress.check()
        codes, shapes = pd.factorize(np.array(_changed(words[start : start + CHUNK], shape), dtype=object))
        order = np.argsort(codes, kind="stable") + start
        stops = np.bincount(codes).cumsum().tolist()
        for text, first, stop in zip(shapes, [0, *stops], stops, strict=False):
            yield text, order[first:stop]


def characters(words: Sequence[str], positions: Rows) -> NDArray[np.uint8]:
    """Words of one shape as a matrix of ASCII codes."""
    text = _plain("".join([words[position] for position in positions.tolist()]))
    return np.frombuffer(text.encode("ascii", "replace"), np.uint8).reshape(len(positions), -1)


def _plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def _changed(words: Sequence[str], change: Callable[[str], str]) -> list[str]:
    """One call on joined words is many times quicker than a call for each. No cell holds a NUL."""
    changed: list[str] = []
    for start in range(0, len(words), CHUNK):
        chunk = words[start : start + CHUNK]
        after = change(before := "\0".join(chunk) + "\0")
        changed += chunk if after == before else after.split("\0")[:-1]
    return changed

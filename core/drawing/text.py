"""Measuring, shortening and rasterising text at a fraction of what matplotlib's own text costs. Sizes are in pixels."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags, RenderMode
from numpy.typing import NDArray

from core.drawing.style import CHINESE_FAMILY, FONT_FAMILIES, use_fonts

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# Accents, Hebrew, Arabic and the scripts of India join or reorder their letters: those cannot be set one by one.
NEEDS_SHAPING = re.compile("[\u0300-\u036f\u0590-\u1dff\ufb1d-\ufdff\ufe70-\ufeff]")
_LAST_WORDS = re.compile(" .+")
_OR_BLANK = re.compile(r" \(?or blank\)?$")
_ENDING = re.compile(r"[-_.（(].+|\d+$|[^\x00-\u024f]{1,2}$")  # Of a name with no spaces.
_PHASES = 3  # Positions within a pixel at which a glyph is kept.
MARGIN = 2  # Around a bitmap, for glyphs that overhang.


@cache
def font(size: float, bold: bool) -> FontProperties:
    use_fonts()
    families = [*FONT_FAMILIES, "sans-serif"]  # The last is for an SVG viewer that has neither.
    return FontProperties(family=families, size=size, weight="bold" if bold else "normal")


@cache
def _font_files(bold: bool) -> list[str]:
    weight = font(10, bold).get_weight()
    return [findfont(FontProperties(family=[family], weight=weight)) for family in FONT_FAMILIES]


def _face_for(character: str, size: float, bold: bool) -> tuple[Any, int]:
    """The first font that has the character, set to this size, and its glyph there; failing that, an empty box."""
    faces = [get_font(file) for file in _font_files(bold)]
    face = next((face for face in faces if face.get_char_index(ord(character))), faces[0])
    face.set_size(size, 72)
    return face, face.get_char_index(ord(character))


class _Advances(dict[str, float]):
    """The width of each character at size 1."""

    def __init__(self, bold: bool) -> None:
        self._bold = bold

    def __missing__(self, character: str) -> float:
        face, index = _face_for(character, 100, self._bold)
        self[character] = face.load_glyph(index, LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
        return self[character]


_ADVANCE = (_Advances(bold=False).__getitem__, _Advances(bold=True).__getitem__)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(map(_ADVANCE[bold], text))


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def _fitting(text: str, room: float, size: float, bold: bool) -> int:
    """How many of the first characters fit."""
    return bisect_right(list(accumulate(map(_ADVANCE[bold], text[:200]))), room / size + 1e-6)


@lru_cache(maxsize=4096)
def shorten(text: str, room: float, size: float, bold: bool = False) -> str:
    """Cut a text that is too wide, but keep its last words if they are short: similar names often differ only there."""
    text = one_line(text)
    if _fitting(text, room, size, bold) == len(text):
        return text
    room -= text_width("…", size, bold)
    tail = text[len(text) - _fitting(text[::-1], room * 0.45, size, bold) :]
    is_list = text.count(", ") > 1  # Its last item would pass for the end of a range: "July, Aug… April".
    ending = (_OR_BLANK if is_list else _LAST_WORDS if " " in text else _ENDING).search(tail)
    tail = ending[0] if ending else ""
    head = text[: _fitting(text, room - text_width(tail, size, bold), size, bold)]
    head = head[: head.rindex(", ") + 2] if is_list and ", " in head else head.rstrip()
    return f"{head}…{tail}" if room >= 0 else ""


@lru_cache(maxsize=4096)
def wrap(text: str, room: float, size: float, most_lines: int) -> tuple[str, ...]:
    """Break after a comma, or else at a space, or else anywhere. The last line is shortened."""
    text, lines = one_line(text), list[str]()
    while len(lines) < most_lines - 1 and (end := _fitting(text, room, size, False)) < len(text):
        breaks = (text.rfind(mark, end // part, end + 1) + 1 for part in (2, 5) for mark in (", ", " "))
        end = next(filter(None, breaks), end)
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return (*lines, shorten(text, room, size))


def bitmap_rows(size: float) -> tuple[int, int]:
    """The rows of a bitmap above its baseline, and in all."""
    return int(size) + 1, int(size * 1.3) + 2


@lru_cache(maxsize=4096)
def _glyphs(character: str, size: float, bold: bool) -> NDArray[np.uint8]:
    """A character at each position within a pixel, bottom row first. The calls are those of matplotlib's Agg text."""
    above, height = bitmap_rows(size)
    face, index = _face_for(character, size, bold)
    ink = np.zeros((_PHASES + 1, height, int(text_width(character, size, bold)) + 2 * MARGIN + 1), np.uint8)
    for phase, cell in enumerate(ink):
        face._set_transform([[0x10000, 0], [0, 0x10000]], [64 * phase // _PHASES, 0])
        glyph = face._render_glyph(index, LoadFlags.TARGET_LIGHT, RenderMode.NORMAL)
        top, left = above - glyph.top, MARGIN + glyph.left
        part = glyph.buffer[max(-top, 0) : height - top, max(-left, 0) : cell.shape[1] - left]
        cell[max(top, 0) :, max(left, 0) :][: part.shape[0], : part.shape[1]] = part
    face._set_transform([[0x10000, 0], [0, 0x10000]], [0, 0])
    if bold and size >= 12 and face.family_name == CHINESE_FAMILY:  # It has no bold face; smaller, this would blot.
        ink = np.maximum(ink[:-1], ink[1:])
    return ink[:, ::-1].copy()


@lru_cache(maxsize=2048)
def text_bitmap(text: str, size: float, bold: bool, colour: str) -> NDArray[np.uint8]:
    """An RGBA image of the text, bottom row first, put together from glyphs that are each rendered once."""
    advance, pen = _ADVANCE[bold], 0.0
    ink = np.zeros((bitmap_rows(size)[1], int(text_width(text, size, bold)) + 2 * MARGIN + 3), np.uint8)
    for character in text:
        if character != " ":
            left, phase = divmod(round(pen * _PHASES), _PHASES)
            glyph = _glyphs(character, size, bold)[phase]
            cell = ink[:, left : left + glyph.shape[1]]
            np.maximum(cell, glyph, out=cell)
        pen += advance(character) * size
    image = np.empty((*ink.shape, 4), np.uint8)
    image.view(np.uint32).fill(np.frombuffer(bytes.fromhex(colour[1:] + "00"), np.uint32)[0])
    image[..., 3] = ink
    return image

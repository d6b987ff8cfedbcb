"""The badges on cards, and the legend that explains them and the colours."""

from collections.abc import Collection
from dataclasses import dataclass

from core.arrays import Rows
from core.drawing.painter import Painter
from core.drawing.style import Palette
from core.drawing.text import shorten, text_width
from core.drawing.tree.cards import Cards
from core.study.telling.rules import Rules
from core.wording import percent_words

LEGEND_LINE = 18
_SIZE, _KEY, _SPACE, _WIDEST = 11.5, 16, 12, 190


@dataclass(frozen=True)
class Mark:
    sign: str
    words: str
    colour: str  # The name of one in the palette.


EDITED = Mark("✎", "edited by hand", "accent")
CONTRADICTED = Mark("!", "test rows disagree", "warning")
THIN = Mark("?", "few rows", "muted")


def marks_of(rules: Rules, nodes: Rows, contradicted: Collection[int]) -> list[Mark | None]:
    return [
        EDITED if is_edited else CONTRADICTED if node in contradicted else THIN if is_thin else None
        for node, is_edited, is_thin in zip(
            nodes.tolist(), rules.model.edited[nodes], rules.is_thin[nodes], strict=True
        )
    ]


def paint_mark(painter: Painter, mark: Mark, x: float, y: float, radius: float, palette: Palette) -> None:
    colour, radius = getattr(palette, mark.colour), round(radius)
    fill, ink = (palette.background, colour) if mark is THIN else (colour, palette.background)
    painter.box(x - radius, y - radius, 2 * radius, 2 * radius, fill, palette.tint(colour, 0.7), radius=radius)
    painter.text(x + 0.3, y + radius * 0.62, mark.sign, radius * 1.5, ink, True, "center")


class Legend:
    """The target's name, then a key and its words for each colour and each mark in use, in lines of a given width."""

    def __init__(self, cards: Cards, marks: Collection[Mark | None], width: float, most_lines: int = 99) -> None:
        self._palette = cards.palette
        rules, target = cards.rules, cards.rules.target
        title, entries = target.name, list[tuple[str | Mark | None, str]]()
        if target.is_regression:
            lead = "Predicted" if rules.is_tempered else "Weighted mean" if rules.is_weighted else "Mean"
            title = f"{lead} {title}"
            entries += zip(cards.colours, ("below overall", "above overall"), strict=True)
        elif rules.is_rare:
            title, overall = f"{title}: rate of {target.classes[target.focus]}", percent_words(rules.rate[0])
            entries += zip(cards.colours, (f"below {overall}", f"above {overall}"), strict=True)
        else:
            # Of many classes, the largest come first, as the rest may not fit.
            sizes = -rules.tree.class_rows[0] * (len(target.classes) > 6)
            entries += [
                (colour, name) for _, name, colour in sorted(zip(sizes, target.classes, cards.colours, strict=True))
            ]
        used: list[tuple[Mark | None, str]] = [
            (mark, mark.words) for mark in (EDITED, CONTRADICTED, THIN) if mark in marks
        ]
        if target.cutoff is not None:
            used.insert(0, (None, f"cut-off: {percent_words(target.cutoff)} {target.classes[target.focus]}"))
        self.words = "\n".join([title, *(words for _, words in entries)])
        self._title = shorten(title, 1.5 * _WIDEST, _SIZE, True)
        named = min(len(entries), len(self._palette.series) * 3)
        while True:
            rest = [(None, f"and {len(entries) - named} more")] if named < len(entries) else []
            self._flow([*entries[:named], *rest, *used], width)
            if self.lines <= most_lines or named <= 2:
                break
            named -= 1

    def _flow(self, entries: list[tuple[str | Mark | None, str]], width: float) -> None:
        self._placed, x, line = [], text_width(self._title, _SIZE, True) + _SPACE, 0
        for key, words in entries:
            words = shorten(words, _WIDEST, _SIZE)
            length = _KEY * bool(key) + text_width(words, _SIZE)
            if x + length > width:
                x, line = 0, line + 1
            self._placed.append((x, line * LEGEND_LINE, key, words))
            x += length + _SPACE
        self.lines = line + 1

    @property
    def height(self) -> float:
        return self.lines * LEGEND_LINE

    def paint(self, painter: Painter, left: float, top: float) -> None:
        palette, middle = self._palette, top + LEGEND_LINE / 2
        painter.text(left, middle + 4, self._title, _SIZE, palette.text, True)
        for x, y, key, words in self._placed:
            if isinstance(key, Mark):
                paint_mark(painter, key, left + x + 6, middle + y, 6, palette)
            elif key:
                painter.box(left + x + 1, middle + y - 5, 10, 10, key, radius=2)
            painter.text(left + x + _KEY * bool(key), middle + y + 4, words, _SIZE, palette.muted)

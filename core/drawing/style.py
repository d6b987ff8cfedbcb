"""Fonts and colours, for the picture, every chart and the window's theme. Importing it does not load matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from core.resources import RESOURCES

FONT_FILE = RESOURCES / "fonts" / "wqy-microhei.ttc"
CHINESE_FAMILY = "WenQuanYi Micro Hei"
FONT_FAMILIES = ("DejaVu Sans", CHINESE_FAMILY)  # The first comes with matplotlib.


@dataclass(frozen=True)
class Palette:
    is_dark: bool
    background: str  # Of the picture, charts and tables.
    panel: str
    text: str
    muted: str  # Secondary text.
    border: str
    branch: str
    accent: str
    accent_soft: str  # Behind selected text.
    warning: str
    series: tuple[str, ...]  # For classes and chart lines.

    def class_colours(self, classes: Sequence[str]) -> tuple[str, ...]:
        """A colour per class. They go by name, so a class keeps its own when the rows or their order change."""
        rank = {name: place for place, name in enumerate(sorted(classes))}
        return tuple(self.series[rank[name] % len(self.series)] for name in classes)

    def tint(self, colour: str, strength: float) -> str:
        """A colour thinned with the background."""
        return blend(self.background, colour, strength)


# The first eight are after Okabe and Ito's and Paul Tol's schemes. Each later one is as far as it can be from those
# before it, under every kind of colour blindness.
_SERIES = (
    "#3b7dbf", "#e38b29", "#1b9e77", "#cc79a7", "#7ec8ee", "#a8431a", "#ddcc55", "#5b45a8", "#663355", "#bbdd99",
    "#999955", "#44eecc", "#884433", "#775588", "#aa88ee", "#88bb88", "#557777", "#aaddee", "#aa7722", "#553377",
)  # fmt: skip


@lru_cache(maxsize=4096)
def blend(base: str, colour: str, strength: float) -> str:
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(colour[1:]), strict=True)
    return "#" + bytes(round(low + (high - low) * strength) for low, high in pairs).hex()


LIGHT = Palette(
    is_dark=False,
    background="#ffffff",
    panel="#f4f5f7",
    text="#1d2733",
    muted="#5f6b7a",
    border="#d0d6de",
    branch="#c3ccd7",
    accent="#2f72b5",
    accent_soft="#dfe9f6",
    warning="#b3480a",
    series=_SERIES,
)
DARK = Palette(
    is_dark=True,
    background="#1a1f26",
    panel="#232a33",
    text="#e6eaf0",
    muted="#a0abb9",
    border="#414c5a",
    branch="#4a5666",
    accent="#6aaef0",
    accent_soft="#2a415c",
    warning="#ffab66",
    series=tuple(blend(colour, "#ffffff", 0.14) for colour in _SERIES),
)


@cache
def use_fonts() -> None:
    """Make matplotlib show Chinese with no system font, keep $ literal, and write real text into SVG and PDF."""
    import matplotlib
    from matplotlib.font_manager import fontManager

    fontManager.addfont(FONT_FILE)
    # The font has no bold face; without this entry matplotlib complains about each bold label.
    regular = next(entry for entry in reversed(fontManager.ttflist) if entry.name == CHINESE_FAMILY)
    fontManager.ttflist.append(replace(regular, weight=700))
    matplotlib.rcParams.update(
        {"font.family": list(FONT_FAMILIES), "text.parse_math": False, "svg.fonttype": "none", "pdf.fonttype": 42}
    )

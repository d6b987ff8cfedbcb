"""What the evaluation charts share: a title, a plain frame, and drawing at any size."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from core.drawing.painter import DPI
from core.drawing.style import LIGHT, Palette, use_fonts

FONT_SIZE = 8.5
_SVG_SIZE = (330, 260)


@dataclass(frozen=True)
class Chart:
    title: str
    help: str
    draw: Callable[[Axes, Palette], None]
    margins: tuple[int, int, int, int] = (56, 38, 16, 6)  # Left, bottom, right and top, in pixels.

    def figure(self, palette: Palette, width: int, height: int, scale: float = 1) -> Figure:
        """Margins are fixed, because fitting them to the text would double the time of a redraw."""
        use_fonts()
        size = (width / DPI, height / DPI)
        figure = Figure(size, DPI * scale, facecolor=palette.background)
        left, bottom, right, top = self.margins
        area = (left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height)
        axes = figure.add_axes(area, facecolor=palette.background)
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[["left", "bottom"]].set_color(palette.border)
        axes.tick_params(labelsize=FONT_SIZE, labelcolor=palette.muted, length=0)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
            axis.label.set(fontsize=FONT_SIZE, color=palette.muted)
        self.draw(axes, palette)
        return figure

    def svg(self) -> str:
        stream = io.StringIO()
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        self.figure(LIGHT, *_SVG_SIZE).savefig(stream, format="svg", metadata=unsigned)
        return "<svg" + stream.getvalue().partition("<svg")[2]


def guide_line(palette: Palette) -> dict[str, Any]:
    """The look of a line to compare with, such as chance."""
    return {"color": palette.muted, "linewidth": 0.8, "linestyle": (0, (4, 3))}


def percent_tick(share: float, _: object = None) -> str:
    return f"{100 * share:.4g}%"


def shortened(name: str, most: int = 26) -> str:
    """One line of about this many Latin letters' width."""
    name, width = " ".join(name.split()), 0
    for position, letter in enumerate(name):
        width += 2 if letter >= "\u2e80" else 1
        if width > most:
            return name[:position] + "…"
    return name

"""Shapes and text on any matplotlib renderer, in screen units: 96 to the inch, from the top left."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, IdentityTransform

from core.arrays import Floats
from core.drawing.text import MARGIN, NEEDS_SHAPING, bitmap_rows, font, one_line, text_bitmap, text_width
from core.progress import Progress

DPI = 96
_SQUARE = Path.unit_rectangle()
_SHIFTS = {"left": 0.0, "center": 0.5, "right": 1.0}
Align = Literal["left", "center", "right"]


@lru_cache(maxsize=1024)
def _rgba(colour: str | None) -> tuple[float, ...]:
    return to_rgba(colour or "none")


@lru_cache(maxsize=512)
def _rounded(width: float, height: float, radius: float) -> Path:
    near, right, low = radius * 0.45, width, height
    corners = [
        [(right - radius, 0), (right - near, 0), (right, near), (right, radius)],
        [(right, low - radius), (right, low - near), (right - near, low), (right - radius, low)],
        [(radius, low), (near, low), (0, low - near), (0, low - radius)],
        [(0, radius), (0, near), (near, 0), (radius, 0)],
    ]
    codes = [Path.MOVETO, *[Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4] * 4, Path.CLOSEPOLY]
    return Path([(radius, 0), *(point for corner in corners for point in corner), (radius, 0)], codes)


@lru_cache(maxsize=1024)
def _bend(across: float, down: float, tail: float) -> Path:
    """Two corners that stay round however flat the slope between them, so that a thick line has no kinks."""
    upper, lower = 0.36 * down, 0.64 * down
    part = min(0.5, 0.8 * down / (abs(across) or 1))
    x, y = part * across, part * (lower - upper)
    points = [(0, 0), (0, upper), (x, upper + y), (across - x, lower - y), (across, lower), (across, down)]
    codes = [Path.MOVETO, Path.CURVE3, Path.CURVE3, Path.LINETO, Path.CURVE3, Path.CURVE3, Path.LINETO]
    return Path([*points, (across, down + tail)], codes)


class Painter:
    """Collects shapes and texts. `flush` draws all the shapes in one call, then the texts over them."""

    def __init__(self, renderer: Any, scale: float, height: float, progress: Progress) -> None:
        """`scale` is the renderer's units in one of ours, and `height` is in the renderer's."""
        self._renderer, self._scale, self._height = renderer, scale, height / scale
        self._points = scale / renderer.points_to_pixels(1)
        self._progress = progress
        self._is_raster = isinstance(renderer, RendererAgg)
        self._shapes: list[tuple[Any, ...]] = []
        self._texts: list[tuple[float, float, str, float, str, bool, Align]] = []

    def box(
        self, x: float, y: float, width: float, height: float, fill: str | None,
        edge: str | None = None, line: float = 1, radius: float = 0, dashed: bool = False,
    ) -> None:  # fmt: skip
        if self._is_raster:  # Edges on whole pixels stay sharp.
            scale = self._scale
            pixels = max(1, round(line * scale)) if edge else 0
            left, top, half = round(x * scale), round(y * scale), pixels % 2 / 2
            width, height = (round((x + width) * scale) - left) / scale, round(height * scale) / scale
            x, y, line = (left + half) / scale, (top + half) / scale, pixels / scale
        if radius or dashed:
            self._add(_rounded(width, height, radius), x, y, 1, 1, fill, edge, line, dashed)
        else:
            self._add(_SQUARE, x, y, width, height, fill, edge, line)

    def bend(self, x: float, y: float, to_x: float, to_y: float, colour: str, line: float, tail: float = 0) -> None:
        """A curve that leaves and arrives vertically, and then runs on for `tail`."""
        self._add(_bend(round(to_x - x, 1), round(to_y - y, 1), round(tail, 1)), x, y, 1, 1, None, colour, line)

    def segments(self, x: Floats, y: Floats, to_x: Floats, to_y: Floats, colour: str, line: float) -> None:
        """Many straight lines at once."""
        codes = np.tile([Path.MOVETO, Path.LINETO], len(x))
        self._add(Path(np.column_stack([x, y, to_x, to_y]).reshape(-1, 2), codes), 0, 0, 1, 1, None, colour, line)

    def text(
        self, x: float, baseline: float, text: str, size: float, colour: str, bold: bool = False, align: Align = "left"
    ) -> None:
        if text:
            self._texts.append((x, baseline, one_line(text), size, colour, bold, align))

    def _add(
        self, path: Path, x: float, y: float, across: float, down: float,
        fill: str | None, edge: str | None, line: float, dashed: bool = False,
    ) -> None:  # fmt: skip
        dashes = (0, (3 * self._points, 2.5 * self._points)) if dashed else (0, None)
        matrix = (across, 0, x, 0, down, y, 0, 0, 1)
        self._shapes.append((path, matrix, _rgba(fill), _rgba(edge), line * self._points if edge else 0, dashes))

    def flush(self) -> None:
        context = self._renderer.new_gc()
        if self._shapes:
            context.set_snap(False)
            paths, matrices, fills, edges, lines, dashes = zip(*self._shapes, strict=True)
            self._renderer.draw_path_collection(
                context, Affine2D().scale(self._scale, -self._scale).translate(0, self._height * self._scale),
                paths, np.array(matrices, float).reshape(-1, 3, 3), np.zeros((1, 2)), IdentityTransform(),
                np.array(fills), np.array(edges), np.array(lines), dashes, [True], [None], "screen",
                hatchcolors=np.empty((0, 4)),
            )  # fmt: skip
        anchor = None if self._is_raster else Text()
        for done, (x, baseline, text, size, colour, bold, align) in enumerate(self._texts):
            left = (x - _SHIFTS[align] * text_width(text, size, bold)) * self._scale
            down, up = baseline * self._scale, (self._height - baseline) * self._scale
            if self._is_raster and not NEEDS_SHAPING.search(text):
                above, rows = bitmap_rows(size * self._scale)
                bitmap = text_bitmap(text, size * self._scale, bold, colour)
                self._renderer.draw_image(context, round(left) - MARGIN, round(up) + above - rows, bitmap)
                continue
            self._progress.report("Drawing the tree", done / len(self._texts))
            if anchor:  # An SVG viewer may lack the font; anchored, its own stays aligned.
                anchor.set_position((x * self._scale, up))
                anchor.set_horizontalalignment(align)
            context.set_foreground(colour)
            y = down if self._renderer.flipy() else up
            self._renderer.draw_text(context, left, y, text, font(size * self._points, bold), 0, mtext=anchor)
        context.restore()
        self._shapes, self._texts = [], []


class Painting(Artist):
    """The one artist of a figure whose content is all painted by `paint`."""

    def __init__(self, paint: Callable[[Painter], None], scale: float = 1, progress: Progress | None = None) -> None:
        super().__init__()
        self._paint, self._scale, self._progress = paint, scale, progress or Progress()

    def draw(self, renderer: Any) -> None:
        figure: Any = self.figure
        painter = Painter(renderer, self._scale * figure.dpi / DPI, figure.bbox.height, self._progress)
        self._paint(painter)
        painter.flush()

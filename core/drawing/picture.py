"""The tree as a PNG, SVG or PDF file."""

import math
from dataclasses import replace
from typing import IO

import numpy as np
from matplotlib.figure import Figure

from core.arrays import Rows
from core.drawing.painter import DPI, Painter, Painting
from core.drawing.style import LIGHT
from core.drawing.text import text_width
from core.drawing.tree.camera import Camera
from core.drawing.tree.cards import SMALL_SIZE, TEXT_SIZE, Cards
from core.drawing.tree.layout import lay_out, shown_nodes, unfold_some
from core.drawing.tree.marks import LEGEND_LINE, Legend, marks_of
from core.drawing.tree.scene import LINE, Scene
from core.errors import UserError
from core.model.model import Model
from core.progress import Progress
from core.study.telling.rules import Rules

EXPORTED_NODES = 300
_MARGIN = 16
_MOST_PIXELS, _MOST_SIDE = 60e6, 32_000  # Beyond these, programs that open a PNG give up.
_MOST_PDF_SIDE = 200 * DPI
_NO_DATE = {"png": None, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def save_picture(
    model: Model, stream: IO[bytes], format: str, whole: bool = False,
    nodes: Rows | None = None, progress: Progress | None = None,
) -> str:  # fmt: skip
    """Draw the whole tree, the given nodes, or by default about 300. Gives the note that says so if some are folded."""
    tree, cards = model.tree, Cards(Rules(model), LIGHT, TEXT_SIZE)
    if nodes is None:
        unfolded = ~tree.is_leaf if whole else unfold_some(tree, np.zeros(len(tree), bool), EXPORTED_NODES - 1)
        nodes = shown_nodes(tree, unfolded)
    layout = lay_out(tree, nodes, cards.width, cards.spacing.card_width + 40)
    note = f"Folded to {len(nodes):,} of the tree's {len(tree):,} nodes." if len(nodes) < len(tree) else ""

    lines = cards.label_lines(layout, TEXT_SIZE)
    drawn_width = layout.span[1] - layout.span[0]
    branch = min(30 + drawn_width / 90, 70)
    spacing = replace(cards.spacing, label=8 + lines * TEXT_SIZE * LINE, branch=branch)
    width = math.ceil(max(drawn_width, 340, text_width(note, SMALL_SIZE)) + 2 * _MARGIN)
    legend = Legend(cards, set(marks_of(cards.rules, nodes, ())), width - 2 * _MARGIN)
    top = _MARGIN + legend.height + LEGEND_LINE * bool(note) + 8
    height = math.ceil(top + spacing.height(layout.levels) + _MARGIN / 2)
    scene = Scene(cards, layout, spacing, Camera(1, (width - sum(layout.span)) / 2, top))

    scale = 1.0
    if format == "png":
        scale = min(2.5, _MOST_SIDE / max(width, height), math.sqrt(_MOST_PIXELS / width / height))
        if scale < 0.6:
            raise UserError(f"{len(nodes):,} nodes are too many for a legible PNG. Export as SVG or PDF instead.")
    shrink = min(1, _MOST_PDF_SIDE / max(width, height)) if format == "pdf" else 1

    def paint(painter: Painter) -> None:
        legend.paint(painter, _MARGIN, _MARGIN / 2)
        painter.text(_MARGIN, _MARGIN / 2 + legend.height + 13, note, SMALL_SIZE, LIGHT.muted)
        scene.paint(painter, width, height)

    figure = Figure((width * shrink / DPI, height * shrink / DPI), DPI, facecolor=LIGHT.background)
    figure.add_artist(Painting(paint, shrink, progress))
    figure.savefig(stream, format=format, dpi=DPI * scale, metadata=_NO_DATE[format])
    return note

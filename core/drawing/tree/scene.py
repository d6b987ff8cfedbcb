"""Painting the part of a laid-out tree that is in view."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.arrays import Floats, Rows
from core.drawing.painter import Painter
from core.drawing.style import blend
from core.drawing.text import shorten, text_width, wrap
from core.drawing.tree.camera import DETAILED_ZOOM, WORDLESS_ZOOM, Camera
from core.drawing.tree.cards import BRIEF_SIZE, CARD_LINE, LEAD_SIZE, PADDING, SMALL_SIZE, TEXT_SIZE, Card, Cards, Pair
from core.drawing.tree.layout import CAPTION, Layout, Spacing
from core.drawing.tree.marks import Mark, marks_of, paint_mark
from core.wording import counted

LINE = 1.2  # Of the size of the letters.
_THICKEST = 18
_SHAPELESS_ZOOM = 0.16  # Below this, a tree is drawn as a silhouette.
_MOST_CROSSING = 60  # Branches that only cross the view, as those of a split with thousands do.


def _size(size: float) -> float:
    """Few sizes of letters keep the glyph cache small."""
    return round(size * 2) / 2 if size < 14 else round(size)


def letter_size(zoom: float) -> float:
    """Letters shrink less than the picture does."""
    return _size(TEXT_SIZE * zoom if zoom >= 1 else min(BRIEF_SIZE * zoom, 10.2 + 1.8 * zoom))


@dataclass(frozen=True)
class Emphasis:
    selected: int | None = None
    lit: frozenset[int] = frozenset()  # The path of a row.
    contradicted: frozenset[int] = frozenset()
    ghosts: bool = False


@dataclass(frozen=True, eq=False)
class Scene:
    cards: Cards
    layout: Layout
    spacing: Spacing
    camera: Camera
    emphasis: Emphasis = field(default_factory=Emphasis)

    @cached_property
    def x(self) -> Floats:
        return self.layout.x * self.camera.zoom_across + self.camera.x

    @cached_property
    def y(self) -> Floats:
        return self.layout.level * (self.spacing.pitch * self.camera.zoom_down) + self.camera.y

    def part_at(self, x: float, y: float) -> tuple[int, str] | None:
        """The node at a point of the screen, and whether the point is on its label, card or caption."""
        spacing, down = self.spacing, self.camera.zoom_down
        level, within = divmod((y - self.camera.y) / down + spacing.label, spacing.pitch)
        begin, end = np.searchsorted(self.layout.level, [level, level + 1])
        within -= spacing.label
        if begin == end or within > spacing.card_height + CAPTION:
            return None
        place = begin + int(abs(self.x[begin:end] - x).argmin())
        part = "label" if within < 0 else "card" if within <= spacing.card_height else "caption"
        width = spacing.card_width if part == "card" else self.layout.width[place]
        is_on = abs(self.x[place] - x) <= max(width * self.camera.zoom_across / 2, 3)
        return (int(self.layout.nodes[place]), part) if is_on else None

    def paint(self, painter: Painter, width: float, height: float) -> None:
        layout, pitch = self.layout, self.spacing.pitch * self.camera.zoom_down
        x, from_x, reach = self.x, self.x[layout.above], layout.room * (self.camera.zoom_across / 2)
        in_rows = (self.y > -pitch) & (self.y < height + pitch)
        in_view = in_rows & (x + reach > 0) & (x - reach < width)
        crossing = np.flatnonzero(in_rows & ~in_view & (np.maximum(x, from_x) > 0) & (np.minimum(x, from_x) < width))
        places = np.flatnonzero(in_view)
        branches = np.append(places, crossing[:: len(crossing) // _MOST_CROSSING + 1])
        if self.camera.zoom < _SHAPELESS_ZOOM:
            self.paint_silhouette(painter, self.thinned(branches))
            return
        self._paint_branches(painter, branches[branches > 0])
        cards, nodes = self.cards, layout.nodes[places]
        colours = [cards.colours[hue] for hue in cards.hues(nodes).tolist()]
        marks = marks_of(cards.rules, nodes, self.emphasis.contradicted)
        for place, colour, strength, mark in zip(
            places.tolist(), colours, cards.strengths(nodes).tolist(), marks, strict=True
        ):
            self._paint_node(painter, place, colour, strength, mark)

    def thinned(self, places: Rows) -> Rows:
        """One node for each cell of 3 x 3 pixels."""
        cells = (self.y[places] // 3) * 1e9 + self.x[places] // 3
        return places[np.unique(cells, return_index=True)[1]]

    def paint_silhouette(self, painter: Painter, places: Rows) -> None:
        layout, palette, above = self.layout, self.cards.palette, self.layout.above[places]
        width = max(self.spacing.card_width * self.camera.zoom_across, 2)
        height = max(min(self.spacing.card_height * self.camera.zoom_down, width), 2)
        x, y = self.x[places], self.y[places] + height / 2
        painter.segments(self.x[above], self.y[above] + height / 2, x, y, palette.branch, 1)
        hues = np.where(layout.is_open[places], -1, self.cards.hues(layout.nodes[places]))
        for hue in np.unique(hues).tolist():
            own, colour = hues == hue, palette.branch if hue < 0 else self.cards.colours[hue]
            painter.segments(x[own] - width / 2, y[own], x[own] + width / 2, y[own], colour, height)
        selected = self.emphasis.selected
        if selected is not None and (place := layout.place_of(selected)) is not None:
            painter.box(self.x[place] - width / 2 - 2, self.y[place] - 2, width + 4, height + 4, None, palette.text)

    @cached_property
    def _text_size(self) -> float:
        return letter_size(self.camera.zoom)

    @cached_property
    def _small_size(self) -> float:
        return _size(max(SMALL_SIZE * self.camera.zoom, self._text_size - 1, min(self._text_size, 9)))

    def _label_lines(self, place: int) -> tuple[str, ...]:
        size, zoom = self._text_size, self.camera.zoom
        if zoom < WORDLESS_ZOOM or not place:
            return ()
        room = self.layout.room[place] * self.camera.zoom_across
        most_lines = max(1, int(self.spacing.label * zoom / (size * LINE) + 0.1))
        return wrap(self.cards.label(int(self.layout.nodes[place])), int(room) + 2, size, most_lines)

    def _paint_branches(self, painter: Painter, places: Rows) -> None:
        layout, spacing, camera, palette = self.layout, self.spacing, self.camera, self.cards.palette
        nodes, above = layout.nodes[places], layout.above[places]
        thickest = min(_THICKEST, 0.6 * spacing.branch) * camera.zoom
        lines = self.cards.rules.share[nodes] * thickest + 1
        worded = camera.zoom >= WORDLESS_ZOOM
        from_y = self.y[above] + (spacing.card_height + CAPTION * worded) * camera.zoom_down
        to_y = self.y[places] - spacing.label * camera.zoom_down * worded
        line_height = self._text_size * LINE
        is_lit = np.isin(nodes, list(self.emphasis.lit))
        lines = np.where(is_lit, np.maximum(lines, 2), lines)
        order = np.argsort(is_lit, kind="stable")  # A lit path is drawn over the others.
        ends = np.column_stack([self.x[above], from_y, self.x[places], to_y, lines])[order].tolist()
        for place, lit, (x, y, to_x, top, line) in zip(places[order].tolist(), is_lit[order], ends, strict=True):
            # Under a band made for two lines, a label of one line leaves a gap to bridge.
            gap = spacing.label * camera.zoom - (len(self._label_lines(place)) + 0.5) * line_height
            painter.bend(x, y, to_x, top, palette.accent if lit else palette.branch, line, max(gap, 0) * worded)

    def _paint_node(self, painter: Painter, place: int, colour: str, strength: float, mark: Mark | None) -> None:
        cards, palette, zoom, emphasis = self.cards, self.cards.palette, self.camera.zoom, self.emphasis
        node, x, y = int(self.layout.nodes[place]), float(self.x[place]), float(self.y[place])
        width, height = (
            self.spacing.card_width * self.camera.zoom_across,
            self.spacing.card_height * self.camera.zoom_down,
        )
        left, radius = x - width / 2, round(6 * zoom**0.7)
        fill, edge, line = palette.background, palette.border, max(1, zoom * 0.9)
        if cards.tree.is_leaf[node] or zoom < WORDLESS_ZOOM:
            depth = 0.08 + round(strength, 1) * (0.3 if cards.is_scaled else 0.18) + 0.3 * (zoom < WORDLESS_ZOOM)
            fill, edge = palette.tint(colour, depth), palette.tint(colour, depth + 0.32)
        if node == emphasis.selected or node in emphasis.lit:
            edge, line = palette.text if node == emphasis.selected else palette.accent, 2 * line
        painter.box(left, y, width, height, fill, edge, line, radius)
        if zoom < WORDLESS_ZOOM:
            return
        self._paint_card(painter, cards[node], left, y, width)
        size = self._text_size
        for rise, words in enumerate(reversed(self._label_lines(place))):
            baseline = y - size * (0.2 + LINE * rise) - 3 * zoom
            painter.text(x, baseline, words, size, palette.text, align="center")
        self._paint_caption(painter, place, x, y + height)
        if mark:
            paint_mark(painter, mark, left + width, y - 1, 7.5 * zoom**0.5, palette)

    def _paint_caption(self, painter: Painter, place: int, x: float, top: float) -> None:
        cards, palette, zoom, size = self.cards, self.cards.palette, self.camera.zoom, self._text_size
        node, band = int(self.layout.nodes[place]), CAPTION * zoom
        if self.layout.is_open[place]:
            room = int(self.layout.room[place] * self.camera.zoom_across) + 2
            name = shorten(cards.column(node), room, size, True)
            note = " (blanks shared)" if cards.shares_blanks(node) else ""
            name_width, note_width = text_width(name, size, True), text_width(note, size - 1)
            if name_width + note_width > room:
                note, note_width = "", 0
            baseline = top + band / 2 + size * 0.38
            painter.text(x - note_width / 2, baseline, name, size, palette.text, True, "center")
            painter.text(x + (name_width - note_width) / 2, baseline, note, size - 1, palette.muted)
            return
        is_folded, pruned = self.layout.is_folded[place], int(cards.model.pruned_leaves[node])
        if not (is_folded or (pruned and self.emphasis.ghosts)):
            return
        size = min(self._small_size, _size(11 * max(zoom, 1)))
        if is_folded:
            ways = [
                f"+ {counted(cards.tree.leaves_below[node], 'leaf', 'leaves')}",
                f"+ {cards.tree.leaves_below[node]:,}",
            ]
        else:
            ways = [f"{counted(pruned, 'leaf', 'leaves')} pruned", f"{pruned:,} pruned", f"−{pruned:,}"]
            ways = ways[zoom < DETAILED_ZOOM :]
        words = next(
            (way for way in ways if text_width(way, size) < self.layout.width[place] * self.camera.zoom_across - 8),
            ways[-1],
        )
        width, height = text_width(words, size) + size * 1.1, min(size * 1.6, band)
        pill_top = top + max(band - height, 1.5)
        ink, faint = (palette.accent,) * 2 if is_folded else (palette.muted, palette.tint(palette.muted, 0.6))
        fill, edge = (palette.accent_soft, None) if is_folded else (None, faint)
        painter.box(x - 0.5, top + 1, 1, pill_top - top - 1, faint)
        painter.box(
            x - width / 2, pill_top, width, height, fill, edge, radius=round(height * 0.4), dashed=not is_folded
        )
        painter.text(x, pill_top + height / 2 + size * 0.38, words, size, ink, align="center")

    def _paint_card(self, painter: Painter, card: Card, left: float, top: float, width: float) -> None:
        zoom, (padding, lines) = self.camera.zoom, self._card_plan
        left, width = left + padding, width - 2 * padding
        self._paint_bar(painter, card, left, top + 27.5 * zoom, width, 7 * zoom)
        said = ""
        for row, (whole, brief, (baseline, sizes, is_brief)) in enumerate(
            zip(card.lines, card.in_brief, lines, strict=False)
        ):
            bold, colour = not row, self._small_ink if row else self.cards.palette.text
            repeats = whole[1] == said  # A first line in brief may have taken over the end of this one.
            first, second = pair = brief if is_brief or repeats or _pair_width(whole, sizes, bold) > width else whole
            said = second
            if _pair_width(pair, sizes, bold) > width + 1:
                if row or self.cards.is_scaled:  # A class keeps its share, or the one below would be read for it.
                    second = ""
                if row == 1 and text_width(first, sizes[0]) > width + 2:
                    first = first.split()[0]  # The count alone.
                room = width - _pair_width(("", second), sizes, bold) if second else width + 2
                first = shorten(first, int(room), sizes[0], bold)
            painter.text(left, top + baseline, first, sizes[0], colour, bold)
            painter.text(left + width, top + baseline, second, sizes[1], colour, align="right")

    @cached_property
    def _card_plan(self) -> tuple[float, list[tuple[float, tuple[float, float], bool]]]:
        """The padding; and for each line its baseline, its two sizes of letters, and whether it is said in brief."""
        zoom, size = self.camera.zoom, self._text_size
        padding = (PADDING if zoom >= DETAILED_ZOOM else PADDING - 1.5) * zoom
        room, plan = self.spacing.card_width * self.camera.zoom_across - 2 * padding, []
        for row, typical in enumerate(self.cards.typical_lines):  # One decision for all, so that they read alike.
            sizes = (self._small_size,) * 2 if row else (max(size, _size(LEAD_SIZE * zoom)), self._small_size)
            baseline = (28.5 + CARD_LINE * row if row else 15) * zoom + sizes[0] * 0.37
            plan.append((baseline, sizes, _pair_width(typical, sizes, not row) > room))
        return padding, plan

    @cached_property
    def _small_ink(self) -> str:
        """Darker than muted text, as it stands on a tint."""
        return blend(self.cards.palette.muted, self.cards.palette.text, 0.25)

    def _paint_bar(self, painter: Painter, card: Card, left: float, top: float, width: float, height: float) -> None:
        palette = self.cards.palette
        if card.tick is not None or not card.bar:
            painter.box(left, top, width, height, palette.tint(palette.muted, 0.2))
        for start, end, colour in card.bar:
            painter.box(left + start * width, top, (end - start) * width, height, colour)
        if card.tick is not None:
            painter.box(
                left + card.tick * (width - 1),
                top - height * 0.25,
                max(1, round(height / 5)),
                height * 1.5,
                palette.text,
            )


def _pair_width(texts: Pair, sizes: tuple[float, float], bold: bool) -> float:
    return text_width(texts[0], sizes[0], bold) + text_width(texts[1], sizes[1]) + 3

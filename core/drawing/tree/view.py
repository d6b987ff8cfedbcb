"""A tree as the user looks around in it: folds, zoom and selection, which outlast a change of the tree."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.arrays import Mask
from core.drawing.painter import Painter
from core.drawing.style import Palette
from core.drawing.tree.arrangement import Arrangement, ancestors, find, standing_in
from core.drawing.tree.camera import DETAILED_ZOOM, LEGIBLE_ZOOM, MOST_ZOOM, WORDLESS_ZOOM, Camera
from core.drawing.tree.cards import Cards
from core.drawing.tree.layout import CAPTION, Layout, Spacing
from core.drawing.tree.marks import CONTRADICTED, EDITED, THIN, Legend, marks_of
from core.drawing.tree.overview import Overview
from core.drawing.tree.scene import LINE, Emphasis, Scene, letter_size
from core.model.model import Model
from core.study.telling.rules import Rules

MARGIN = 8
BUTTONS_WIDTH = 170  # Left free beside the legend.
_LARGEST_FIT, _MOST_STRETCH = 1.1, 1.45
_EASY_BRANCH, _TALLEST_BRANCH = 32, 64
# Nodes give up their places only for a picture with this many times the nodes, or the zoom.
_MANY_MORE, _MUCH_LARGER = 1.4, 1.7
_KEPT_FRAMINGS = 6


class TreeView:
    layout: Layout
    spacing: Spacing
    camera: Camera
    is_fitted: bool  # Until the user zooms, pans or folds.
    has_own_folds: bool

    def __init__(self, model: Model, palette: Palette, width: float, height: float, emphasis: Emphasis) -> None:
        self.width, self.height, self.emphasis = width, height, emphasis
        self.cards = Cards(Rules(model), palette)
        self._arrangement = Arrangement()
        self._overview: Overview | None = None
        self._framings: list[tuple[Layout, Spacing, Camera]] = []  # Of the fitted view, the one in use first.
        self.fold_to_fit()

    @property
    def scene(self) -> Scene:
        return Scene(self.cards, self.layout, self.spacing, self.camera, self.emphasis)

    def show(self, model: Model, selected: int | None) -> None:
        """Go over to another tree. The nodes that both have stay where they are, as far as they can."""
        before, tree = self.cards.model, model.tree
        self.cards = Cards(Rules(model), self.cards.palette)
        # Marks stay on the leaves that both trees have, or they would blink until the test rows are counted anew.
        marked = np.isin(tree.identity, before.tree.identity[list(self.emphasis.contradicted)]) & tree.is_leaf
        self.emphasis = replace(
            self.emphasis, selected=selected, contradicted=frozenset(np.flatnonzero(marked).tolist())
        )
        has_other_root = min(len(tree), len(before.tree)) > 1 and tree.identity[1] != before.tree.identity[1]
        if has_other_root or model.target.name != before.target.name:
            self.fold_to_fit()
            return
        arrangement, required, top = self._arrangement, self._required(), self.top
        self._make_legend()
        if not self.is_fitted:
            self._unfold(arrangement.carried_over(tree, required))
            return
        if self.top > top:
            self._framings = []
        fresh = arrangement.to_fit(self.cards, required, *self._area)
        for index, (frame, spacing, camera) in enumerate(self._framings):
            kept = standing_in(frame, self.cards, required)
            if kept and not self._is_clearly_better(fresh, kept, spacing, camera):
                self._framings.insert(0, self._framings.pop(index))
                self.layout, self.spacing, self.camera = kept, spacing, camera if index else self.camera
                arrangement.adopt(frame)
                arrangement.remember(kept)
                self.bring_into_view(*([] if selected is None else [selected]))
                return
        self._adopt(fresh)

    def set_palette(self, palette: Palette) -> None:
        self.cards = Cards(self.cards.rules, palette)
        self._overview = None
        self._make_legend()

    def emphasise(self, **changes: object) -> None:
        self.emphasis, top = replace(self.emphasis, **changes), self.top  # type: ignore[arg-type]
        self._make_legend()
        if self.is_fitted and self.top > top:  # A further line of the legend would cover the root.
            self.fold_to_fit()

    def resize(self, width: float, height: float) -> None:
        self.camera = self.camera.moved((width - self.width) / 2, 0)
        self.width, self.height = width, height
        if self.is_fitted:
            self.fold_to_fit()
        else:
            self._make_legend()
            self.pan(0, 0)

    def fold_to_fit(self, revealing: Iterable[int] = ()) -> None:
        """Show as much of the tree as is legible, and keep doing so as the tree and the window change."""
        self._make_legend()
        self.is_fitted, self.has_own_folds, self._framings = True, False, []
        required = self._required() | ancestors(self.cards.tree, revealing)
        self._adopt(self._arrangement.to_fit(self.cards, required, *self._area))

    def fit(self) -> None:
        """Bring all that is unfolded into view."""
        if not self.has_own_folds:
            self.fold_to_fit()
        else:
            self.layout = self._arrangement.tidy(self.cards, self._arrangement.remembered(self.cards.tree))
            self._arrangement.keep_places(self.layout)
        self._frame(self._zoom_to_fit(self.layout))

    def set_unfolded(self, node: int, is_unfolded: bool, all_below: bool = False) -> None:
        tree = self.cards.tree
        unfolded, own = self._arrangement.remembered(tree), np.arange(len(tree)) == node
        unfolded[own | tree.below(own) if all_below else own] = is_unfolded
        self.is_fitted, self.has_own_folds = False, True
        self._unfold(unfolded, node)
        if is_unfolded and not tree.is_leaf[node]:
            children = tree.children(node)
            self.bring_into_view(children[-1], children[0], node)

    def reveal(self, *nodes: int) -> None:
        """Unfold and pan until these nodes show, the last one for certain."""
        if any(self.layout.place_of(node) is None for node in nodes):
            tree = self.cards.tree
            if self.is_fitted:
                self.fold_to_fit(nodes)
            else:
                self._unfold(self._arrangement.remembered(tree) | ancestors(tree, nodes))
        self.bring_into_view(*nodes)

    def bring_into_view(self, *nodes: int) -> None:
        spacing, zoom, down = self.spacing, self.camera.zoom_across, self.camera.zoom_down
        for place in map(self.layout.place_of, nodes):
            if place is not None:
                scene, half = self.scene, self.layout.width[place] * zoom / 2
                x, top = scene.x[place], scene.y[place] - spacing.label * down * (place > 0)
                bottom = scene.y[place] + (spacing.card_height + CAPTION) * down
                across = max(MARGIN / 2 + half - x, 0) or min(self.width - MARGIN / 2 - half - x, 0)
                self.camera = self.camera.moved(across, max(self.top - top, 0) or min(self.height - 3 - bottom, 0))
                if overview := self.overview:
                    scene = self.scene
                    bottom = scene.y[place] + spacing.card_height * down
                    self.camera = self.camera.moved(0, -overview.cover(scene.x[place] + half, bottom))

    def pan(self, across: float, down: float) -> None:
        """Some of the picture always stays in view."""
        camera, (left, right), keep = self.camera.moved(across, down), self.layout.span, 60
        tall = self.spacing.height(self.layout.levels) * camera.zoom_down
        x = min(max(camera.x, keep - right * camera.zoom_across), self.width - keep - left * camera.zoom_across)
        self.camera = replace(camera, x=x, y=min(max(camera.y, self.top + min(keep, tall) - tall), self.height - keep))
        self.is_fitted = False

    def zoom_by(self, factor: float, x: float, y: float) -> None:
        least = min(self._zoom_to_fit(self.layout), self.camera.zoom, WORDLESS_ZOOM)
        self.camera = replace(self.camera, least_zoom_down=self._least_zoom_down())
        self.camera = self.camera.zoomed(min(max(self.camera.zoom * factor, least), MOST_ZOOM), x, y)
        self.pan(0, 0)

    @property
    def focus(self) -> tuple[float, float]:
        """What a zoom by key or button centres on: the selected node if it is in view, or else the top of the view."""
        if self.emphasis.selected is not None and (place := self.layout.place_of(self.emphasis.selected)) is not None:
            x, y = self.scene.x[place], self.scene.y[place]
            if 0 < x < self.width and 0 < y < self.height:
                return x, y
        return self.width / 2, self.top if self.camera.y >= 0 else self.height / 2

    def is_folded(self, node: int) -> bool:
        place = self.layout.place_of(node)
        return place is not None and bool(self.layout.is_folded[place])

    def part_at(self, x: float, y: float) -> tuple[int, str] | None:
        is_covered = y < self.legend.height or (self.overview and self.overview.contains(x, y))
        return None if is_covered else self.scene.part_at(x, y)

    def words_at(self, x: float, y: float) -> str:
        """What hovering here says, with nothing shortened."""
        if not (hit := self.part_at(x, y)):
            return self.legend.words if y < self.legend.height else ""
        (mark,) = marks_of(self.cards.rules, np.array([hit[0]]), self.emphasis.contradicted)
        notes = [mark.words.capitalize() + "."] if mark else []
        notes += ["Folded: click the leaf count to unfold."] if self.is_folded(hit[0]) else []
        return "\n".join([self.cards.words(hit[0]), *notes])

    def neighbour(self, node: int, across: int, down: int) -> int:
        """Where an arrow key leads: to the parent, the largest child, or the next node on the same level."""
        tree, layout = self.cards.tree, self.layout
        if down:
            below = max(tree.children(node), key=tree.rows.__getitem__, default=node)
            return below if down > 0 else max(int(tree.parent[node]), 0)
        place = layout.place_of(node) or 0
        beside = min(max(place + across, 0), len(layout.nodes) - 1)
        return int(layout.nodes[beside]) if layout.level[beside] == layout.level[place] else node

    @property
    def overview(self) -> Overview | None:
        """None while all is in view."""
        camera, (left, right) = self.camera, self.layout.span
        bottom = camera.y + (self.spacing.height(self.layout.levels) - CAPTION) * camera.zoom_down
        in_width = (
            camera.x + left * camera.zoom_across >= -1 and camera.x + right * camera.zoom_across <= self.width + 1
        )
        if in_width and camera.y >= self.top - MARGIN and bottom <= self.height:
            return None
        if self._overview is None or not self._overview.suits(self.scene, self.width, self.height):
            self._overview = Overview(self.scene, self.width, self.height)
        return self._overview

    def paint(self, painter: Painter) -> None:
        scene = self.scene
        scene.paint(painter, self.width, self.height)
        painter.flush()
        painter.box(0, 0, self.width, self.top - MARGIN + 2, self.cards.palette.background)
        self.legend.paint(painter, 12, 2)
        if overview := self.overview:
            overview.paint(painter, scene)

    @property
    def top(self) -> float:
        return self.legend.height + MARGIN

    @property
    def _area(self) -> tuple[float, float]:
        return max(self.width - 2 * MARGIN, 1), max(self.height - self.top - 4, 1)

    def _make_legend(self) -> None:
        cards = self.cards
        used = {
            EDITED: cards.model.edited.any(),
            CONTRADICTED: self.emphasis.contradicted,
            THIN: cards.rules.is_thin.any(),
        }
        marks = [mark for mark, is_used in used.items() if is_used]
        self.legend = Legend(cards, marks, self.width - BUTTONS_WIDTH, 1 + int(self.height > 500))

    def _required(self) -> Mask:
        """The selection and the hand edits always show."""
        edited, selected = self.cards.model.edited, self.emphasis.selected
        nodes = np.flatnonzero(edited).tolist() + ([] if selected is None else [selected])
        return ancestors(self.cards.tree, nodes) | edited

    def _is_clearly_better(self, fresh: Layout, kept: Layout, spacing: Spacing, camera: Camera) -> bool:
        return bool(
            (kept.is_folded.any() and not fresh.is_folded.any())
            or len(fresh.nodes) > _MANY_MORE * len(kept.nodes)
            or self._zoom_to_fit(fresh) > _MUCH_LARGER * camera.zoom
            or spacing.card_height != self.cards.spacing.card_height
            or spacing.card_width < self.cards.spacing.card_width
        )

    def _adopt(self, layout: Layout) -> None:
        self._arrangement.adopt(layout)
        self.layout = layout
        zoom = self._zoom_to_fit(layout)
        if zoom < 0.82 * LEGIBLE_ZOOM:  # It takes panning anyway, so it may as well be easy to read.
            zoom = min(max(self._area[1] / self.cards.spacing.height(layout.levels), LEGIBLE_ZOOM), 0.62)
        self._frame(zoom)
        if self.emphasis.selected is not None:
            self.bring_into_view(self.emphasis.selected)
        self._framings = [(layout, self.spacing, self.camera), *self._framings][:_KEPT_FRAMINGS]

    def _zoom_to_fit(self, layout: Layout) -> float:
        (width, height), (left, right) = self._area, layout.span
        tight = height / self.cards.spacing.height(layout.levels)
        airy = height / replace(self.cards.spacing, branch=_EASY_BRANCH).height(layout.levels)
        # Branches get more than the least height, unless that would cost the cards their detail or their ease.
        down = max(airy, DETAILED_ZOOM if tight >= DETAILED_ZOOM else min(tight, 0.56))
        return min(_LARGEST_FIT, width / (right - left), down)

    def _least_zoom_down(self) -> float:
        return min(WORDLESS_ZOOM, self._area[1] / self.spacing.height(self.layout.levels))

    def _frame(self, zoom: float) -> None:
        """Centre the picture. Spare width goes to the cards; spare height to the labels, then to the branches."""
        layout, spacing, (width, height) = self.layout, self.cards.spacing, self._area
        worded = max(zoom, WORDLESS_ZOOM)
        spare = max(height / worded - spacing.height(layout.levels), 0) / max(layout.levels - 1, 1)
        stretch = float(np.clip(width / zoom / np.ptp(layout.span), 1, np.clip(0.9 / zoom, 1, _MOST_STRETCH)))
        size = letter_size(worded) / worded
        spare_lines = int(spare / size / LINE)
        extra = (spare_lines and min(self.cards.label_lines(layout, size / stretch) - 1, spare_lines)) * size * LINE
        branch = min(spacing.branch + spare - extra, _TALLEST_BRANCH)
        self.spacing = Spacing(spacing.card_width, spacing.card_height, spacing.label + extra, branch)
        left, right = (end * zoom * stretch for end in layout.span)
        x = (self.width - left - right) / 2
        if right - left > width + 1:  # Too wide: start at the root.
            x = min(max(self.width / 2, self.width - MARGIN - right), MARGIN - left)
        self.camera = Camera(float(zoom), x, self.top, self._least_zoom_down(), stretch)

    def _unfold(self, unfolded: Mask, anchor: int | None = None) -> None:
        """Change the folds or the tree under a camera that keeps its zoom, and one node where it was."""
        before, arrangement, tree = self.scene, self._arrangement, self.cards.tree
        layout = arrangement.in_place(self.cards, unfolded)
        if layout is None:
            arrangement.keep_places(layout := arrangement.tidy(self.cards, unfolded))
        arrangement.remember(layout)
        self.layout = layout
        self.spacing = replace(self.cards.spacing, label=self.spacing.label, branch=self.spacing.branch)
        earlier = find(tree.identity[layout.nodes], before.layout.tree.identity[before.layout.nodes])
        off_centre = np.hypot(before.x - self.width / 2, before.y - self.height / 2)[earlier]
        place = int(np.where(earlier >= 0, off_centre, np.inf).argmin())
        anchor = self.emphasis.selected if anchor is None else anchor
        if anchor is not None and (own := layout.place_of(anchor)) is not None and earlier[own] >= 0:
            place = own if 0 <= before.x[earlier[own]] <= self.width else place
        self.camera = self.camera.moved(before.x[earlier[place]] - self.scene.x[place], 0)
        scene = self.scene
        if not ((scene.x > 0) & (scene.x < self.width) & (scene.y > 0) & (scene.y < self.height)).any():
            self.bring_into_view(int(layout.nodes[place]))

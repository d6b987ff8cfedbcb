"""A small map of the whole picture in a corner, with a frame around the part in view."""

from dataclasses import replace

import numpy as np

from core.drawing.painter import Painter
from core.drawing.tree.camera import Camera
from core.drawing.tree.scene import Scene

_WIDTH, _HEIGHT, _PADDING, _MARGIN = 132, 64, 5, 6


class Overview:
    def __init__(self, scene: Scene, width: float, height: float) -> None:
        self._view_size = width, height
        self._left, self._top = width - _WIDTH - _MARGIN, height - _HEIGHT - _MARGIN
        left, right = scene.layout.span
        across = (_WIDTH - 2 * _PADDING) / (right - left)
        down = (_HEIGHT - 2 * _PADDING) / scene.spacing.height(scene.layout.levels)
        zoom = min(across, down)
        camera = Camera(zoom, self._left + _PADDING - left * across, self._top + _PADDING, down, across / zoom)
        self._map = replace(scene, camera=camera)
        self._places = self._map.thinned(np.arange(len(scene.layout.nodes)))

    def suits(self, scene: Scene, width: float, height: float) -> bool:
        is_same = scene.layout is self._map.layout and scene.spacing == self._map.spacing
        return is_same and (width, height) == self._view_size and scene.emphasis == self._map.emphasis

    def contains(self, x: float, y: float) -> bool:
        return 0 <= x - self._left <= _WIDTH and 0 <= y - self._top <= _HEIGHT

    def cover(self, right: float, bottom: float) -> float:
        """How much of its height something with this corner loses under the map."""
        return max(bottom - self._top, 0) if right > self._left else 0

    def pan_to(self, x: float, y: float, camera: Camera) -> tuple[float, float]:
        """How far to pan so that this point of the map is in the middle of the view."""
        own, (width, height) = self._map.camera, self._view_size
        across = width / 2 - camera.x - (x - own.x) / own.zoom_across * camera.zoom_across
        return across, height / 2 - camera.y - (y - own.y) / own.zoom_down * camera.zoom_down

    def paint(self, painter: Painter, scene: Scene) -> None:
        palette, own, camera = scene.cards.palette, self._map.camera, scene.camera
        painter.flush()
        painter.box(self._left, self._top, _WIDTH, _HEIGHT, palette.panel, palette.border, radius=4)
        xs = own.x + (np.array([0, self._view_size[0]]) - camera.x) / camera.zoom_across * own.zoom_across
        ys = own.y + (np.array([0, self._view_size[1]]) - camera.y) / camera.zoom_down * own.zoom_down
        left, right = np.clip(xs, self._left + 1, self._left + _WIDTH - 2)
        top, bottom = np.clip(ys, self._top + 1, self._top + _HEIGHT - 2)
        frame = left, top, max(right - left, 2), max(bottom - top, 2)
        painter.box(*frame, palette.accent_soft)
        self._map.paint_silhouette(painter, self._places)
        painter.box(*frame, None, palette.accent)

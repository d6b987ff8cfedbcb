"""Which part of the picture is on the screen, and how large."""

from dataclasses import dataclass, replace

LEGIBLE_ZOOM = 0.52  # A tree opens no smaller than this.
DETAILED_ZOOM = 0.8  # From here every card has room to say everything.
WORDLESS_ZOOM = 0.37
MOST_ZOOM = 4.0


@dataclass(frozen=True)
class Camera:
    zoom: float = 1
    x: float = 0  # On the screen, of the picture's origin: the middle of the root card's top edge.
    y: float = 0
    least_zoom_down: float = 0  # Far out, levels stay apart, or a wide tree would flatten to a line.
    stretch: float = 1  # Width to spare goes into wider cards, which can then say more.

    @property
    def zoom_across(self) -> float:
        return self.zoom * self.stretch

    @property
    def zoom_down(self) -> float:
        return max(self.zoom, self.least_zoom_down)

    def moved(self, across: float, down: float) -> "Camera":
        return replace(self, x=self.x + across, y=self.y + down)

    def zoomed(self, zoom: float, x: float, y: float) -> "Camera":
        """What is at this point of the screen stays there."""
        after = replace(self, zoom=zoom)
        across, down = zoom / self.zoom, after.zoom_down / self.zoom_down
        return replace(after, x=x + (self.x - x) * across, y=y + (self.y - y) * down)

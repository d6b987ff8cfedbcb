"""What a painter was asked to draw, as rectangles."""

import numpy as np

from core.drawing.text import text_width


class Drawn:
    def __init__(self, paint):
        self.texts, self.cards, self.branches = [], [], []
        paint(self)

    def text(self, x, baseline, text, size, colour, bold=False, align="left"):
        width = text_width(text, size, bold)
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[align]
        if len(text) > 1:  # A badge's sign stands on a card's corner by design.
            self.texts.append((text, (left, baseline - 0.75 * size, left + width, baseline + 0.15 * size)))

    def box(self, x, y, width, height, fill, edge=None, line=1, radius=0, dashed=False):
        if radius and width > height > 20:
            self.cards.append((x, y, x + width, y + height))

    def bend(self, x, y, to_x, to_y, colour, line, tail=0):
        self.branches.append((to_x, colour, line))

    def segments(self, *_):
        pass

    def flush(self):
        pass

    @property
    def words(self):
        return [text for text, _ in self.texts]


def overlaps(boxes):
    """The pairs of (left, top, right, bottom) that share any area."""
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T[:, :, None]
    return np.argwhere(np.triu((left < right.T) & (right > left.T) & (top < bottom.T) & (bottom > top.T), 1)).tolist()

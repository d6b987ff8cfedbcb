"""Shape the question: filters, new columns and steps on the target, which a model remembers as its recipe."""

from core.table.shaping.recipe import Recipe
from core.table.shaping.shaper import Shaped, shape
from core.table.shaping.steps import Step

__all__ = ["Recipe", "Shaped", "Step", "shape"]

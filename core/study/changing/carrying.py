"""What carries over while one tree gives way to the next. Light enough to import at launch."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from core.model.model import Model
    from core.settings import Settings


@lru_cache(maxsize=1)  # Every control asks, on every click.
def overlaid(effective: Settings, before: Settings, now: Settings) -> Settings:
    """The settings that came of asking for `before`, with what has been asked for since."""
    changes = {name: value for name, value in vars(now).items() if value not in (None, getattr(before, name))}
    return replace(effective, **changes)


def nearest_survivor(before: Model, node: int, after: Model) -> int | None:
    """The same node in another tree, or else its nearest ancestor there other than the root."""
    for step in reversed(before.tree.path(node)[1:] or [0]):
        (found,) = (after.tree.identity == before.tree.identity[step]).nonzero()
        if found.size:
            return int(found[0])
    return None

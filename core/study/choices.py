"""All that the user has chosen, as one immutable value."""

from dataclasses import dataclass, field, replace
from typing import Any

from core.settings import DEFAULTS, Settings
from core.table.reading.options import ReadOptions
from core.table.shaping import Step
from core.tree.splits import Route, Split

_OF_THE_CLASSES = ("focus", "class_weight", "cutoff", "miss_cost", "false_alarm_cost")
_UNITS_OF_ALPHA = {"target", "task", "algorithm", "criterion", "prune", "cost"}


@dataclass(frozen=True)
class Edit:
    """A node settled by hand. The splits on its route are settled with it, so that it outlasts any pruning."""

    route: Route
    split: Split | None  # None makes it a leaf.

    @property
    def settled(self) -> Route:
        """The route, and then its own split if it has one."""
        return (*self.route, (self.split, 0)) if self.split else self.route


@dataclass(frozen=True)
class Choices:
    reading: ReadOptions = field(default_factory=ReadOptions)
    steps: tuple[Step, ...] = ()
    settings: Settings = DEFAULTS
    edits: tuple[Edit, ...] = ()

    def with_settings(self, **changes: Any) -> "Choices":
        """Change some settings, and let go of whatever the change robs of its meaning."""
        changed = {name for name, value in changes.items() if value != getattr(self.settings, name)}
        stale = ["task", "keep"] if "target" in changed else []
        stale += _OF_THE_CLASSES if changed & {"target", "task"} else ()
        stale += ["alpha"] if changed & _UNITS_OF_ALPHA and not isinstance(self.settings.alpha, str) else ()
        alpha = changes.get("alpha", DEFAULTS.alpha if "alpha" in stale else self.settings.alpha)
        if isinstance(alpha, str) and alpha != self.settings.alpha and self.settings.leaf_answer == "tempered":
            stale.append("leaf_answer")  # An automatic size tempers anyway, so `at_price` leaves no trace.
        settings = replace(self.settings, **{name: getattr(DEFAULTS, name) for name in stale} | changes)
        return replace(self, settings=settings, edits=() if changed & {"target", "task", "algorithm"} else self.edits)

    def at_price(self, alpha: float, leaf_answer: str | None) -> "Choices":
        """Set the size by hand. Leaves that were tempered stay so, where a typed price alone would make them plain."""
        return self.with_settings(alpha=alpha, **({"leaf_answer": leaf_answer} if leaf_answer == "tempered" else {}))

    def with_reading(self, options: ReadOptions) -> "Choices":
        if options.names_columns_as(self.reading):
            return replace(self, reading=options)
        # The target, the steps and the edits all name columns that may be gone.
        return Choices(replace(options, kinds=(), orders=()))

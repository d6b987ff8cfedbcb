"""ID3, C4.5 and CART as recipes for the one grower."""

from dataclasses import dataclass, replace

from core.arrays import Floats, Ints
from core.growing import layout as at
from core.growing.layout import Rules
from core.tree.tree import case_weight

NO_DEPTH_LIMIT = 2**31
_ALGORITHMS = {"id3": at.ID3, "c45": at.C45, "cart": at.CART}
_CRITERIA = {"gini": at.GINI, "entropy": at.ENTROPY, "gain-ratio": at.ENTROPY, "squared-error": at.SQUARED_ERROR}
_MOST_ROWS_TIMES_LEVELS = 5_000_000  # Bounds the number of empty branches.


@dataclass(frozen=True)
class Growth:
    """The settings that need a new tree when they change. The other limits only cut a grown one."""

    algorithm: str
    criterion: str
    min_samples_leaf: int = 1
    min_weight_fraction_leaf: float = 0.0
    max_features: int | None = None
    splitter: str = "best"
    level_handicap: bool = False
    seed: int = 0

    def for_part(self, whole_weight: float, part_weight: float) -> "Growth":
        """For growing below one node: the least share per leaf stays a share of the whole tree's weight."""
        share = self.min_weight_fraction_leaf * whole_weight / max(part_weight, 1e-300)
        return replace(self, min_weight_fraction_leaf=share)

    def rules(self, classes: int, weights: Floats, level_count: Ints, max_depth: int | None) -> Rules:
        many_levels = 0.3 * len(weights) - at.J48_EQUAL
        return Rules(
            algorithm=_ALGORITHMS[self.algorithm],
            criterion=_CRITERIA[self.criterion],
            by_gain_ratio=self.criterion == "gain-ratio",
            classes=classes,
            max_depth=NO_DEPTH_LIMIT if max_depth is None else max_depth,
            min_rows=self.min_samples_leaf,
            min_weight=self.min_weight_fraction_leaf * float(weights.sum()) * (1 - 1e-12),
            case_weight=case_weight(float(weights.sum()), len(weights)),
            max_features=self.max_features or len(level_count),
            random_splitter=self.splitter == "random",
            handicap=self.level_handicap,
            many_levels=float("inf") if (level_count >= many_levels).all() else many_levels,
            most_empty_levels=max(10, _MOST_ROWS_TIMES_LEVELS // len(weights)),
        )

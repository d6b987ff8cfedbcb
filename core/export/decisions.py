"""The choices that routing makes at each node, spelled out as conditions for the formula exports."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.model import Model
from core.model.target import Target
from core.table.columns import ColumnSpec
from core.tree.conditions import Condition, branch_condition
from core.tree.splits import split_at
from core.tree.tree import SHARED, STAY


class Exit(NamedTuple):
    """One way on from a node. Every value meets the condition of exactly one of a node's exits."""

    condition: Condition
    to: int  # A child, STAY or SHARED.
    share: float = 0.0  # The part of a shared blank that also goes this way.


def exits(model: Model, node: int) -> list[Exit]:
    tree = model.tree
    split, children = split_at(tree, model.features, node), tree.children(node)
    weights = tree.weight[children.start : children.stop]
    total = sum(weights.tolist())
    is_shared = split.blank == SHARED and total > 0
    found = [
        Exit(branch_condition(split, branch), child, max(float(weights[branch] / total), 0.0) if is_shared else 0.0)
        for branch, child in enumerate(children)
    ]
    if is_shared:
        found.append(Exit(Condition(split.column, levels=(), blank=True), SHARED))
    blank_stays = split.blank < 0 and not is_shared
    named = split.levels if split.groups and split.other == STAY else None
    if blank_stays or named is not None:
        found.append(Exit(Condition(split.column, levels=(), others_but=named, blank=blank_stays), STAY))
    return found


def all_exits(model: Model) -> dict[int, list[Exit]]:
    """For each inner node, children before their parents."""
    (inner,) = model.tree.child_count.nonzero()
    return {node: exits(model, node) for node in reversed(inner.tolist())}


def shares_blanks(ways: dict[int, list[Exit]]) -> bool:
    return any(way.to == SHARED for node_ways in ways.values() for way in node_ways)


def raw_sources(model: Model) -> tuple[ColumnSpec, ...]:
    """The columns that a new file or table must have."""
    return model.recipe.sources(model.used_features)


def output_name(name: str, taken: Sequence[str]) -> str:
    """A heading for a column that we add, different from all of the user's."""
    folded = {other.casefold() for other in taken}
    candidates = (name if number == 1 else f"{name}_{number}" for number in range(1, len(folded) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in folded)


def answer_headings(target: Target, taken: Sequence[str], *more: str) -> list[str]:
    names = ["prediction", *(f"probability_{name}" for name in target.classes), "rule", *more]
    return [output_name(name, taken) for name in names]

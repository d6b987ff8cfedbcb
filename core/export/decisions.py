"""The choices that routing makes at each node, spelled out as conditions for the formula exports."""

from typing import NamedTuple

from core.model.model import Model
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

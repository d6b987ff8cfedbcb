"""What the user can do to a node. Each gives new choices."""

from dataclasses import replace

from core.errors import UserError
from core.progress import Progress
from core.study.changing.splitting import NodeSplitter
from core.study.choices import Choices, Edit
from core.study.result import Result
from core.tree.splits import Route, Split, route_to, split_at
from core.tree.tree import Stop


def prune_here(result: Result, node: int) -> Choices:
    return replace(result.choices, edits=(*result.choices.edits, Edit(_route_to(result, node), None)))


def can_restore(result: Result, node: int) -> bool:
    return bool(result.model.pruned_leaves[node] or result.model.edited[node])


def restore(result: Result, node: int) -> Choices:
    """Take back the node's hand edit, or else bring back the split that pruning removed."""
    choices, route = result.choices, _route_to(result, node)
    if result.model.tree.stop[node] == Stop.BY_HAND:
        return replace(choices, edits=tuple(edit for edit in choices.edits if edit != Edit(route, None)))
    if result.model.edited[node]:
        return replace(choices, edits=_elsewhere(choices, route))
    if not result.model.pruned_leaves[node]:
        raise UserError("Nothing was pruned or edited here, so there is nothing to restore.")
    return split_with(result, node, split_at(result.grown.tree, result.model.features, result.pruned.origin[node]))


def split_with(result: Result, node: int, split: Split) -> Choices:
    """Edits below the node go with its old split."""
    route = _route_to(result, node)
    return replace(result.choices, edits=(*_elsewhere(result.choices, route), Edit(route, split)))


def grow_on(result: Result, node: int, progress: Progress) -> Choices:
    """Give a leaf its best split, whichever limit or pruning stopped it."""
    rivals = NodeSplitter(result, node).rivals(progress)
    if not rivals:
        raise UserError("This node cannot be split: its rows have one answer, or no column tells them apart.")
    return split_with(result, node, rivals[0].split)


def _route_to(result: Result, node: int) -> Route:
    return route_to(result.model.tree, result.model.features, node)


def _elsewhere(choices: Choices, route: Route) -> tuple[Edit, ...]:
    branches = [branch for _, branch in route]
    return tuple(edit for edit in choices.edits if [branch for _, branch in edit.route[: len(route)]] != branches)

"""The hand edits that suit a node, for its buttons and its menu alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from core.study.changing.edits import can_restore, grow_on, prune_here, restore
from core.tree.tree import Stop
from gui.picture.split_dialog import SplitDialog
from gui.session import Session
from gui.shaping.steps import study_only

_UNSPLITTABLE = (Stop.PURE, Stop.NO_ROWS, Stop.IDENTICAL_ROWS)


@dataclass(frozen=True)
class Edit:
    title: str
    help: str
    apply: Callable[[], object]


def edits_at(session: Session, node: int, parent: QWidget) -> list[Edit]:
    """None without the data."""
    if (result := session.result) is None:
        return []
    model, tree, edits = result.model, result.model.tree, []

    def offer(title: str, help: str, apply: Callable[[], object]) -> None:
        # A newer tree may have come, or be on its way, while a menu stood open.
        edits.append(Edit(title, help, lambda: session.result is result and not session.is_stale and apply()))

    def open_dialog(column: str | None = None) -> None:
        SplitDialog(session, node, parent, column).open()

    def grow() -> None:
        session.ask(partial(grow_on, result, node), lambda choices: session.change(choices, "growing on"), "grow on")

    if not tree.is_leaf[node]:
        offer("Prune here", "Make this node a leaf.", lambda: session.change(prune_here(result, node), "hand pruning"))
        offer("Split on another column…", "Compare every column's best split here, and pick one.", open_dialog)
        title = "Regroup the levels…" if tree.by_level[node] else "Move the cut…"
        column = model.features[tree.column[node]].name
        offer(title, "Change this split, and see the effect as you go.", partial(open_dialog, column))
    elif tree.stop[node] not in _UNSPLITTABLE:
        offer("Grow on from here", "Give this leaf its best split, whatever stopped it.", grow)
        offer("Split on a column…", "Compare every column's best split here, and pick one.", open_dialog)
    if can_restore(result, node):
        help = "Take back the hand edit here." if model.edited[node] else "Bring back the split that pruning removed."
        offer("Restore", help, lambda: session.change(restore(result, node), "restoring"))
    if node and tree.rows[node]:
        offer("Study only these rows", "Grow a new tree on this node's rows.", partial(study_only, session, node))
    return edits

"""The tree as nested JSON, written without recursion."""

import json
from collections.abc import Iterator
from typing import Any

from core.model.model import Model
from core.table.columns import Kind
from core.tree.splits import split_at
from core.tree.tree import SHARED, STAY, Stop

_SPECIAL_BRANCHES = {STAY: "stay", SHARED: "shared"}
_encode = json.JSONEncoder(ensure_ascii=False).encode


def json_pieces(model: Model) -> Iterator[str]:
    """The root node, a node to a line."""
    tree = model.tree
    pending: list[int | str] = [0]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            yield node
            continue
        about = {} if node else {"target": model.target.name, "steps": model.recipe.words}
        opening = _encode(about | _facts(model, node))
        if tree.is_leaf[node]:
            yield opening
            continue
        new_line = "\n" + " " * min(int(tree.depth[node]) + 1, 40)
        yield f'{opening[:-1]}, "children": [{new_line}'
        pending.append("]}")
        for child in reversed(tree.children(node)):
            pending += [child, "," + new_line]
        pending.pop()
    yield "\n"


def _facts(model: Model, node: int) -> dict[str, Any]:
    tree, classes = model.tree, model.target.classes
    facts: dict[str, Any] = {"weight": float(tree.weight[node]), "rows": float(tree.rows[node])}
    if classes:
        for key, figures in (("counts", tree.class_weight), ("probabilities", model.answers)):
            facts[key] = {name: figure for name, figure in zip(classes, figures[node].tolist(), strict=True) if figure}
    elif tree.weight[node]:
        facts["mean"] = float(tree.mean[node])
    facts["prediction"] = classes[model.labels[node]] if classes else float(model.answers[node, 0])
    if model.edited[node]:
        facts["edited"] = True
    if tree.is_leaf[node]:
        return facts | {"stop": Stop(tree.stop[node]).name.lower()}

    split, spec = split_at(tree, model.features, node), model.features[tree.column[node]]
    facts["column"] = split.column
    if split.groups:
        facts["groups"] = split.groups + ((),) * (int(tree.child_count[node]) - len(split.groups))
        facts["other"] = _SPECIAL_BRANCHES.get(split.other, split.other)
    elif len(split.cuts) == 1:
        facts["threshold"] = split.cuts[0]
    else:
        facts["thresholds"] = split.cuts
    if spec.kind is Kind.DATE:
        facts["dates"] = [spec.text(cut) for cut in split.cuts]
    return facts | {"blank": _SPECIAL_BRANCHES.get(split.blank, split.blank)}

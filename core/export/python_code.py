"""The tree as a Python module. It is a table of nodes and one loop, so that no size or depth troubles the parser."""

from collections.abc import Iterator

from core.export.decisions import exits
from core.export.expressions.python import python_feature, python_helpers
from core.export.templates import render
from core.model.model import Model
from core.model.target import TIE
from core.progress import Progress
from core.table.columns import ColumnSpec, Kind
from core.table.reading.words import ERRORS
from core.tree.splits import split_at


def python_module(model: Model, progress: Progress) -> str:
    features = {spec.name: python_feature(model.recipe, spec, _raw) for spec in model.used_features}
    sources = model.sources
    return render(
        "predict.py.jinja",
        target=model.target,
        sources=[(spec, _meanings(spec)) for spec in sources],
        decimal_commas=[spec.name for spec in sources if spec.decimal_mark == ","],
        date_orders={spec.name: spec.date_order for spec in sources if spec.date_order in ("dmy", "mdy")},
        features=features,
        helpers=python_helpers("\n".join(features.values())).strip(),
        votes=model.target.votes,
        tie=TIE,
        errors=sorted(ERRORS),
        nodes=_nodes(model, progress),
    )


def _raw(spec: ColumnSpec) -> str:
    return f"_{spec.kind.value}(row, {spec.name!r})"


def _meanings(spec: ColumnSpec) -> dict[str, str | None]:
    meanings: dict[str, str | None] = dict.fromkeys(typed.strip() for typed in spec.blank_spellings if typed.strip())
    return meanings | {typed.strip(): level for typed, level in spec.spellings} | {name: name for name in spec.levels}


def _nodes(model: Model, progress: Progress) -> Iterator[str]:
    tree = model.tree
    for node, answer in enumerate(model.answers.tolist()):
        progress.check()
        if tree.is_leaf[node]:
            yield f"Node({answer!r})"
            continue
        split, children = split_at(tree, model.features, node), tree.children(node)
        if model.features[tree.column[node]].kind is Kind.CATEGORY:
            levels = {level: children[branch] for branch, group in enumerate(split.groups) for level in group}
            test = f"levels={levels!r}, other={children[split.other] if split.other >= 0 else None}"
        else:
            test = f"cuts={list(split.cuts)!r}, first={children[0]}"
        blank = {children[split.blank]: 1.0} if split.blank >= 0 else {}
        blank = blank or {way.to: way.share for way in exits(model, node) if way.share}
        yield f"Node({answer!r}, {split.column!r}, {test}, blank={blank!r})"

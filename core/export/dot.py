"""The tree in Graphviz's DOT language."""

from collections.abc import Iterator

from core.drawing.style import FONT_FAMILIES, LIGHT
from core.model.model import Model
from core.study.telling.rules import Rules
from core.wording import counted, percent_words

# Graphviz reads entities such as &lt; even in quoted labels.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n", "\r": ""})


def dot_pieces(model: Model) -> Iterator[str]:
    tree, target, rules = model.tree, model.target, Rules(model)
    fills = [LIGHT.tint(colour, 0.2) for colour in LIGHT.class_colours(target.classes)]
    font = f"fontname={_quoted(','.join(FONT_FAMILIES))}"
    yield f'digraph tree {{\n  ordering=out;\n  node [shape=box, style="rounded,filled", {font}];\n  edge [{font}];\n'
    for node in range(len(tree)):
        lines = [rules.answer(node), counted(rules.rows[node], "row")]
        if target.classes and rules.rows[node]:
            lines.insert(1, f"{percent_words(rules.rate[node])} {target.classes[target.focus]}")
        if not tree.is_leaf[node]:
            lines.append(model.features[tree.column[node]].name + "?")
        fill = fills[model.labels[node]] if fills and tree.is_leaf[node] else LIGHT.background
        yield f'  {node} [label={_quoted(*lines)}, fillcolor="{fill}"];\n'
        if node:
            yield f"  {tree.parent[node]} -> {node} [label={_quoted(rules.wording.branch(node))}];\n"
    yield "}\n"


def _quoted(*lines: str) -> str:
    return '"' + "\n".join(lines).translate(_ESCAPES) + '"'

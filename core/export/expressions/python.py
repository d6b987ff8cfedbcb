"""A derived feature as a Python expression. Inside it a blank number is NaN and a condition is 0, 0.5 or 1."""

import re
from collections.abc import Callable

from core.export.expressions import render
from core.table.columns import ColumnSpec
from core.table.shaping import Recipe
from core.table.shaping.expression import COMPARISONS, Term

_TEMPLATES = {
    "column": "_numeric({})",
    "level": "{}",
    "seconds": "(_numeric({}) // 1)",
    "weekday": "((_numeric({}) // 86400 + 3) % 7 + 1)",
    "hour": "(_numeric({}) // 3600 % 24)",
    **{part: f"_calendar({{}}, {part!r})" for part in ("year", "month", "day")},
    "no number": "math.nan",
    "no text": "None",
    **{sign: f"({{}} {sign} {{}})" for sign in "+-*"},
    "/": "({} / ({} or math.nan))",
    "abs": "abs({})",
    "floor": "({} // 1)",
    "sqrt": "_root({})",
    **{
        sign: f"_compare({{}}, float.__{name}__, {{}})"
        for sign, name in zip(COMPARISONS, ("lt", "le", "gt", "ge", "eq", "ne"), strict=True)
    },
    "same": "_compare({}, str.__eq__, {})",
    "not": "(1 - {})",
    "coalesce": "_coalesce({}, {})",
    "count": "_count({})",
}
_HELPERS = '''
def _numeric(value):
    return math.nan if value is None else float(value)


def _is_blank(value):
    return value is None or value != value


def _or_none(value):
    return None if _is_blank(value) or value in (math.inf, -math.inf) else value


def _calendar(seconds, part):
    if seconds is None:
        return math.nan
    return float(getattr(datetime(1970, 1, 1) + timedelta(days=seconds // 86400), part))


def _root(value):
    return math.sqrt(value) if value >= 0 else math.nan


def _compare(left, test, right):
    """1 for true, 0 for false, and 0.5 when a blank leaves it open."""
    return 0.5 if _is_blank(left) or _is_blank(right) else int(test(left, right))


def _among(value, listed):
    return 0.5 if _is_blank(value) else int(value in listed)


def _count(truth):
    return math.nan if truth == 0.5 else float(truth)


def _case(*parts):
    """The value after the first true condition, or else the last one."""
    return next((value for truth, value in zip(parts[::2], parts[1::2]) if truth == 1), parts[-1])


def _coalesce(first, second):
    return second if _is_blank(first) else first


def _regroup(level, new_names):
    return new_names.get(level, level)
'''.strip().split("\n\n\n")


def python_feature(recipe: Recipe, feature: ColumnSpec, raw: Callable[[ColumnSpec], str]) -> str:
    """Values are floats (seconds since 1970 for a date), text, or None for a blank."""
    return render(recipe, feature, raw, _write, "_or_none({})".format)


def python_helpers(code: str) -> str:
    """The functions that some code calls. They need `math`, `datetime` and `timedelta`."""
    called, needed = set(re.findall(r"\b_\w+(?=\()", code)), []
    for helper in reversed(_HELPERS):  # Each calls only earlier ones.
        name, *others = re.findall(r"\b_\w+(?=\()", helper)
        if name in called:
            called.update(others)
            needed.append(helper)
    return "\n\n\n".join(reversed(needed))


def _write(term: Term, arguments: list[str]) -> str:
    match term.operation:
        case "number":
            return repr(float(term.numbers[0]))
        case "text":
            return repr(term.text)
        case "among" | "in":
            return f"_among({arguments[0]}, {{{', '.join(map(repr, term.numbers or term.texts))}}})"
        case "blank":
            return f"int(_is_blank({arguments[0]}))"
        case "and" | "or":
            return f"{'min' if term.operation == 'and' else 'max'}([{', '.join(arguments)}])"
        case "case":
            return f"_case({', '.join(arguments)})"
        case "pick":
            return f"{dict(enumerate(term.texts, 1))!r}.get({arguments[0]})"
        case "regroup":
            return f"_regroup({arguments[0]}, {dict(zip(term.texts, term.into, strict=True))!r})"
    return _TEMPLATES[term.operation].format(*arguments)

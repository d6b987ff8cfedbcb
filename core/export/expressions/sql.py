"""A derived feature in a dialect of SQL. Every number is a double, so each database rounds as the app does."""

from collections.abc import Callable, Sequence

from core.export.expressions import render
from core.table.columns import ColumnSpec
from core.table.shaping import Recipe
from core.table.shaping.expression import COMPARISONS, Term
from core.wording import exact_digits

LONGEST_LIST = 1000  # Oracle's limit for IN.
_DOUBLES = {"sqlite": "REAL", "postgres": "DOUBLE PRECISION", "tsql": "FLOAT", "oracle": "BINARY_DOUBLE"}
_FIELDS = {"year": "%Y", "month": "%m", "day": "%d", "hour": "%H"}
# Translating these gives answers that depend on a session's time zone, language or first day of the week.
_DATES = {
    "sqlite": {
        **{field: f"STRFTIME('{code}', {{0}})" for field, code in _FIELDS.items()},
        "seconds": "STRFTIME('%s', {0})",
        "weekday": "(STRFTIME('%w', {0}) + 6) % 7 + 1",
    },
    "postgres": {"seconds": "FLOOR(EXTRACT(EPOCH FROM {0}))", "weekday": "EXTRACT(ISODOW FROM {0})"},
    "mysql": {"seconds": "TO_SECONDS({0}) - 62167219200", "weekday": "WEEKDAY({0}) + 1"},
    "tsql": {
        **{field: f"DATEPART({field.upper()}, {{0}})" for field in _FIELDS},
        "seconds": "DATEDIFF_BIG(SECOND, CAST('19700101' AS DATE), {0})",
        "weekday": "DATEDIFF(DAY, CAST('00010101' AS DATE), {0}) % 7 + 1",
    },
    "oracle": {
        "seconds": "ROUND((CAST({0} AS DATE) - DATE '1970-01-01') * 86400)",
        "weekday": "TRUNC({0}) - TRUNC({0}, 'IW') + 1",
    },
    "spark": {
        "seconds": "TIMESTAMPDIFF(SECOND, TIMESTAMP_NTZ '0001-01-01 00:00:00', {0}) - 62135596800",
        "weekday": "WEEKDAY({0}) + 1",
    },
}
_TEMPLATES = {
    "level": "{0}",
    **{sign: f"({{0}} {sign} {{1}})" for sign in ("+", "-", "*", *COMPARISONS)},
    "/": "({0} / NULLIF({1}, 0))",
    "abs": "ABS({0})",
    "sqrt": "CASE WHEN {0} >= 0 THEN SQRT({0}) END",
    "same": "({0} = {1})",
    "blank": "({0} IS NULL)",
    "not": "(NOT {0})",
    "coalesce": "COALESCE({0}, {1})",
}
_CAST_TEMPLATES = {  # These could otherwise be whole numbers or decimals.
    "column": "{0}",
    **{field: f"EXTRACT({field.upper()} FROM {{0}})" for field in _FIELDS},
    "no number": "NULL",
    "floor": "FLOOR({0})",
    "count": "CASE WHEN {0} THEN 1 WHEN NOT {0} THEN 0 END",
}


def sql_feature(
    recipe: Recipe, feature: ColumnSpec, raw: Callable[[ColumnSpec], str], quote: Callable[[str], str], dialect: str
) -> str:
    """`raw` gives an operand: a number, a timestamp or a level, with NULL for a blank. `quote` writes text."""
    cast_templates = _CAST_TEMPLATES | _DATES[dialect]

    def double(sql: str) -> str:
        return f"CAST({sql} AS {_DOUBLES.get(dialect, 'DOUBLE')})"

    def write(term: Term, arguments: list[str]) -> str:
        match term.operation:
            case "number":
                return double(exact_digits(term.numbers[0]))
            case "text":
                return quote(term.text)
            case "no text":
                return f"NULLIF({quote('-')}, {quote('-')})"  # A blank that the database knows to be text.
            case "among":
                return _is_in(arguments[0], [*map(exact_digits, term.numbers)])
            case "in":
                return _is_in(arguments[0], [*map(quote, term.texts)])
            case "and" | "or":
                return "(" + f" {term.operation.upper()} ".join(arguments) + ")"
            case "case":
                return f"CASE {_whens(arguments[:-1:2], arguments[1::2])} ELSE {arguments[-1]} END"
            case "pick":
                positions = [str(at) for at, _ in enumerate(term.texts, 1)]
                return f"CASE {arguments[0]} {_whens(positions, [*map(quote, term.texts)])} END"
            case "regroup":
                return _regrouped(arguments[0], [*map(quote, term.texts)], [*map(quote, term.into)])
        if term.operation in cast_templates:
            return double(cast_templates[term.operation].format(*arguments))
        return _TEMPLATES[term.operation].format(*arguments)

    return render(recipe, feature, raw, write)


def _whens(tests: Sequence[str], results: Sequence[str]) -> str:
    return " ".join(f"WHEN {test} THEN {result}" for test, result in zip(tests, results, strict=True))


def _regrouped(value: str, levels: Sequence[str], names: Sequence[str]) -> str:
    """A branch for each group, unless repeating the value for each is longer than a branch for each level."""
    groups: dict[str, list[str]] = {}
    for level, name in zip(levels, names, strict=True):
        groups.setdefault(name, []).append(level)
    by_level = f"{value} {_whens(levels, names)}"
    if len(groups) * len(value) > len(by_level):
        return f"CASE {by_level} ELSE {value} END"
    return f"CASE {_whens([_is_in(value, members) for members in groups.values()], [*groups])} ELSE {value} END"


def _is_in(value: str, listed: Sequence[str]) -> str:
    return "(" + " OR ".join(f"{value} IN ({part})" for part in in_lists(listed)) + ")"


def in_lists(items: Sequence[str]) -> list[str]:
    return [", ".join(items[start : start + LONGEST_LIST]) for start in range(0, len(items), LONGEST_LIST)]

"""A derived feature as an Excel formula. Inside it a blank is an error value and a condition is 0, 0.5 or 1."""

from collections.abc import Callable
from functools import reduce

from core.export.excel.cells import WorkingCells, excel_number
from core.export.expressions import render
from core.table.columns import EPOCH_SERIAL, SECONDS_PER_DAY, ColumnSpec
from core.table.shaping import Recipe
from core.table.shaping.expression import COMPARISONS, Term

_NUMBER = "IF(ISNUMBER({0}),{0},NA())"
_SECONDS = f"INT(ROUND(({_NUMBER}-{EPOCH_SERIAL})*{SECONDS_PER_DAY},3))"
_TRUTH = "IFERROR(IF({},1,0),0.5)"
_TEMPLATES = {
    "column": _NUMBER,
    "level": 'IF({0}="",NA(),{0})',
    "seconds": _SECONDS,
    "hour": f"MOD(INT({_SECONDS}/3600),24)",
    "weekday": f"WEEKDAY(INT({_NUMBER}),2)",
    **{part: f"{part.upper()}(INT({_NUMBER}))" for part in ("year", "month", "day")},
    "no number": "NA()",
    "no text": "NA()",
    **{sign: f"({{0}}{sign}{{1}})" for sign in "+-*/"},
    "abs": "ABS({0})",
    "floor": "INT({0})",
    "sqrt": "SQRT({0})",
    **{sign: _TRUTH.format(f"{{0}}{sign}{{1}}") for sign in COMPARISONS},
    "same": _TRUTH.format("EXACT({0},{1})"),
    "blank": "IF(ISERROR({0}),1,0)",
    "not": "(1-{0})",
    "coalesce": "IFERROR({0},{1})",
    "count": "CHOOSE(1+2*{0},0,NA(),1)",
}
# A part larger than these gets a cell of its own, which keeps every formula within Excel's limits.
_LONGEST_PART, _MOST_BRACKETS = 1000, 24
_NUMBERS_IN_LINE = 30


def excel_feature(recipe: Recipe, feature: ColumnSpec, raw: Callable[[ColumnSpec], str], cells: WorkingCells) -> str:
    """Values are numbers (serials for a date), text, or "" for a blank. There is no leading equals sign."""

    def small(formula: str) -> str:
        is_small = len(formula) <= _LONGEST_PART and formula.count("(") <= _MOST_BRACKETS
        return formula if is_small else cells.work(f"part of {feature.name}", formula)

    def chained(function: str, parts: list[str]) -> str:
        return reduce(lambda left, right: small(f"{function}({left},{right})"), parts)

    def write(term: Term, arguments: list[str]) -> str:
        match term.operation:
            case "number":
                return f"({excel_number(term.numbers[0])})" if term.numbers[0] < 0 else excel_number(term.numbers[0])
            case "text":
                return cells.quoted(term.text)
            case "among":
                starts = range(0, len(term.numbers), _NUMBERS_IN_LINE)
                lists = [
                    ",".join(map(excel_number, term.numbers[start : start + _NUMBERS_IN_LINE])) for start in starts
                ]
                return chained("MAX", [_TRUTH.format(f"OR({arguments[0]}={{{listed}}})") for listed in lists])
            case "in":
                return _TRUTH.format(cells.among(arguments[0], term.texts))
            case "and" | "or":
                return chained("MIN" if term.operation == "and" else "MAX", arguments)
            case "case":
                *pairs, rest = arguments
                for test, value in reversed(list(zip(pairs[::2], pairs[1::2], strict=True))):
                    rest = small(f"IF({test}=1,{value},{rest})")
                return rest
            case "pick":
                return f"CHOOSE({arguments[0]},{','.join(map(cells.quoted, term.texts))})"
            case "regroup":
                return cells.renamed(arguments[0], list(zip(term.texts, term.into, strict=True)))
        return _TEMPLATES[term.operation].format(*arguments)

    return render(recipe, feature, raw, lambda term, arguments: small(write(term, arguments)), 'IFERROR({},"")'.format)

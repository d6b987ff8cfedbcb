"""A derived feature as an Excel formula. Inside it a blank is an error value and a condition is 0, 0.5 or 1."""

from collections.abc import Callable, Iterable

from core.export.expressions import render
from core.table.columns import ColumnSpec
from core.table.shaping import Recipe
from core.table.shaping.expression import COMPARISONS, Term

_NUMBER = "IF(ISNUMBER({0}),{0},NA())"
_SECONDS = f"INT(ROUND(({_NUMBER}-25569)*86400,3))"  # 25569 is 1 January 1970.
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
    **{sign: f"IFERROR(IF({{0}}{sign}{{1}},1,0),0.5)" for sign in COMPARISONS},
    "same": "IFERROR(IF(EXACT({0},{1}),1,0),0.5)",
    "blank": "IF(ISERROR({0}),1,0)",
    "not": "(1-{0})",
    "coalesce": "IFERROR({0},{1})",
    "count": "CHOOSE(1+2*{0},0,NA(),1)",
}


def excel_feature(
    recipe: Recipe, feature: ColumnSpec, raw: Callable[[ColumnSpec], str], quote: Callable[[str], str]
) -> str:
    """Values are numbers (serials for a date), text, or "" for a blank. There is no leading equals sign."""

    def write(term: Term, arguments: list[str]) -> str:
        match term.operation:
            case "number":
                return f"({term.numbers[0]!r})" if term.numbers[0] < 0 else repr(term.numbers[0]).removesuffix(".0")
            case "text":
                return quote(term.text)
            case "among":
                return f"IFERROR(SIGN(SUMPRODUCT(--({arguments[0]}={_array(map(repr, term.numbers))}))),0.5)"
            case "in":
                return f"IFERROR(SIGN(SUMPRODUCT(--EXACT({arguments[0]},{_array(map(quote, term.texts))}))),0.5)"
            case "and" | "or":
                return f"{'MIN' if term.operation == 'and' else 'MAX'}({','.join(arguments)})"
            case "case":
                tests = [f"IF({test}=1,{value}," for test, value in zip(arguments[:-1:2], arguments[1::2], strict=True)]
                return "".join(tests) + arguments[-1] + ")" * len(tests)
            case "pick":
                return f"CHOOSE({arguments[0]},{','.join(map(quote, term.texts))})"
            case "regroup":
                places = _array(str(place) for place, _ in enumerate(term.texts, 1))
                place = f"SUMPRODUCT(EXACT({arguments[0]},{_array(map(quote, term.texts))})*{places})"
                return f"IF({place}=0,{arguments[0]},INDEX({_array(map(quote, term.into))},1,{place}))"
        return _TEMPLATES[term.operation].format(*arguments)

    return render(recipe, feature, raw, write, 'IFERROR({},"")'.format)


def _array(items: Iterable[str]) -> str:
    return "{" + ",".join(items) + "}"

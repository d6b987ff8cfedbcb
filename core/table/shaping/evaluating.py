"""Work an expression out for every row, with SQL's meaning for blanks."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Mask
from core.progress import Progress
from core.table.columns import SECONDS_PER_DAY, Column, ColumnSpec, Kind
from core.table.shaping.expression import OPERATIONS, Expression, Term

# In this order "and" is the least of its arguments and "or" the greatest.
FALSE, UNKNOWN, TRUE = np.int8(0), np.int8(1), np.int8(2)
Truths = NDArray[np.int8]


class Texts(NamedTuple):
    codes: Floats
    levels: tuple[str, ...]

    def look_up(self, per_level: Sequence[Any], blank: Any) -> NDArray[Any]:
        table = np.array([*per_level, blank], type(blank))
        return table.take(np.fmin(self.codes, len(self.levels)).astype(np.intp))


def compute(name: str, expression: Expression, columns: Mapping[str, Column], rows: int, progress: Progress) -> Column:
    """The column that an expression of numbers or text gives."""
    value = _evaluate(expression, columns, progress)
    if isinstance(value, Texts):
        return Column(ColumnSpec(name, Kind.CATEGORY, value.levels), _spread(value.codes, rows))
    if (overflow := np.isinf(value)).any():
        value = np.where(overflow, np.nan, value)
    return Column(ColumnSpec(name, Kind.NUMBER), _spread(value, rows))


def holds(condition: Expression, columns: Mapping[str, Column], rows: int, progress: Progress) -> Mask:
    return _spread(_evaluate(condition, columns, progress) == TRUE, rows)


def _spread(values: Any, rows: int) -> NDArray[Any]:
    return values if np.ndim(values) else np.full(rows, values)


def _evaluate(expression: Expression, columns: Mapping[str, Column], progress: Progress) -> Any:
    def visit(term: Term, arguments: list[Any]) -> Any:
        progress.check()
        if OPERATIONS[term.operation].reads:
            return _READERS[term.operation](columns[term.text])
        if term.operation in _WITH_DETAILS:
            return _WITH_DETAILS[term.operation](term, *arguments)
        return _FUNCTIONS[term.operation](*arguments)

    with np.errstate(all="ignore"):
        return expression.fold(visit)


def _calendar(part: Callable[[NDArray[np.datetime64]], NDArray[Any]]) -> Callable[[Column], Floats]:
    """Calendar arithmetic is slow, so it is done once for each day in the column's span."""

    def read(column: Column) -> Floats:
        days = np.floor(column.values / SECONDS_PER_DAY)
        first, last = np.fmin.reduce(days, initial=np.inf), np.fmax.reduce(days, initial=-np.inf)
        if first > last:
            return days
        parts = part(np.arange(int(first), int(last) + 1).astype("M8[D]")).astype(np.float64)
        return np.append(parts, np.nan).take(np.fmin(days - first, len(parts)).astype(np.intp))

    return read


def _hour(column: Column) -> Floats:
    hours = np.floor(column.values / 3600)
    return hours - 24 * np.floor(hours / 24)


def _truths(is_true: Mask, is_unknown: Mask) -> Truths:
    return (is_true & ~is_unknown).view(np.int8) * TRUE + is_unknown.view(np.int8)


def _comparison(compare: np.ufunc) -> Callable[[Floats, Floats], Truths]:
    def truths(left: Floats, right: Floats) -> Truths:
        unknown = np.isnan(left) if np.ndim(right) == 0 and right == right else np.isnan(left) | np.isnan(right)
        return _truths(compare(left, right), unknown)

    return truths


def _divide(top: Floats, bottom: Floats) -> Floats:
    quotient = np.asarray(top / bottom)
    np.copyto(quotient, np.nan, where=bottom == 0)
    return quotient


def _is_blank(value: Any) -> Mask:
    return np.isnan(value.codes if isinstance(value, Texts) else value)


def _renumbered(texts: Texts, names: Sequence[str], code_of: dict[str, float]) -> Floats:
    """The codes once the levels have these names. New names are added to `code_of`."""
    return texts.look_up([code_of.setdefault(name, len(code_of)) for name in names], np.nan)


def _choose(conditions: Sequence[Mask], values: Sequence[Any]) -> Any:
    if not isinstance(values[0], Texts):
        return np.select(conditions, values[:-1], values[-1])
    code_of: dict[str, float] = {}
    codes = [_renumbered(value, value.levels, code_of) for value in values]
    return Texts(np.select(conditions, codes[:-1], codes[-1]), tuple(code_of))


def _same(left: Texts, right: Texts) -> Truths:
    code_of: dict[str, float] = {}
    return _comparison(np.equal)(_renumbered(left, left.levels, code_of), _renumbered(right, right.levels, code_of))


def _is_in(term: Term, texts: Texts) -> Truths:
    listed = set(term.texts)
    truths = [TRUE if level in listed else FALSE for level in texts.levels]
    if truths.count(TRUE) == 1:  # The usual case, in which comparing beats looking up.
        return _truths(texts.codes == truths.index(TRUE), np.isnan(texts.codes))
    return texts.look_up(truths, UNKNOWN)


def _regroup(term: Term, texts: Texts) -> Texts:
    new_name = dict(zip(term.texts, term.into, strict=True))
    code_of: dict[str, float] = {}
    codes = _renumbered(texts, [new_name.get(level, level) for level in texts.levels], code_of)
    return Texts(codes, tuple(code_of))


def _pick(term: Term, position: Floats) -> Texts:
    return Texts(np.where((position >= 1) & (position <= len(term.texts)), position - 1, np.nan), term.texts)


_READERS: dict[str, Callable[[Column], Any]] = {
    "column": lambda column: column.values,
    "level": lambda column: Texts(column.values, column.spec.levels),
    "seconds": lambda column: np.floor(column.values),
    "year": _calendar(lambda days: days.astype("M8[Y]").astype(int) + 1970),
    "month": _calendar(lambda days: days.astype("M8[M]").astype(int) % 12 + 1),
    "day": _calendar(lambda days: (days - days.astype("M8[M]")).astype(int) + 1),
    "weekday": _calendar(lambda days: (days.astype(int) + 3) % 7 + 1),  # 1970 began on a Thursday.
    "hour": _hour,
}
_WITH_DETAILS: dict[str, Callable[..., Any]] = {
    "number": lambda term: np.float64(term.numbers[0]),
    "text": lambda term: Texts(np.zeros(()), (term.text,)),
    "among": lambda term, value: _truths(np.isin(value, term.numbers), np.isnan(value)),
    "in": _is_in,
    "pick": _pick,
    "regroup": _regroup,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "no number": lambda: np.float64(np.nan),
    "no text": lambda: Texts(np.full((), np.nan), ()),
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": _divide,
    "abs": np.abs,
    "floor": np.floor,
    "sqrt": np.sqrt,
    "<": _comparison(np.less),
    "<=": _comparison(np.less_equal),
    ">": _comparison(np.greater),
    ">=": _comparison(np.greater_equal),
    "=": _comparison(np.equal),
    "<>": _comparison(np.not_equal),
    "same": _same,
    "blank": lambda value: _is_blank(value).view(np.int8) * TRUE,
    "not": lambda truths: TRUE - truths,
    "and": lambda *truths: reduce(np.minimum, truths),
    "or": lambda *truths: reduce(np.maximum, truths),
    "case": lambda *parts: _choose([truths == TRUE for truths in parts[:-1:2]], [*parts[1::2], parts[-1]]),
    "coalesce": lambda first, second: _choose([_is_blank(first)], [second, first]),
    "count": lambda truths: np.array([0, np.nan, 1]).take(truths),
}

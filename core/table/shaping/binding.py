"""From names and written values to typed expressions, with a plain message for whatever does not fit."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from difflib import get_close_matches

from core.errors import UserError
from core.table.columns import EPOCH, SECONDS_PER_DAY, Column, ColumnSpec, Kind
from core.table.shaping.expression import NUMBER, TEXT, TRUTH, Expression, apply
from core.table.shaping.steps import Groups, loosely
from core.wording import listed

DATE, BLANK = "d", "?"  # Types that only binding tells apart. A bare NULL takes whichever type is wanted.
YES, NO = "yes", "no"
_TYPE_WORDS = {NUMBER: "a number", TEXT: "text", TRUTH: "a condition", DATE: "a date"}
_TRUE_WORDS, _FALSE_WORDS = {"yes", "true", "y", "t", "1", "是"}, {"no", "false", "n", "f", "0", "否"}


@dataclass(frozen=True)
class Value:
    expression: Expression
    type: str
    words: str  # What a message calls it.
    written: str | None = None  # A constant, which may be read as another type.
    spec: ColumnSpec | None = None  # If it is a column.


def constant(written: str) -> Value:
    return Value(apply("text", text=written) if written else apply("no text"), TEXT, f"'{written}'", written)


def read_number(written: str) -> float:
    """Only what cannot be misread: "1,500" is one and a half to some people."""
    try:
        if math.isfinite(number := float(unicodedata.normalize("NFKC", written).replace("−", "-"))):
            return number
    except ValueError:
        pass
    if not written.strip():
        raise UserError("A number is needed.")
    raise UserError(f'"{written}" is not a number. Write it as in 1500 or 0.25, with no thousands mark.')


def read_numbers(written: str) -> tuple[float, ...]:
    """A list with semicolons, spaces or commas between its numbers."""
    written = unicodedata.normalize("NFKC", written).strip()
    if re.search(r"\d,\d", written) and re.search(r"[;\s]|,0\d", written):
        raise UserError(f'The commas in "{written}" are unclear. Write the numbers as in 0.5; 1000; 25000.')
    return tuple(map(read_number, re.split(r"[,;、\s]+", written.strip(",;"))))


def read_date(written: str) -> float:
    """Whole seconds since 1970. The year comes first, so that day and month cannot be confused."""
    pattern = r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?"
    try:
        if match := re.fullmatch(pattern, unicodedata.normalize("NFKC", written).strip()):
            year, month, day, hour, minute, second = map(int, match.groups("0"))
            return (datetime(year, month, day, hour, minute, second) - EPOCH).total_seconds()
    except ValueError:
        pass
    raise UserError(f"\"{written}\" is not a date. Write it as in '2024-03-31' or '2024-03-31 14:30'.")


def as_type(value: Value, wanted: str) -> Expression:
    if value.type == wanted:
        return value.expression
    if value.type == BLANK:
        blank = apply("no text" if wanted == TEXT else "no number")
        return apply("=", blank, 0) if wanted == TRUTH else blank
    if value.type == TRUTH and wanted in (NUMBER, TEXT):
        count = apply("count", value.expression)
        return count if wanted == NUMBER else apply("pick", apply("+", count, 1), texts=(NO, YES))
    if value.written is not None and wanted == TEXT:
        return constant(value.written).expression
    if value.written is not None and wanted in (NUMBER, DATE):
        return apply("number", numbers=((read_date if wanted == DATE else read_number)(value.written),))
    if wanted == TRUTH and value.spec and (true_levels := _true_levels(value.spec)):
        return apply("in", value.expression, texts=true_levels)
    advice = " If it should be, change the column's kind." if value.spec and wanted != TRUTH else ""
    raise UserError(f"{value.words} is {_TYPE_WORDS[value.type]}, but {_TYPE_WORDS[wanted]} is needed here.{advice}")


def _true_levels(spec: ColumnSpec) -> tuple[str, ...]:
    """The levels that mean yes, in a column of nothing but yes and no."""
    if not all(loosely(level) in _TRUE_WORDS | _FALSE_WORDS for level in spec.levels):
        return ()
    return tuple(level for level in spec.levels if loosely(level) in _TRUE_WORDS)


def common_type(values: Sequence[Value]) -> str:
    """Constants give way to the other values."""
    typed = [value for value in values if value.type != BLANK]
    types = [value.type for value in typed if value.written is None] or [value.type for value in typed]
    return next((type for type in (DATE, NUMBER, TRUTH, TEXT) if type in types), NUMBER)


def arithmetic(sign: str, left: Value, right: Value) -> tuple[Expression, str]:
    """Dates differ by days, and move by days."""
    if sign == "-" and DATE in (left.type, right.type) and NUMBER not in (left.type, right.type):
        return apply("/", apply("-", as_type(left, DATE), as_type(right, DATE)), SECONDS_PER_DAY), NUMBER
    if sign in "+-" and left.type == DATE:
        return apply(sign, left.expression, apply("*", as_type(right, NUMBER), SECONDS_PER_DAY)), DATE
    return apply(sign, as_type(left, NUMBER), as_type(right, NUMBER)), NUMBER


def _matcher(names: Iterable[str]) -> Callable[[str], str | None]:
    """Finds the name that is meant: the exact one, or else the only one that differs just in case or spaces."""
    exact = set(names)
    alike: dict[str, str | None] = {}

    def match(wanted: str) -> str | None:
        if wanted in exact:
            return wanted
        if not alike:
            for name in exact:
                key = loosely(name)
                alike[key] = None if key in alike else name
        return alike.get(loosely(wanted))

    return match


class Scope:
    """The columns that a step may name, and the notes that binding it gave rise to."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self.columns = columns
        self.notes: list[str] = []

    def find(self, name: str) -> Column | None:
        found = name if name in self.columns else _matcher(self.columns)(name)
        return None if found is None else self.columns[found]

    def column(self, name: str) -> Column:
        if column := self.find(name):
            return column
        if close := get_close_matches(name, self.columns, 1):
            advice = f'Did you mean "{close[0]}"?'
        elif any(name in column.spec.levels for column in self.columns.values()):
            advice = f"Text goes in single quotes, as in '{name}'."
        else:
            advice = f"The columns are {listed(list(self.columns), 'and', 30)}."
        raise UserError(f'There is no column "{name}". {advice}')

    def value(self, name: str) -> Value:
        spec = self.column(name).spec
        operation, type = {
            Kind.NUMBER: ("column", NUMBER),
            Kind.CATEGORY: ("level", TEXT),
            Kind.DATE: ("seconds", DATE),
        }[spec.kind]
        return Value(apply(operation, text=spec.name), type, f'"{spec.name}"', spec=spec)

    def levels(self, spec: ColumnSpec | None, written: Sequence[str]) -> tuple[str, ...]:
        """The levels that these spellings stand for. One that the column lacks is kept, for later files."""
        if spec is None:
            return tuple(written)
        level_of = dict(spec.spellings) | {level: level for level in spec.levels}
        found = list(map(_matcher(level_of), written))
        if missing := [f'"{text}"' for text, match in zip(written, found, strict=True) if match is None]:
            self.notes.append(f'"{spec.name}" is never {listed(missing)}; it holds {listed(spec.levels, "and")}.')
        return tuple(text if match is None else level_of[match] for text, match in zip(written, found, strict=True))

    def compare(self, sign: str, left: Value, right: Value) -> Expression:
        if BLANK in (left.type, right.type):
            raise UserError("A comparison with NULL is never true. Write IS NULL or IS NOT NULL.")
        type = common_type([left, right])
        if type == TRUTH:
            return apply(sign, apply("count", as_type(left, TRUTH)), apply("count", as_type(right, TRUTH)))
        if type != TEXT:
            return apply(sign, as_type(left, type), as_type(right, type))
        if left.written is not None and right.written is None:
            return self.compare({"<": ">", ">": "<", "<=": ">=", ">=": "<="}.get(sign, sign), right, left)
        if sign not in ("=", "<>"):
            return self._compare_by_order(sign, left, right)
        if right.written is None:
            same = apply("same", left.expression, right.expression)
        else:
            same = self.is_among(left, [right.written])
        return same if sign == "=" else apply("not", same)

    def _compare_by_order(self, sign: str, left: Value, right: Value) -> Expression:
        if not (left.spec and left.spec.ordered and right.written is not None):
            raise UserError(f"{left.words} is text with no order, so {sign} cannot compare it. Use =, <> or IN.")
        order, (level,) = left.spec.levels, self.levels(left.spec, [right.written])
        if level not in order:
            raise UserError(self.notes.pop())
        at = order.index(level) + (sign in ("<=", ">"))
        admitted = order[:at] if "<" in sign else order[at:]
        return apply("in", left.expression, texts=admitted or ("",))

    def is_among(self, value: Value, written: Sequence[str]) -> Expression:
        if not written:
            raise UserError(f"Give at least one value for {value.words}.")
        if value.type in (NUMBER, DATE):
            read = read_date if value.type == DATE else read_number
            return apply("among", value.expression, numbers=tuple(map(read, written)))
        return apply("in", as_type(value, TEXT), texts=self.levels(value.spec, written))

    def regroup(self, value: Value, groups: Groups) -> Expression:
        if not all(name.strip() and levels for name, levels in groups) or not groups:
            raise UserError("Each group needs a name and at least one level.")
        names = [name.strip() for name, levels in groups for _ in levels]
        members = [level for _, levels in groups for level in levels]
        keys = map(read_number, members) if value.type == NUMBER else self.levels(value.spec, members)
        name_of: dict[object, str] = {}
        for key, member, name in zip(keys, members, names, strict=True):
            if name_of.setdefault(key, name) != name:
                raise UserError(f'"{member}" is in two groups. Keep it in one.')
        if value.type != NUMBER:
            return apply("regroup", as_type(value, TEXT), texts=tuple(map(str, name_of)), into=(*name_of.values(),))
        # Numbers that stand for classes. Text cannot be made of a number that no group names.
        cases = [part for name, of in groups for part in (self.is_among(value, of), apply("text", text=name.strip()))]
        return apply("case", *cases, apply("no text"))

"""An expression as data: a flat, typed, bounded list of terms in postfix order. It is never run as code."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from msgspec import Struct

from core.errors import UserError
from core.table.columns import Kind

NUMBER, TEXT, TRUTH = "n", "t", "b"  # Each may also be blank. A date is a number: whole seconds since 1970.
MAX_DEPTH = 64
MAX_SIZE = 2_000  # Terms, counting each as often as an export writes it out.
MAX_LISTED = 200_000  # Levels and numbers in all the lists of one expression.

T = TypeVar("T")


class FormulaError(UserError, ValueError):
    """Also a ValueError, so that msgspec reports it as a fault in the file that it is loading."""


class Operation(NamedTuple):
    takes: str  # A pattern over the types of the arguments.
    gives: str | None  # None: the type of the last argument.
    repeats: int = 1  # How often an export writes each argument.
    reads: Kind | None = None  # The kind of the column that `text` names.


COMPARISONS = ("<", "<=", ">", ">=", "=", "<>")
OPERATIONS = {
    "column": Operation("", NUMBER, reads=Kind.NUMBER),
    "level": Operation("", TEXT, reads=Kind.CATEGORY),
    # Weekdays count from Monday as 1.
    **dict.fromkeys(("seconds", "year", "month", "day", "weekday", "hour"), Operation("", NUMBER, reads=Kind.DATE)),
    "number": Operation("", NUMBER),
    "text": Operation("", TEXT),
    "no number": Operation("", NUMBER),
    "no text": Operation("", TEXT),
    **dict.fromkeys("+-*/", Operation("nn", NUMBER)),
    **dict.fromkeys(("abs", "floor"), Operation("n", NUMBER)),
    "sqrt": Operation("n", NUMBER, repeats=2),
    **dict.fromkeys(COMPARISONS, Operation("nn", TRUTH)),
    "same": Operation("tt", TRUTH),
    "among": Operation("n", TRUTH),  # One of `numbers`.
    "in": Operation("t", TRUTH),  # One of `texts`.
    "blank": Operation("n|t", TRUTH),
    "not": Operation("b", TRUTH),
    **dict.fromkeys(("and", "or"), Operation("b+", TRUTH)),
    "case": Operation("(bn)+n|(bt)+t", None),  # Pairs of condition and value, then the value for the rest.
    "coalesce": Operation("nn|tt", None),
    "count": Operation("b", NUMBER, repeats=2),  # 1 if true, 0 if false.
    "pick": Operation("n", TEXT),  # The entry of `texts` at this position, counting from 1.
    "regroup": Operation("t", TEXT, repeats=3),  # Each of `texts` becomes its entry of `into`.
}


class Term(Struct, frozen=True, omit_defaults=True):
    operation: str
    arity: int = 0
    text: str = ""
    texts: tuple[str, ...] = ()
    into: tuple[str, ...] = ()
    numbers: tuple[float, ...] = ()


class _Outline(NamedTuple):
    type: str
    depth: int
    size: int


class Expression(Struct, frozen=True):
    """Checked when it is made or loaded, so whatever folds over one can trust it."""

    terms: tuple[Term, ...]

    def __post_init__(self) -> None:
        if len(self.terms) > MAX_SIZE:
            raise FormulaError(TOO_LARGE)
        if sum(len(term.texts) + len(term.numbers) for term in self.terms) > MAX_LISTED:
            raise FormulaError(f"A step can list at most {MAX_LISTED:,} values.")
        self.fold(_outline)

    def fold(self, visit: Callable[[Term, list[T]], T]) -> T:
        """Work out `visit(term, results of its arguments)` from the leaves up."""
        stack: list[T] = []
        for term in self.terms:
            if not 0 <= term.arity <= len(stack):
                raise FormulaError(_DAMAGED)
            start = len(stack) - term.arity
            stack[start:] = [visit(term, stack[start:])]
        if len(stack) != 1:
            raise FormulaError(_DAMAGED)
        return stack[0]

    @property
    def type(self) -> str:
        return self.fold(_outline).type

    @property
    def columns(self) -> dict[str, Kind]:
        """The columns that it reads."""
        return {term.text: kind for term in self.terms if (kind := OPERATIONS[term.operation].reads)}

    def replacing(self, replacement: Callable[[str], "Expression | None"]) -> "Expression":
        """The same with other expressions in place of some number and category columns."""
        terms: list[Term] = []
        for term in self.terms:
            found = replacement(term.text) if term.operation in ("column", "level") else None
            terms += found.terms if found else [term]
        return Expression(tuple(terms))


TOO_LARGE = "The formula is too long or too deeply nested, with the new columns that it builds on. Simplify it."
_DAMAGED = "A formula is damaged."


def _outline(term: Term, arguments: list[_Outline]) -> _Outline:
    operation = OPERATIONS.get(term.operation)
    if (
        operation is None
        or not re.fullmatch(operation.takes, "".join(argument.type for argument in arguments))
        or (term.operation in ("number", "among") and not term.numbers)
        or (term.operation in ("in", "pick", "regroup") and not term.texts)
        or len(term.into) != (len(term.texts) if term.operation == "regroup" else 0)
        or not all(map(math.isfinite, term.numbers))
    ):
        raise FormulaError(_DAMAGED)
    depth = 1 + max((argument.depth for argument in arguments), default=0)
    size = 1 + operation.repeats * sum(argument.size for argument in arguments)
    if depth > MAX_DEPTH or size > MAX_SIZE:
        raise FormulaError(TOO_LARGE)
    return _Outline(operation.gives or arguments[-1].type, depth, size)


def apply(
    operation: str,
    *arguments: Expression | float,
    text: str = "",
    texts: tuple[str, ...] = (),
    into: tuple[str, ...] = (),
    numbers: tuple[float, ...] = (),
) -> Expression:
    terms: list[Term] = []
    for argument in arguments:
        terms += argument.terms if isinstance(argument, Expression) else [Term("number", numbers=(float(argument),))]
    return Expression((*terms, Term(operation, len(arguments), text, texts, into, numbers)))

"""From a formula in SQL to an expression. sqlglot only parses it; whatever is not listed here is refused."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect
from sqlglot.errors import ParseError, SqlglotError
from sqlglot.parser import Parser
from sqlglot.tokens import Token, Tokenizer, TokenType

from core.errors import UserError
from core.table.shaping.binding import (
    BLANK,
    DATE,
    Scope,
    Value,
    arithmetic,
    as_type,
    common_type,
    constant,
    read_number,
)
from core.table.shaping.date_parts import part_formula
from core.table.shaping.expression import MAX_SIZE, NUMBER, TEXT, TOO_LARGE, TRUTH, Expression, apply

MAX_LENGTH = 20_000
MAX_NESTING = 25  # Of brackets and CASE, on which the parser recurses.
_NESTING = {TokenType.L_PAREN: 1, TokenType.R_PAREN: -1, TokenType.CASE: 1, TokenType.END: -1}
_SIGNS = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}
_COMPARISONS = {exp.LT: "<", exp.LTE: "<=", exp.GT: ">", exp.GTE: ">=", exp.EQ: "=", exp.NEQ: "<>"}
_CALENDAR = ("YEAR", "MONTH", "DAY", "HOUR", "WEEKDAY")
_GRAMMAR = {  # By sqlglot's names for its tokens.
    *("IDENTIFIER", "STRING", "NUMBER", "NULL", "TRUE", "FALSE", "L_PAREN", "R_PAREN", "COMMA", "DOT", "ALIAS"),
    *("PLUS", "DASH", "STAR", "SLASH", "MOD", "LT", "LTE", "GT", "GTE", "EQ", "NEQ"),
    *("AND", "OR", "NOT", "IN", "IS", "BETWEEN"),
}
# Words that are grammar only in a formula that has some others.
_PHRASES = (({"CASE", "THEN"}, {"CASE", "WHEN", "THEN", "ELSE", "END"}), ({"EXTRACT"}, {"FROM"}))


class _Tokenizer(Tokenizer):
    IDENTIFIERS: ClassVar = ['"', "`", ("[", "]"), ("“", "”")]
    QUOTES: ClassVar = ["'", ("‘", "’")]
    COMMENTS: ClassVar = []  # Otherwise a--b would silently mean a.


class _Parser(Parser):
    """Leaves every function call as it was written, so that no dialect's habits rewrite it."""

    FUNCTIONS: ClassVar = {}
    FUNCTION_PARSERS: ClassVar = {name: Parser.FUNCTION_PARSERS[name] for name in ("CAST", "EXTRACT")}
    NO_PAREN_FUNCTION_PARSERS: ClassVar = {"CASE": Parser.NO_PAREN_FUNCTION_PARSERS["CASE"]}


def parse(formula: str, scope: Scope) -> Value:
    if len(formula) > MAX_LENGTH:
        raise UserError(f"A formula can be at most {MAX_LENGTH:,} characters long.")
    if scope.find(formula):
        return scope.value(formula)
    try:
        tokens = _Tokenizer(dialect=Dialect()).tokenize(formula)
        _narrow(tokens)
        (tree,) = _Parser(dialect=Dialect()).parse_into(exp.Condition, tokens, formula)
        if tree is None:
            raise ValueError
    except RecursionError:
        raise UserError(TOO_LARGE) from None
    except (SqlglotError, ValueError) as error:
        near = error.errors[0].get("highlight") if isinstance(error, ParseError) and error.errors else None
        raise UserError(
            f"The formula cannot be read{f' near {near}' if near else ''}. Check its brackets and quotes: column "
            "names with spaces go in double quotes and text in single quotes, as in \"home region\" = 'north'."
        ) from None
    try:
        return _Binder(scope).bind(tree)
    except RecursionError:
        raise UserError(TOO_LARGE) from None


def _narrow(tokens: list[Token]) -> None:
    """Leave the parser only the little grammar that formulas have, since it can take for ever to try the rest.

    Every other word becomes a name, so a column may also be called order, group or end.
    """
    types = [token.token_type for token in tokens]
    words = {token.text.upper() for token in tokens if token.token_type not in (TokenType.STRING, TokenType.IDENTIFIER)}
    grammar = _GRAMMAR.union(*(phrase for opening, phrase in _PHRASES if opening <= words))
    if max(accumulate(_NESTING.get(type, 0) for type in types), default=0) > MAX_NESTING:
        raise UserError(TOO_LARGE)
    for token, before, after in zip(tokens, [None, *types], [*types[1:], None], strict=False):
        type = token.token_type
        is_cast_type = before is TokenType.ALIAS and after is TokenType.R_PAREN
        is_type = is_cast_type or (type.name in ("DATE", "TIMESTAMP") and after is TokenType.STRING)
        if is_type or type.name in grammar:
            continue
        if type is TokenType.LIKE or not (type is TokenType.VAR or token.text.isidentifier()):
            raise UserError(f"{token.text} is not supported in a formula. {_SUPPORTED}")
        token.token_type = TokenType.VAR if after is TokenType.L_PAREN else TokenType.IDENTIFIER


class _Binder:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def bind(self, node: Any) -> Value:
        node = node.unnest() if isinstance(node, exp.Paren) else node
        if isinstance(node, exp.Column) and isinstance(node.this, exp.Identifier):
            return self.scope.value(".".join(part.name for part in node.parts))  # As in Sepal.Length.
        if isinstance(node, exp.Literal) and node.is_string:
            return constant(node.name)
        if node.is_number:
            written = node.sql()
            return Value(apply("number", numbers=(read_number(written),)), NUMBER, written, written)
        expression, type = self._operation(node)
        return Value(expression, type, node.sql(copy=False)[:80])

    def _as(self, node: Any, type: str) -> Expression:
        return as_type(self.bind(node), type)

    def _operation(self, node: Any) -> tuple[Expression, str]:
        if sign := _SIGNS.get(type(node)):
            return arithmetic(sign, self.bind(node.left), self.bind(node.right))
        match node:
            case exp.Null():
                return apply("no number"), BLANK
            case exp.Neg():
                return apply("-", 0, self._as(node.this, NUMBER)), NUMBER
            case exp.Mod():
                return _remainder(self._as(node.left, NUMBER), self._as(node.right, NUMBER)), NUMBER
            case exp.Case():
                return self._case(node)
            case exp.Cast() if node.to.is_type(*exp.DataType.REAL_TYPES):
                return self._as(node.this, NUMBER), NUMBER
            case exp.Cast() if node.to.is_type(*exp.DataType.TEMPORAL_TYPES) and node.this.is_string:
                return self._as(node.this, DATE), DATE
            case exp.Extract():
                return self._call(node.name.upper(), [self.bind(node.expression)])
            case exp.Anonymous():
                _check_call(node.name.upper(), len(node.expressions))
                return self._call(node.name.upper(), [self.bind(argument) for argument in node.expressions])
        condition = self._condition(node)
        return apply("not", condition) if node.args.get("negate") else condition, TRUTH

    def _condition(self, node: Any) -> Expression:
        if sign := _COMPARISONS.get(type(node)):
            return self.scope.compare(sign, self.bind(node.left), self.bind(node.right))
        match node:
            case exp.Boolean():
                return apply("=", float(node.this), 1)
            case exp.And() | exp.Or():
                return apply(node.key, *(self._as(part, TRUTH) for part in self._few(list(node.flatten()))))
            case exp.Not():
                return apply("not", self._as(node.this, TRUTH))
            case exp.Is(expression=exp.Null()):
                (tested,), _ = _alike([self.bind(node.this)])
                return apply("blank", tested)
            case exp.Between() if not node.args.get("symmetric"):
                value, low, high = (self.bind(node.args[part]) for part in ("this", "low", "high"))
                return apply("and", self.scope.compare(">=", value, low), self.scope.compare("<=", value, high))
            case exp.In() if node.expressions:
                value, options = self.bind(node.this), [self.bind(option) for option in node.expressions]
                written = [option.written for option in options if option.written is not None]
                if len(written) == len(options):
                    return self.scope.is_among(value, written)
                return apply("or", *(self.scope.compare("=", value, option) for option in self._few(options)))
        raise UserError(f"{node.sql()[:80]} is not supported in a formula. {_SUPPORTED}")

    def _few(self, parts: list[Any]) -> list[Any]:
        if len(parts) > MAX_SIZE // 2:
            raise UserError(TOO_LARGE)
        return parts

    def _case(self, node: exp.Case) -> tuple[Expression, str]:
        branches = node.args["ifs"]
        tests = [self.bind(branch.this) for branch in branches]
        if node.this:
            subject = self.bind(node.this)
            conditions = [self.scope.compare("=", subject, test) for test in tests]
        else:
            conditions = [as_type(test, TRUTH) for test in tests]
        results = [*(branch.args["true"] for branch in branches), node.args.get("default") or exp.Null()]
        return _choice(conditions, [self.bind(result) for result in results])

    def _call(self, name: str, values: list[Value]) -> tuple[Expression, str]:
        _check_call(name, len(values))
        first = values[0]
        if name in _CALENDAR:
            as_type(first, DATE)
            if first.spec is None:
                raise UserError(f"{name} takes a column of dates, not {first.words}.")
            if name == "WEEKDAY":  # By name, since every tool numbers them differently.
                return part_formula("weekday", first.spec.name), TEXT
            return apply(name.lower(), text=first.spec.name), NUMBER
        match name:
            case "DAYS_BETWEEN":
                start, end = (replace(value, expression=as_type(value, DATE), type=DATE) for value in values)
                return arithmetic("-", end, start)
            case "IF":
                return _choice([as_type(first, TRUTH)], values[1:])
            case "NULLIF":
                return _choice([self.scope.compare("=", *values)], [self.bind(exp.Null()), first])
            case "COALESCE" | "IFNULL":
                alike, type = _alike(values)
                return _restored(reduce(lambda left, right: apply("coalesce", left, right), alike), type)
        return _ON_NUMBERS[name](*(as_type(value, NUMBER) for value in values)), NUMBER


def _alike(values: Sequence[Value]) -> tuple[list[Expression], str]:
    """The values in their common type. Conditions travel as 1 and 0."""
    type = common_type(values)
    alike = [as_type(value, type) for value in values]
    return [apply("count", condition) for condition in alike] if type == TRUTH else alike, type


def _restored(expression: Expression, type: str) -> tuple[Expression, str]:
    return apply("=", expression, 1) if type == TRUTH else expression, type


def _choice(conditions: Sequence[Expression], values: Sequence[Value]) -> tuple[Expression, str]:
    alike, type = _alike(values)
    return _restored(
        apply("case", *(part for pair in zip(conditions, alike, strict=False) for part in pair), alike[-1]), type
    )


def _away_from_zero(number: Expression, size: Expression) -> Expression:
    return apply("case", apply("<", number, 0), apply("-", 0, size), size)


def _remainder(top: Expression, bottom: Expression) -> Expression:
    quotient = apply("/", top, bottom)
    return apply("-", top, apply("*", bottom, _away_from_zero(quotient, apply("floor", apply("abs", quotient)))))


def _whole_constant(expression: Expression, least: int, most: int, what: str) -> int:
    (term, *others) = expression.terms
    if others or term.operation != "number" or term.numbers[0] not in range(least, most + 1):
        raise UserError(f"{what} must be a whole number from {least} to {most}.")
    return int(term.numbers[0])


def _round(number: Expression, digits: Expression | None = None) -> Expression:
    """Halves go away from zero. Spelt out, because databases, Excel and Python each round in their own way."""
    places = _whole_constant(digits, -15, 15, "The digits of ROUND") if digits else 0
    scale, unscale = "*/" if places >= 0 else "/*"
    size = apply("floor", apply("+", apply(scale, apply("abs", number), 10 ** abs(places)), 0.5))
    return apply(unscale, _away_from_zero(number, size), 10 ** abs(places))


def _power(number: Expression, exponent: Expression) -> Expression:
    times = _whole_constant(exponent, 1, 8, "The exponent of POWER")
    return reduce(lambda left, right: apply("*", left, right), [number] * times)


def _extreme(sign: str) -> Callable[[Expression, Expression], Expression]:
    return lambda a, b: apply("case", apply(sign, a, b), a, apply(sign, b, a), b, apply("no number"))


_ON_NUMBERS: dict[str, Callable[..., Expression]] = {
    "ABS": lambda number: apply("abs", number),
    "FLOOR": lambda number: apply("floor", number),
    "CEIL": lambda number: apply("-", 0, apply("floor", apply("-", 0, number))),
    "SQRT": lambda number: apply("sqrt", number),
    "ROUND": _round,
    "POWER": _power,
    "LEAST": _extreme("<="),
    "GREATEST": _extreme(">="),
}
_ARGUMENTS = {
    **dict.fromkeys(("ABS", "FLOOR", "CEIL", "SQRT", *_CALENDAR), (1, 1)),
    "ROUND": (1, 2),
    **dict.fromkeys(("POWER", "LEAST", "GREATEST", "DAYS_BETWEEN", "NULLIF", "IFNULL"), (2, 2)),
    "IF": (3, 3),
    "COALESCE": (2, 20),
}
_SUPPORTED = (
    f"Formulas can use + - * / %, comparisons, AND, OR, NOT, IN, BETWEEN, IS NULL, CASE and {', '.join(_ARGUMENTS)}."
)


def _check_call(name: str, count: int) -> None:
    if name in ("LN", "LOG", "LOG10", "LOG2", "EXP"):
        raise UserError(
            f"The function {name} is not supported. A tree splits a column and its logarithm alike; "
            "for the target, use the log scale (--target-log)."
        )
    if name not in _ARGUMENTS:
        raise UserError(f"The function {name} is not supported. {_SUPPORTED}")
    least, most = _ARGUMENTS[name]
    if not least <= count <= most:
        wanted = f"{least}" if least == most else f"{least} to {most}"
        raise UserError(f"{name} takes {wanted} value{'s' * (most > 1)}, not {count}.")

"""Names, values and conditions in a dialect of SQL. All of the user's text is quoted by sqlglot."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from sqlglot import Dialect, exp

from core.export.expressions.sql import in_lists, sql_feature
from core.export.headings import output_name
from core.export.spellings import Spellings
from core.model.model import Model
from core.table.columns import EPOCH, ColumnSpec, Kind
from core.tree.conditions import Condition

ROW = "t"  # Columns are always qualified: SQLite would read a bare quoted name that it does not know as text.
_TEXT_TYPES = {"tsql": "NVARCHAR(4000)", "oracle": "NVARCHAR2(2000)", "mysql": "CHAR CHARACTER SET utf8mb4"}
_EXACT_COLLATIONS = {"tsql": "Latin1_General_BIN2", "mysql": "utf8mb4_bin"}
_MOMENT_TYPES = {"mysql": "DATETIME(6)"}
# Elsewhere a nested query that reads the row is slow, or needs a recent version, so each test cleans its own cell.
_NAME_VALUES_ONCE = ("sqlite", "postgres")
_LONGEST_REPEATED = 300  # Spark compiles a plain query best, but is very slow to plan long values at every node.
_MOST_NAMED, _LONGEST_ALIAS = 1000, 56  # Within PostgreSQL's limits on columns and on the bytes of a name.


class Terms:
    def __init__(self, model: Model, dialect: str) -> None:
        self.dialect = dialect
        self._generator = Dialect.get_or_raise(dialect).generator()
        self._specs = {spec.name: spec for spec in model.used_features}
        sources = {spec.name: spec for spec in model.sources}
        self._spellings = {
            name: Spellings(sources[name])
            for name, spec in self._specs.items()
            if spec.kind is Kind.CATEGORY and not model.recipe.formula(name)
        }
        self._values = {
            name: self._key(sources[name])
            if name in self._spellings
            else sql_feature(model.recipe, spec, self._raw, self.text, dialect)
            for name, spec in self._specs.items()
        }
        self._named: list[str] = []
        is_long = dialect == "spark" and any(len(value) > _LONGEST_REPEATED for value in self._values.values())
        if (dialect in _NAME_VALUES_ONCE or is_long) and len(self._values) <= _MOST_NAMED:
            aliases: list[str] = []
            for name, value in self._values.items():
                aliases.append(output_name(name if len(name.encode()) <= _LONGEST_ALIAS else "value", aliases))
                self._named.append(f"{value} AS {self.name(aliases[-1])}")
                self._values[name] = f"x.{self.name(aliases[-1])}"

    def with_values(self, sql: str) -> str:
        """An expression that uses `test` and `is_blank`, with the values that they refer to."""
        named = ",\n    ".join(self._named)
        if named and self.dialect == "spark":
            return f"TRANSFORM(ARRAY(STRUCT(\n    {named}\n  )), x -> {sql})[0]"
        return f"(SELECT {sql}\n  FROM (SELECT\n    {named}\n  ) x)" if named else sql

    def sql(self, expression: exp.Expr) -> str:
        return self._generator.generate(expression)

    def name(self, name: str) -> str:
        return self.sql(exp.to_identifier(name, quoted=True))

    def table_part(self, name: str) -> str:
        """Oracle keeps a table that was created without quotes under its name in capitals."""
        return self.name(name.upper() if self.dialect == "oracle" and name.isidentifier() and name.islower() else name)

    def text(self, text: str) -> str:
        return self.sql(self._text(text))

    def real(self, value: float) -> str:
        """A number to calculate with. Without an exponent, some databases would round it as a decimal."""
        digits = repr(float(value))
        return digits + "e0" if "e" not in digits and self.dialect in ("tsql", "mysql", "spark") else digits

    def as_real(self, sql: str) -> str:
        return f"CAST({sql} AS DOUBLE PRECISION)" if self.dialect == "postgres" else sql

    def is_blank(self, column: str) -> str:
        return f"{self._values[column]} IS NULL"

    def test(self, condition: Condition) -> str:
        """True for the rows that meet the condition, and otherwise false or NULL."""
        tests = [] if condition.only_blank else [self._filled_test(condition)]
        if condition.blank:
            tests.append(self.is_blank(condition.column))
        return " OR ".join(tests) or "1 = 0"

    def unreadable(self, spec: ColumnSpec) -> str | None:
        """True for text such as "1,200" or "3/4/2026", which SQLite would misread where other databases stop."""
        if self.dialect != "sqlite" or spec.kind is Kind.CATEGORY:
            return None
        cell = self.sql(self._cell(spec))
        misread = f"CAST({cell} AS NUMERIC) <> {cell}"
        if spec.kind is Kind.DATE:
            misread = f"(JULIANDAY({cell}) IS NULL OR {cell} NOT GLOB '????-*')"
        return f"{misread} AND {self.sql(self._has_value(spec))}"

    def _filled_test(self, condition: Condition) -> str:
        value, spec = self._values[condition.column], self._specs[condition.column]
        if condition.levels is None:
            tests = [f"{value} {sign} {self._cut(cut, spec)}" for sign, cut in condition.bounds]
            return " AND ".join(tests) or f"{value} IS NOT NULL"
        among, levels = condition.level_test
        if spellings := self._spellings.get(spec.name):
            levels = tuple(typed for level in levels for typed in spellings.of_level.get(level, [level]))
        lists = in_lists([self.text(level) for level in levels])
        if among:
            return " OR ".join(f"{value} IN ({part})" for part in lists)
        return " AND ".join(f"{value} NOT IN ({part})" for part in lists) or f"{value} IS NOT NULL"

    def _cut(self, cut: float, spec: ColumnSpec) -> str:
        if spec.kind is Kind.DATE:
            moment = EPOCH + timedelta(seconds=cut)
            if self.dialect == "sqlite":
                return self.text(moment.isoformat(" ", "milliseconds"))
            if self.dialect == "oracle":  # A cast from text would depend on the session's date format.
                return f"TIMESTAMP '{moment.isoformat(' ')}'"
            return self.sql(self._as_moment(exp.Literal.string(moment.isoformat(" "))))
        digits = spec.text(cut)
        if self.dialect == "sqlite" and "." in digits:
            with closing(sqlite3.connect(":memory:")) as database:  # It reads some decimals one bit off.
                return digits if database.execute(f"SELECT {digits}").fetchone()[0] == cut else f"{cut:.19g}"
        return digits

    def _raw(self, spec: ColumnSpec) -> str:
        """A column of the table as a number, a timestamp or a level, with NULL for a blank."""
        if spec.kind is Kind.CATEGORY:
            key, level_of = self._key(spec), Spellings(spec).level_of
            cases = "".join(f"WHEN {self.text(typed)} THEN {self.text(level)} " for typed, level in level_of.items())
            unseen = self.sql(self._unless_blank(spec, self._trimmed(spec)))
            return f"CASE {key} {cases}ELSE {unseen} END" if cases else unseen
        cell = self._cell(spec)
        value = self._as_moment(cell) if spec.kind is Kind.DATE else exp.cast(cell, "double")
        if self.dialect == "sqlite" or Spellings(spec).blanks:
            return self.sql(exp.case().when(self._has_value(spec), value))
        return self.sql(value if spec.kind is Kind.DATE else cell)

    def _key(self, spec: ColumnSpec) -> str:
        """A category cell as `Spellings` looks it up."""
        trimmed = self._trimmed(spec)
        return self.sql(self._unless_blank(spec, exp.Lower(this=trimmed) if Spellings(spec).ignores_case else trimmed))

    def _unless_blank(self, spec: ColumnSpec, text: exp.Expression) -> exp.Expression:
        if Spellings(spec).blanks:
            return exp.case().when(self._has_value(spec), text)
        return exp.Nullif(this=text, expression=self._text(""))

    def _has_value(self, spec: ColumnSpec) -> exp.Condition:
        blanks, tests = Spellings(spec).blanks, []
        if self.dialect == "sqlite" and spec.kind is not Kind.CATEGORY:  # As in the app, text with no digit is a blank.
            tests.append(exp.Glob(this=self._cell(spec), expression=exp.Literal.string("*[0-9]*")))
            blanks = [blank for blank in blanks if any(map(str.isdigit, blank))]
        elif self.dialect != "oracle":  # Its empty text is NULL, which no NOT IN can pass.
            blanks.append("")
        return exp.and_(*tests, *([self._trimmed(spec).isin(*map(self._text, blanks)).not_()] if blanks else []))

    def _trimmed(self, spec: ColumnSpec) -> exp.Expression:
        text = exp.Trim(this=self._cast(self._cell(spec), _TEXT_TYPES, "text"))
        collation = _EXACT_COLLATIONS.get(self.dialect)  # By default these would take "é" for "E".
        return exp.Collate(this=text, expression=exp.var(collation)) if collation else text

    def _as_moment(self, value: exp.Expression) -> exp.Expression:
        if self.dialect == "sqlite":
            return exp.Anonymous(this="STRFTIME", expressions=[exp.Literal.string("%Y-%m-%d %H:%M:%f"), value])
        return self._cast(value, _MOMENT_TYPES, "timestampntz")

    def _cast(self, value: exp.Expression, own_types: dict[str, str], otherwise: str) -> exp.Expression:
        if own := own_types.get(self.dialect):
            return exp.Cast(this=value, to=exp.DataType(this=exp.DataType.Type.USERDEFINED, kind=own))
        return exp.cast(value, otherwise)

    def _text(self, text: str) -> exp.Expression:
        if self.dialect in ("tsql", "oracle"):
            return exp.National(this=text)
        if self.dialect == "spark" and "${" in text:  # Spark fills in ${variables} even inside quotes.
            pieces = text.replace("${", "$\0{").split("\0")
            return exp.Anonymous(this="CONCAT", expressions=[exp.Literal.string(piece) for piece in pieces])
        return exp.Literal.string(text)

    def _cell(self, spec: ColumnSpec) -> exp.Expression:
        return exp.Column(this=exp.to_identifier(spec.name, quoted=True), table=exp.to_identifier(ROW))

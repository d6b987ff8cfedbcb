"""What a model remembers of the steps, so that a raw file scores without preparation."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import Struct

from core.arrays import Mask
from core.progress import Progress
from core.table.columns import Column, ColumnSpec, Kind, Table
from core.table.shaping.evaluating import compute, holds
from core.table.shaping.expression import NUMBER, OPERATIONS, TRUTH, Expression, FormulaError

MAX_STEPS = 200
_MISFIT = "The steps do not fit their columns."


class Recipe(Struct, frozen=True):
    """Every expression here reads the file's own columns only."""

    columns: tuple[ColumnSpec, ...] = ()  # Those that the expressions and the target read.
    derived: tuple[tuple[str, Expression], ...] = ()
    filters: tuple[Expression, ...] = ()  # A studied row meets them all.
    target_name: str = ""
    target: Expression | None = None  # None if the target is a column of the file, unchanged.
    log_scale: bool = False
    words: tuple[str, ...] = ()  # The steps in plain words.

    def __post_init__(self) -> None:
        kinds = {spec.name: spec.kind for spec in self.columns}
        values = [formula for _, formula in self.derived] + ([self.target] if self.target else [])
        terms = [term for expression in (*values, *self.filters) for term in expression.terms]
        if (
            len(self.filters) > MAX_STEPS
            or any((kind := OPERATIONS[term.operation].reads) and kinds.get(term.text) != kind for term in terms)
            or any(value.type == TRUTH for value in values)
            or any(condition.type != TRUTH for condition in self.filters)
        ):
            raise FormulaError(_MISFIT)

    def formula(self, name: str) -> Expression | None:
        return next((formula for derived, formula in self.derived if derived == name), None)

    def sources(self, features: Sequence[ColumnSpec]) -> tuple[ColumnSpec, ...]:
        """The columns that a file must have to give these features."""
        own, needed = {spec.name: spec for spec in self.columns}, {}
        for feature in features:
            if (formula := self.formula(feature.name)) is None:
                needed[feature.name] = _merged(feature, own[feature.name]) if feature.name in own else feature
            elif feature.kind is not (Kind.NUMBER if formula.type == NUMBER else Kind.CATEGORY):
                raise FormulaError(_MISFIT)
            else:
                needed |= {name: own[name] for name in formula.columns if name not in needed}
        return tuple(needed.values())

    def optional_sources(self) -> tuple[ColumnSpec, ...]:
        """The columns that tell whether a row is outside the filter, and what its true answer is."""
        return self._specs({*self._target_columns, *(name for test in self.filters for name in test.columns)})

    def prepare(self, table: Table, features: Sequence[ColumnSpec]) -> Table:
        """The table with each of these features that is computed. It replaces any column of the same name."""
        columns = {spec.name: table[spec.name] for spec in self.sources(features)}
        made = {
            feature.name: compute(feature.name, formula, columns, len(table), Progress())
            for feature in features
            if (formula := self.formula(feature.name))
        }
        return Table((*(column for column in table.columns if column.name not in made), *made.values()))

    def outside(self, table: Table) -> Mask | None:
        """The rows that a filter would have left out, by the filters whose columns the table has."""
        outside = None
        for condition in self.filters:
            if (columns := self._found(table, condition.columns)) is not None:
                fails = ~holds(condition, columns, len(table), Progress())
                outside = fails if outside is None else outside | fails
        return outside

    def actual(self, table: Table) -> Column | None:
        """The shaped target, if the table has what it is made from."""
        if (columns := self._found(table, self._target_columns)) is None:
            return None
        if self.target is None:
            return columns[self.target_name]
        return compute(self.target_name, self.target, columns, len(table), Progress())

    @property
    def _target_columns(self) -> Iterable[str]:
        return self.target.columns if self.target else [self.target_name]

    def _specs(self, names: Iterable[str]) -> tuple[ColumnSpec, ...]:
        wanted = set(names)
        return tuple(spec for spec in self.columns if spec.name in wanted)

    def _found(self, table: Table, names: Iterable[str]) -> dict[str, Column] | None:
        kinds = {spec.name: spec.kind for spec in self._specs(names)}
        columns = {column.name: column for column in table.columns if kinds.get(column.name) == column.kind}
        return columns if columns.keys() == set(names) else None


def _merged(feature: ColumnSpec, source: ColumnSpec) -> ColumnSpec:
    """A feature knows the levels of the training rows; a step may need others too."""
    levels, spellings = (
        dict.fromkeys(feature.levels + source.levels),
        dict.fromkeys(feature.spellings + source.spellings),
    )
    return replace(feature, levels=tuple(levels), spellings=tuple(spellings))

"""Apply the steps to a table: new columns first, in their order, then the filters, then the steps on the target."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from core.arrays import Mask
from core.errors import UserError
from core.progress import Progress
from core.table.columns import SECONDS_PER_DAY, Column, ColumnSpec, Kind, Table
from core.table.shaping.binding import DATE, Scope, Value, arithmetic, as_type, constant, read_date
from core.table.shaping.date_parts import varying_parts
from core.table.shaping.evaluating import compute, holds
from core.table.shaping.expression import NUMBER, TEXT, TRUTH, Expression, apply
from core.table.shaping.recipe import MAX_STEPS, Recipe
from core.table.shaping.steps import (
    ColumnStep,
    Combine,
    Criterion,
    Derive,
    GroupLevels,
    LogScale,
    RowStep,
    Step,
    TargetStep,
    Where,
    is_resting,
)
from core.table.shaping.targets import target_formula, with_order
from core.wording import counted, cut_short

_MOST_LEVELS_KEPT = 100  # Of a column that only a filter reads.


class StepError(UserError):
    def __init__(self, step: Step, cause: str) -> None:
        super().__init__(f"{cause} (In the step: {cut_short(step.words, 121)})")
        self.step, self.cause = step, cause


@dataclass(frozen=True, eq=False)
class Shaped:
    table: Table  # Every row of the file, with the date parts and the new columns.
    included: Mask
    excluded: tuple[tuple[str, int], ...]  # Each filter in words, with the rows that it is the first to leave out.
    target: Column  # After its steps, and in its own units even on the log scale.
    target_words: tuple[str, ...]  # Those steps.
    focus: str | None  # The class that a step on the target singled out.
    log_scale: bool
    barred: dict[str, str]  # Columns that are never predictors, with the reason.
    date_of: dict[str, str]  # The date column of each date part.
    recipe: Recipe
    doubts: tuple[str, ...]  # Such as a level that a step names and the column lacks.

    @property
    def notes(self) -> tuple[str, ...]:
        return (
            *(f"{counted(count, 'row')} left out by the step: {words}." for words, count in self.excluded),
            *self.doubts,
        )


def shape(table: Table, steps: Sequence[Step], target: str, progress: Progress) -> Shaped:
    if len(steps) > MAX_STEPS:
        raise UserError(f"A study can have at most {MAX_STEPS} steps; this one has {len(steps):,}.")
    shaper = _Shaper(table, progress)
    for step in steps:
        if isinstance(step, ColumnStep):
            with _blaming(step):
                shaper.add_column(step)
    for step in steps:
        if isinstance(step, RowStep):
            with _blaming(step):
                shaper.add_filter(step)
    shaper.target = shaper.scope.column(target)
    active = [step for step in steps if not is_resting(step, shaper.target.name)]
    for step in active:
        if isinstance(step, TargetStep):
            with _blaming(step):
                shaper.shape_target(step)
    return shaper.finish(active)


@contextmanager
def _blaming(step: Step) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise StepError(step, str(error)) from None


class _Shaper:
    target: Column

    def __init__(self, table: Table, progress: Progress) -> None:
        self.raw, self.rows, self.progress = table, len(table), progress
        self.columns = {column.name: column for column in table.columns}
        self.scope = Scope(self.columns)
        self.formulas: dict[str, Expression] = {}  # These, the filters and the target's read raw columns only.
        self.filters: list[Expression] = []
        self.target_formula: Expression | None = None
        self.included = np.ones(self.rows, bool)
        self.excluded: list[tuple[str, int]] = []
        self.replaced: dict[str, str] = {}
        self.date_of: dict[str, str] = {}
        self.focus: str | None = None
        self.log_scale = False
        for date in table.columns:
            for part, formula in varying_parts(date, progress) if date.kind is Kind.DATE else ():
                if part.name not in self.columns:
                    self.columns[part.name], self.formulas[part.name] = part, formula
                    self.date_of[part.name] = date.name

    def add_column(self, step: ColumnStep) -> None:
        name = step.name.strip()
        if not name:
            raise UserError("The new column needs a name.")
        if taken := self.scope.find(name):
            raise UserError(f'There is already a column "{taken.name}". Choose another name.')
        formula = self._column_formula(step)
        self.formulas[name] = formula.replacing(self.formulas.get)
        self.columns[name] = compute(name, formula, self.columns, self.rows, self.progress)
        if isinstance(step, GroupLevels):
            self.replaced[self.scope.column(step.column).name] = name

    def _column_formula(self, step: ColumnStep) -> Expression:
        if isinstance(step, Derive):
            value = self._parse(step.formula)
            if value.type == DATE:
                raise UserError("A new column cannot be a date. Subtract one date from another for the days between.")
            if not value.expression.columns:
                raise UserError('The formula names no column. Column names go in double quotes, as in "loan amount".')
            return as_type(value, NUMBER if value.type == NUMBER else TEXT)
        if isinstance(step, Combine):
            left, right = self.scope.value(step.left), self.scope.value(step.right)
            if step.combination == "days":
                as_type(left, DATE), as_type(right, DATE)
                return arithmetic("-", right, left)[0]
            sign = {"ratio": "/", "difference": "-", "sum": "+", "product": "*"}[step.combination]
            return apply(sign, as_type(left, NUMBER), as_type(right, NUMBER))
        value = self.scope.value(step.column)
        as_type(value, TEXT)
        return self.scope.regroup(value, step.groups)

    def add_filter(self, step: RowStep) -> None:
        notes_before = len(self.scope.notes)
        if isinstance(step, Where):
            condition = as_type(self._parse(step.formula), TRUTH)
        elif step.criteria:
            condition = apply("or" if step.any_of else "and", *map(self._criterion, step.criteria))
        else:
            raise UserError("A filter needs at least one condition.")
        if not step.keep:  # A row stays when a blank leaves the condition open.
            condition = apply("=", apply("case", condition, 0, 1), 1)
        self.filters.append(condition.replacing(self.formulas.get))
        before = np.count_nonzero(self.included)
        self.included &= holds(condition, self.columns, self.rows, self.progress)
        if not (after := np.count_nonzero(self.included)):
            among = f" of the {before:,} that the earlier filters keep" if before < self.rows else ""
            advice = " ".join(self.scope.notes[notes_before:]) or "Loosen its condition."
            raise UserError(f"The filter leaves no rows{among}. {advice}")
        self.excluded.append((step.words, int(before - after)))

    def _criterion(self, criterion: Criterion) -> Expression:
        value, relation = self.scope.value(criterion.column), criterion.relation
        blank, written = apply("blank", value.expression), "".join(criterion.values).replace("：", ":")
        if relation in ("blank", "filled"):
            test = blank
        elif relation in ("in", "not in"):
            test = self.scope.is_among(value, criterion.values)
        elif value.type == DATE and ":" not in written:  # A date with no time stands for its whole day.
            day = apply("floor", apply("/", value.expression, SECONDS_PER_DAY))
            test = apply(relation, day, read_date(written) / SECONDS_PER_DAY)
        else:
            test = self.scope.compare(relation, value, constant(written))
        if relation in ("filled", "not in"):
            test = apply("not", test)
        return apply("or", test, blank) if criterion.or_blank else test

    def _parse(self, formula: str) -> Value:
        from core.table.shaping.parsing import parse  # sqlglot is slow to import.

        return parse(formula, self.scope)

    def shape_target(self, step: TargetStep) -> None:
        name = self.target.name
        if self.log_scale or (isinstance(step, LogScale) and self.target.kind is not Kind.NUMBER):
            raise UserError("The log scale is for a target of numbers, with no other step on it.")
        if isinstance(step, LogScale):
            if negative := np.count_nonzero(self.included & (self.target.values < 0)):
                raise UserError(
                    f'The log scale starts at 0, but "{name}" is negative in {counted(int(negative), "row")}. '
                    "Leave those out, or predict ranges."
                )
            self.log_scale = True
            return
        formula, self.focus = target_formula(step, self.target, self.scope)
        so_far = self.target_formula or self.formulas.get(name)
        self.target_formula = formula.replacing(lambda _: so_far)
        self.target = with_order(step, compute(name, formula, {name: self.target}, self.rows, self.progress))
        studied = self.target.values if self.included.all() else self.target.values[self.included]
        if (only := np.fmin.reduce(studied)) == np.fmax.reduce(studied):
            raise UserError(f'Every row would be "{self.target.spec.text(only)}", which leaves nothing to predict.')

    def finish(self, steps: Sequence[Step]) -> Shaped:
        name, words = self.target.name, tuple(step.words for step in steps)
        target = self.target_formula or self.formulas.get(name)
        barred = self._barred()
        derived = tuple(item for item in self.formulas.items() if item[0] not in barred and item[0] != name)
        recipe = Recipe(self._specs(derived), derived, tuple(self.filters), name, target, self.log_scale, words)
        return Shaped(
            Table(tuple(self.columns.values())) if self.formulas else self.raw,
            self.included,
            tuple(self.excluded),
            self.target,
            tuple(step.words for step in steps if isinstance(step, TargetStep)),
            self.focus,
            self.log_scale,
            barred,
            self.date_of,
            recipe,
            tuple(dict.fromkeys(self.scope.notes)),
        )

    def _sources(self, name: str) -> set[str]:
        return set(self.formulas[name].columns) if name in self.formulas else {name}

    def _barred(self) -> dict[str, str]:
        origins = self._sources(self.target.name)
        barred = {old: f'Replaced by "{new}".' for old, new in self.replaced.items()}
        barred |= dict.fromkeys(origins, "The target is made from it.")
        for name in self.formulas:
            if shared := self._sources(name) & origins:
                relation = "the target" if self.target.name in shared else "as is the target"
                barred[name] = f'Made from "{min(shared)}", {relation}.'
        barred.pop(self.target.name, None)
        return barred

    def _specs(self, derived: Sequence[tuple[str, Expression]]) -> tuple[ColumnSpec, ...]:
        whole = self._sources(self.target.name).union(*(formula.columns for _, formula in derived))
        filtered = {name for condition in self.filters for name in condition.columns} - whole
        named = {text for condition in self.filters for term in condition.terms for text in term.texts}
        return tuple(
            _with_only(column.spec, named) if column.name in filtered else column.spec
            for column in self.raw.columns
            if column.name in whole or column.name in filtered
        )


def _with_only(spec: ColumnSpec, levels: set[str]) -> ColumnSpec:
    """A model that leaves out one customer should not carry the names of all the others."""
    return spec if len(spec.levels) <= _MOST_LEVELS_KEPT else spec.keeping(levels)

"""A table of typed columns. Every kind holds 64-bit floats with NaN for a blank, so one kernel reads them all."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property

import numpy as np

from core.arrays import Floats, Rows
from core.errors import UserError
from core.wording import exact_digits

EPOCH = datetime(1970, 1, 1)
EPOCH_SERIAL = 25_569  # The same day, as spreadsheets count.
SECONDS_PER_DAY = 86_400


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"  # Values are positions in `levels`.
    DATE = "date"  # Values are seconds since 1970, without a time zone.


@dataclass(frozen=True)
class ColumnSpec:
    """What a column is, without its rows. A model keeps these to read new files alike."""

    name: str
    kind: Kind
    levels: tuple[str, ...] = ()  # By first appearance, unless `ordered`.
    ordered: bool = False
    spellings: tuple[tuple[str, str], ...] = ()  # (as typed, level), where the two differ.
    blank_spellings: tuple[str, ...] = ()  # Text that was read as a blank, such as "n/a".
    decimal_mark: str | None = None  # What the file used, where it showed.
    date_order: str | None = None  # "dmy", "mdy" or "ymd", where it showed.

    def text(self, value: float) -> str:
        """Write a value exactly: it reads back as the same number."""
        if np.isnan(value):
            return ""
        if self.kind is Kind.CATEGORY:
            return self.levels[int(value)]
        if self.kind is Kind.DATE:
            return (EPOCH + timedelta(seconds=value)).isoformat(" ").removesuffix(" 00:00:00")
        return exact_digits(value)

    def keeping(self, levels: Collection[str]) -> "ColumnSpec":
        """Without any other level or its spellings."""
        spellings = tuple(pair for pair in self.spellings if pair[1] in levels)
        return replace(self, levels=tuple(level for level in self.levels if level in levels), spellings=spellings)


@dataclass(frozen=True, eq=False)
class Column:
    spec: ColumnSpec
    values: Floats
    # The cells of the given rows as the file had them: text, or a workbook's own numbers and dates.
    # None for a column that was computed.
    typed: Callable[[Rows], Sequence[object]] | None = None

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def kind(self) -> Kind:
        return self.spec.kind


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]

    def __len__(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def __getitem__(self, name: str) -> Column:
        if name not in self._by_name:
            raise no_such_column(name, self.names)
        return self._by_name[name]


def no_such_column(name: str, names: Sequence[str]) -> UserError:
    return UserError(f'There is no column "{name}". The columns are: {", ".join(names[:30])}.')

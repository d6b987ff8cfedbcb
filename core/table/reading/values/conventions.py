"""Settling the decimal mark and the date order of a column that can be read in two ways."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.arrays import Floats, Mask
from core.table.columns import ColumnSpec, Kind
from core.table.reading.notes import Notes
from core.table.reading.options import Alternative, Ambiguous
from core.table.reading.values.dates import Dates
from core.table.reading.values.numbers import Numbers
from core.wording import MONTHS, quoted

ORDER_WORDS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


class Postponed(Exception):
    """The column has to wait until the others have shown the file's conventions."""


@dataclass
class Conventions:
    """What the columns of one file have shown. A column's own cells come first, then the user's choice, the other
    columns, the model that is scoring, and what is customary. Failing all those, the user is asked."""

    separator: str | None
    marks: set[str] = field(default_factory=set)
    orders: set[str] = field(default_factory=set)
    all_seen: bool = False

    def decimal_mark(
        self, name: str, words: list[str], numbers: Numbers, shown: set[str], expected: ColumnSpec | None, notes: Notes
    ) -> str | None:
        self.marks |= shown
        if len(shown) == 1 or not numbers.two_ways.any():
            return min(shown) if len(shown) == 1 else None
        example = words[int(numbers.two_ways.argmax())]
        point, comma = (numbers.by_mark[mark][numbers.two_ways][0] for mark in ".,")
        used = "." if abs(point) < abs(comma) else ","
        mark = notes.options.decimal_mark or self._only(self.marks)
        if not mark and not shown:
            trained = expected.decimal_mark if expected else None
            writes_points = numbers.units.keys() & set("$£¥円\\")
            customary = "." if self.separator == "," or writes_points else None
            if (self.separator, used, trained) != (";", ",", "."):  # Semicolons hint that the habit has changed.
                mark = (customary if used == "." else None) or trained or customary
        if not mark:
            symbol = "point" if used == "." else "comma"
            raise Ambiguous(
                f'The {symbol} in column "{name}", as in {example}, could be a decimal mark or a thousands separator.',
                tuple(
                    Alternative(
                        f"The {symbol} {'is a decimal mark' if way == used else 'separates thousands'}",
                        _examples(words, numbers.two_ways, numbers.by_mark[way], Kind.NUMBER),
                        replace(notes.options, decimal_mark=way),
                        f"--decimal {word}",
                    )
                    for way, word in ((".", "point"), (",", "comma"))
                ),
            )
        if (mark, used, self.separator) != (".", ".", ",") or notes.options.decimal_mark:
            chosen, other = (_text(value, Kind.NUMBER) for value in ((point, comma) if mark == "." else (comma, point)))
            reverse = replace(notes.options, decimal_mark="," if mark == "." else ".")
            notes.add(f'In "{name}", {quoted([example])} was read as {chosen}.', f"Read as {other}", reverse)
        return mark

    def date_order(
        self, name: str, words: list[str], dates: Dates, expected: ColumnSpec | None, notes: Notes
    ) -> str | None:
        if not dates.open_order.any():
            return None
        orders = dates.possible_orders()
        wanted = notes.options.date_order
        if wanted and not np.isnan(dates.by_order[wanted][dates.parsed]).any():
            orders = list(dict.fromkeys([wanted, *orders]))
        if len(orders) == 1:
            self.orders.add(orders[0])
            return orders[0]
        readings = np.nan_to_num([dates.by_order[order] for order in orders], nan=0.5)
        differ = (readings != readings[0]).any(axis=0)
        if not differ.any():
            return None
        is_mixed = np.isnan(dates.by_order[orders[0]][differ]).any()
        trained, customary = expected.date_order if expected else None, "dmy" if dates.dotted else None
        hints = [wanted] if wanted in orders or is_mixed else [self._only(self.orders), trained, customary]
        order = next((hint for hint in hints if hint in orders), None)
        example = words[int(differ.argmax())]
        if order is None:
            ways = [ORDER_WORDS[way].replace(" ", "-") for way in orders]
            trouble = f"mix {' and '.join(ways)} spellings" if is_mixed else f"could be {' or '.join(ways)}"
            raise Ambiguous(
                f'The dates in column "{name}", such as {example}, {trouble}.',
                tuple(
                    Alternative(
                        ORDER_WORDS[way].capitalize(),
                        _examples(words, differ, dates.by_order[way], Kind.DATE),
                        replace(notes.options, date_order=way),
                        f"--date-order {way}",
                    )
                    for way in orders
                ),
            )
        other = next(way for way in orders if way != order)
        text = f'In "{name}", dates such as {example} were read {ORDER_WORDS[order]}.'
        notes.add(text, f"Read {ORDER_WORDS[other]}", replace(notes.options, date_order=other))
        return order

    def _only(self, shown: set[str]) -> str | None:
        if not self.all_seen:
            raise Postponed
        return min(shown) if len(shown) == 1 else None


def _examples(words: list[str], chosen: Mask, values: Floats, kind: Kind) -> tuple[tuple[str, str], ...]:
    return tuple((words[position], _text(values[position], kind)) for position in np.flatnonzero(chosen)[:4])


def _text(value: float, kind: Kind) -> str:
    text = ColumnSpec("", kind).text(value)
    if text and kind is Kind.DATE:
        return f"{int(text[8:10])} {MONTHS[int(text[5:7]) - 1][:3]} {text[:4]}"
    return text or "blank"

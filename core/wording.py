"""Figures and lists in plain words."""

import math
from collections.abc import Iterable, Sequence

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def count_words(count: float) -> str:
    """A count of rows. C4.5 shares rows out, so a small one may be fractional."""
    return f"{count:,.0f}" if count >= 100 else f"{count:.1f}".removesuffix(".0")


def counted(count: float, one: str, many: str = "") -> str:
    """Such as "1 row", "1,596 rows" or "5 leaves"."""
    number = count_words(count)
    return f"{number} {one if number == '1' else many or one + 's'}"


def percent_words(share: float) -> str:
    """Rounded, but never to 0% or 100% unless that is exact."""
    percent = 100 * share
    if math.isnan(percent):
        return "–"
    if 1e-9 < percent < 0.01:
        return "<0.01%"
    if 99.9 < percent < 100 - 1e-9:
        return ">99.9%"
    digits = 2 if percent < 0.995 else 1 if percent < 9.95 or percent > 99 else 0
    return f"{round(percent, digits):g}%"


def amount_words(amount: float, digits: int = 3) -> str:
    """A mean, spread or score, to at least this many significant digits."""
    if not math.isfinite(amount):
        return "–"
    if amount and not 1e-4 <= abs(amount) < 1e12:
        return f"{amount:.{digits}g}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(amount)))) if amount else 0
    text = f"{amount + 0.0:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def brief_amount(amount: float) -> str:
    """Two or three digits, in at most six characters."""
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if size <= amount < 1000 * size:
            return f"{amount / size:.3g}{letter}"
    return f"{amount:.0f}" if 10 <= amount < 1000 else f"{amount:.2g}" if 1e-3 <= amount < 10 else f"{amount:.1g}"


def number_words(value: float) -> str:
    """Exactly, with thousands marks."""
    return f"{value + 0.0:,}".removesuffix(".0")


def exact_digits(value: float) -> str:
    """The shortest text that any program reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")  # Adding zero turns -0 into 0.


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def clipped(text: str, most: int) -> str:
    """For a list of thousands of levels, which no label or tooltip could hold."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]} … {text[-most // 3 :]}"


def phrase(items: Sequence[str], joiner: str = "and", more: int = 0) -> str:
    """Such as "a, b and c" or "a, b and 5 more"."""
    parts = [*items, f"{more:,} more"] if more > 0 else items
    return f"{', '.join(parts[:-1])} {joiner} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def listed(names: Sequence[str], joiner: str = "or", most: int = 6) -> str:
    shown = names[: most - 1] if len(names) > most else names
    return phrase(shown, joiner, len(names) - len(shown))


def quoted(cells: Iterable[str], most: int = 3) -> str:
    """The first few, each in quotation marks."""
    cells = list(cells)
    return phrase([f'"{cut_short(cell, 41)}"' for cell in cells[:most]], more=len(cells) - most)

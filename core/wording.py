"""Figures and lists in plain words."""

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


def number_words(value: float) -> str:
    """Exactly, with thousands marks."""
    return f"{value + 0.0:,}".removesuffix(".0")


def exact_digits(value: float) -> str:
    """The shortest text that any program reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0")  # Adding zero turns -0 into 0.


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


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

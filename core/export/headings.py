"""Names for the columns that scoring and the exports add."""

from collections.abc import Sequence

from core.model.target import Target


def output_name(name: str, taken: Sequence[str]) -> str:
    """A heading for a column that we add, different from all of the user's."""
    folded = {other.casefold() for other in taken}
    candidates = (name if number == 1 else f"{name}_{number}" for number in range(1, len(folded) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in folded)


def answer_headings(target: Target, taken: Sequence[str], *more: str) -> list[str]:
    names = ["prediction", *(f"probability_{name}" for name in target.classes), "rule", *more]
    return [output_name(name, taken) for name in names]

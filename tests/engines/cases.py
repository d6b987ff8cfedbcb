"""What each engine is given: the awkward studies, and those whose trees use derived columns."""

from tests.cases.exports import CASES, case
from tests.cases.shaped import shaped_case

_SHAPED = {f"steps-{seed}": seed for seed in range(6)} | {"steps-long": None}
NAMES = (*CASES, *_SHAPED)


def engine_case(name):
    return case(name) if name in CASES else shaped_case(_SHAPED[name])


def kinds_of(rows):
    """The Python type of each column's values."""
    return {name: next(type(row[name]) for row in rows if row[name] is not None) for name in rows[0]}

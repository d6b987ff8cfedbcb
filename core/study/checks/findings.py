"""What one check says about one column."""

from enum import Enum, auto
from typing import NamedTuple


class Verdict(Enum):
    LEAVE_OUT = auto()
    SUSPECT = auto()  # Left out, unless that leaves the tree with nothing to split on.
    ASK = auto()


class Finding(NamedTuple):
    verdict: Verdict
    text: str  # A reason starts with a short label and a colon; a doubt ends in a question.

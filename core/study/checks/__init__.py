"""Checks before the first tree: which column to predict, and which columns would make a worthless tree."""

from core.study.checks.advice import Advice, check_columns
from core.study.checks.guess import guess_target
from core.study.checks.identifiers import REPEAT_REASONS, find_repeated_id, repeat_reason

__all__ = ["REPEAT_REASONS", "Advice", "check_columns", "find_repeated_id", "guess_target", "repeat_reason"]

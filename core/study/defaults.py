"""The values of the settings that the user left on auto."""

from dataclasses import replace

from core.arrays import Floats
from core.growing.recipe import TEXTBOOK_ROWS
from core.settings import Settings

ROWS_FOR_A_TEST = 500  # With fewer, one test split is mostly luck.


def default_test_share(rows: int) -> float:
    return 0.25 if rows >= ROWS_FOR_A_TEST else 0.0


def default_folds(rows: int) -> int:
    return 0 if rows < 4 else min(rows, 10) if rows < 5_000 else 5


def default_repeats(rows: int, has_test_rows: bool) -> int:
    return 1 if has_test_rows or rows >= ROWS_FOR_A_TEST else 3


def with_defaults(asked: Settings, rows: int, class_rows: Floats) -> Settings:
    """Fill in the growing and pruning settings. `asked.task` is set; `rows` and `class_rows` count training rows."""
    is_textbook = rows < TEXTBOOK_ROWS
    if asked.algorithm == "id3":
        criterion, leaf, prune = "entropy", 1, "none"
    elif asked.algorithm == "c45":
        criterion, leaf, prune = "gain-ratio", 2, "ebp"
    else:
        criterion = "squared-error" if asked.task == "regression" else "gini" if is_textbook else "entropy"
        leaf, prune = (1, "none") if is_textbook else (min(20, max(2, rows // 100)), "ccp")
    return replace(
        asked,
        criterion=asked.criterion or criterion,
        min_samples_leaf=asked.min_samples_leaf or leaf,
        prune=asked.prune or (prune if asked.alpha == "auto" else "ccp"),
    )

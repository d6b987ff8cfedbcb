"""The values of the settings that the user left on auto. CART's come from the experiments in docs/evaluation.md."""

from dataclasses import replace

from core.arrays import Floats
from core.evaluation.sizing import without_strays
from core.model.smoothing import TEXTBOOK_ROWS
from core.settings import DECLARATIONS, Settings, is_auto_sized

USUAL_TEST_SHARE = 0.25
ROWS_FOR_A_TEST = 500  # With fewer, one test split is mostly luck.


def default_test_share(rows: int) -> float:
    return USUAL_TEST_SHARE if rows >= ROWS_FOR_A_TEST else 0.0


def default_folds(rows: int) -> int:
    return 0 if rows < 4 else min(rows, 10) if rows < 10_000 else 5


def default_repeats(rows: int) -> int:
    return 1 if rows >= ROWS_FOR_A_TEST else 3


def with_defaults(asked: Settings, rows: int, class_rows: Floats) -> Settings:
    """Fill in the growing and pruning settings. `asked.task` is set; `rows` and `class_rows` count training rows."""
    if asked.algorithm == "id3":
        criterion, leaf, prune = "entropy", 1, "none"
    elif asked.algorithm == "c45":
        criterion, leaf, prune = "gain-ratio", 2, "ebp"
    elif asked.task == "regression":
        criterion = "squared-error"
        leaf, prune = (1, "none") if rows < TEXTBOOK_ROWS else (min(50, max(2, round(rows**0.5 / 6))), "ccp")
    elif rows < TEXTBOOK_ROWS:
        criterion, leaf, prune = "gini", 1, "none"
    else:
        main = without_strays(class_rows)
        criterion, leaf, prune = _criterion(rows, main), _rows_per_leaf(rows, main), "ccp"
    filled = replace(
        asked,
        criterion=asked.criterion or criterion,
        min_samples_leaf=asked.min_samples_leaf or leaf,
        prune=asked.prune or (prune if asked.alpha == "auto" else "ccp"),
    )
    if asked.leaf_answer or not DECLARATIONS["leaf_answer"].scope.holds(filled):
        return filled
    # A typed price is in the units of scikit-learn or rpart, so it gives their tree and their means.
    return replace(filled, leaf_answer="tempered" if is_auto_sized(filled) and rows >= TEXTBOOK_ROWS else "mean")


def _criterion(rows: int, class_rows: Floats) -> str:
    """Entropy ranks rows better and finds rare or many classes sooner. On a small, even table Gini is as good."""
    return "gini" if len(class_rows) == 2 and rows < 1_000 and class_rows.min() >= 0.2 * rows else "entropy"


def _rows_per_leaf(rows: int, class_rows: Floats) -> int:
    """Two classes need leaves that can hold a rate; more need small ones. A rare class must be able to fill a few."""
    usual = min(30, rows // 35) if len(class_rows) == 2 else min(30, rows // 2_500)
    return max(1, min(usual, int(class_rows.min()) // 4))

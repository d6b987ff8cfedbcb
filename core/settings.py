"""Every setting, declared once. The panel, the command line and the model file all read this."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

from core.errors import UserError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Part = TypeVar("Part", bound="DataclassInstance")

ALGORITHMS = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}
CRITERIA = {"entropy": "Information gain", "gain-ratio": "Gain ratio", "gini": "Gini", "squared-error": "Squared error"}
PRUNING_METHODS = {
    "none": "None",
    "ccp": "Cost-complexity",
    "rep": "Reduced error",
    "pep": "Pessimistic",
    "ebp": "Error-based (C4.5)",
    "mep": "Minimum error",
    "entropy-loss": "Entropy loss",
    "validation": "Stop by validation",
}
PRUNING_SENTENCES = {
    "none": "Keeps every branch that was grown.",
    "ccp": "Charges a price for each leaf and keeps only the branches that earn it.",
    "rep": "Cuts every branch that does not help on rows set aside from growing.",
    "pep": "From the top down, cuts a branch unless it clearly beats one leaf, at half an error extra per leaf.",
    "ebp": "Cuts a branch when a cautious estimate of its errors is no better than one leaf's.",
    "mep": "Cuts a branch when one leaf is expected to make fewer errors on new rows.",
    "entropy-loss": "Finds the tree with the least total entropy plus a price for each leaf.",
    "validation": "Splits a node only if that raises the score on rows set aside from growing.",
}
_CRITERIA_OF = {"id3": ("entropy",), "c45": ("gain-ratio", "entropy"), "cart": ("gini", "entropy")}
PRICED_METHODS = ("ccp", "entropy-loss")
SET_ROWS_ASIDE = ("rep", "validation")
_METHODS_FOR_NUMBERS = ("none", "ccp", "rep", "validation")


@dataclass(frozen=True)
class Scope:
    """When a setting applies, and the same in words."""

    holds: Callable[["Settings"], bool]
    words: str


def is_auto_sized(settings: "Settings") -> bool:
    return settings.prune in PRICED_METHODS and isinstance(settings.alpha, str)


_ALWAYS = Scope(lambda _: True, "every tree")
_CLASSES = Scope(lambda s: s.task == "classification", "a target of classes (--task classification)")
_CART = Scope(lambda s: s.algorithm == "cart", "CART (--algorithm cart)")
_SIZED = Scope(lambda s: s.prune in PRICED_METHODS, "pruning by a price per leaf (--prune ccp or entropy-loss)")
_AUTO_SIZED = Scope(is_auto_sized, "a size chosen by cross-validation (--prune ccp, with --alpha auto or 1se)")
_SIZED_NUMBERS = Scope(
    lambda s: s.task == "regression" and s.prune == "ccp", "a target of numbers, pruned by --prune ccp"
)
_SET_ASIDE = Scope(lambda s: s.prune in SET_ROWS_ASIDE, "pruning on rows set aside (--prune rep or validation)")
_NOT_NAMED = Scope(
    lambda s: s.test_column is None, "test rows that no column names; leave out either it or --test-column"
)


def _pruning(method: str) -> Scope:
    return Scope(lambda s: s.prune == method, f'"{PRUNING_METHODS[method]}" pruning (--prune {method})')


@dataclass(frozen=True)
class Declaration:
    label: str
    help: str
    group: str
    # "choice", "whole", "number", "switch", "column", "columns", "class", "class weights" or "alpha".
    form: str
    choices: dict[str, str] = field(default_factory=dict)  # Value -> label.
    least: float = 0
    most: float = 1e9
    unset: str = "auto"  # What None means.
    scope: Scope = _ALWAYS


def _setting(default: Any, label: str, help: str, group: str, form: str, **details: Any) -> Any:
    return field(default=default, metadata={"declaration": Declaration(label, help, group, form, **details)})


# fmt: off
@dataclass(frozen=True)
class Settings:
    """What the user asked for. None is "no limit", or "auto" until a study fills it in from the table."""

    target: str | None = _setting(
        None, "Predict", "The column that the tree learns to predict.", "question", "column")
    task: str | None = _setting(
        None, "Treat as", "Whether the target holds classes or amounts.", "question", "choice",
        choices={"classification": "Classes", "regression": "Numbers"})
    focus: str | None = _setting(
        None, "Focus on", "The class of interest, for rates, lift and the cut-off.", "question", "class",
        scope=_CLASSES)

    use: tuple[str, ...] = _setting(
        (), "Use only", "Use exactly these predictors, whatever the checks advise.", "columns", "columns")
    ignore: tuple[str, ...] = _setting(
        (), "Ignore", "Keep this column out of the tree.", "columns", "columns")
    keep: tuple[str, ...] = _setting(
        (), "Bring back", "Use this column although the checks would leave it out.", "columns", "columns")

    algorithm: str = _setting(
        "cart", "Algorithm", "CART splits two ways and also predicts numbers. ID3 and C4.5 give each category "
        "its own branch.", "growing", "choice", choices=ALGORITHMS)
    criterion: str | None = _setting(
        None, "Criterion", "How splits are compared.", "growing", "choice", choices=CRITERIA)

    class_weight: tuple[str, ...] = _setting(
        (), "Class weights", 'Make some classes count for more: "balanced", or CLASS=WEIGHT.', "weights",
        "class weights", scope=_CLASSES)
    weight_column: str | None = _setting(
        None, "Row weights", "A column that says how much each row counts.", "weights", "column", unset="none")
    splitter: str = _setting(
        "best", "Splitter", "Try every split of a column, or one at random.", "weights", "choice",
        choices={"best": "Best", "random": "Random"}, scope=_CART)
    max_features: int | None = _setting(
        None, "Columns tried", "How many columns, drawn at random, each node may choose from.", "weights", "whole",
        least=1, unset="all")
    seed: int = _setting(
        0, "Seed", "Fixes every random draw: the same seed gives the same tree.", "weights", "whole", most=2**31 - 1)
    level_handicap: bool = _setting(
        True, "Handicap many levels", "Stops a column with many categories from winning by chance, from 50 "
        "rows up.", "weights",
        "switch", scope=_CART)

    max_depth: int | None = _setting(
        None, "Max depth", "The most questions on the way to a leaf.", "limits", "whole", unset="no limit")
    min_samples_leaf: int | None = _setting(
        None, "Rows per leaf", "The fewest rows a leaf may hold. In ID3 and C4.5, two branches must hold this many.",
        "limits", "whole", least=1)
    max_leaves: int | None = _setting(
        None, "Max leaves", "The most leaves; the most useful splits are made first.", "more limits", "whole",
        least=1, unset="no limit")
    min_samples_split: int = _setting(
        2, "Rows to split", "A node with fewer rows is not split.", "more limits", "whole", least=2)
    min_impurity: float = _setting(
        0.0, "Stop at impurity", "A node less mixed than this is not split.", "more limits", "number", most=math.inf)
    min_impurity_decrease: float = _setting(
        0.0, "Least decrease", "A split must lower the whole tree's impurity by this much.", "more limits", "number",
        most=math.inf)
    min_weight_fraction_leaf: float = _setting(
        0.0, "Share per leaf", "The least share of all the weight that a leaf may hold.", "more limits", "number",
        most=0.5)

    prune: str | None = _setting(
        None, "Pruning", "How the grown tree is cut back.", "pruning", "choice", choices=PRUNING_METHODS)
    alpha: float | str = _setting(
        "auto", "Price per leaf", "Alpha: a number, the best by cross-validation (auto), or the smallest tree within "
        "one standard error of the best (1se).", "pruning", "alpha", most=math.inf,
        choices={"auto": "Best", "1se": "Within one SE"}, scope=_SIZED)
    size: str = _setting(
        "readable", "Aim for", "Readable keeps the tree to about 20 leaves. Most accurate sets no ceiling.", "pruning",
        "choice", choices={"readable": "Readable", "accurate": "Most accurate"}, scope=_AUTO_SIZED)
    cost: str = _setting(
        "impurity", "Cost", "What a branch must lower to earn its leaves.", "pruning", "choice",
        choices={"impurity": "Impurity", "errors": "Errors"}, scope=_pruning("ccp"))
    leaf_answer: str | None = _setting(
        None, "Leaves predict", "A tempered mean leans toward the parent's prediction where the evidence is weak, "
        "and does better on new rows. With a typed price per leaf, or under 50 rows, auto is the plain mean.",
        "pruning", "choice", choices={"tempered": "Tempered mean", "mean": "Plain mean"}, scope=_SIZED_NUMBERS)
    confidence: float = _setting(
        0.25, "Confidence", "Lower is more cautious and prunes more.", "pruning", "number", least=1e-6, most=0.5,
        scope=_pruning("ebp"))
    raising: bool = _setting(
        True, "Raise subtrees", "Lets a node's largest branch take its place.", "pruning", "switch",
        scope=_pruning("ebp"))
    m: float | None = _setting(
        None, "m", "How many rows' worth of trust goes to the overall class shares. Higher prunes more.", "pruning",
        "number", unset="1986 form", scope=_pruning("mep"))
    pruning_share: float = _setting(
        0.3, "Rows set aside", "The share of the training rows kept for pruning.", "pruning", "number", least=0.05,
        most=0.9, scope=_SET_ASIDE)

    test_share: float | None = _setting(
        None, "Test share", "The share of rows kept out of training, to test the tree. 0 trains on every row.",
        "checking", "number", most=0.9, scope=_NOT_NAMED)
    test_column: str | None = _setting(
        None, "Test rows named by", "A column in which 1 marks a test row.", "checking", "column", unset="none")
    test_latest: str | None = _setting(
        None, "Test on the latest by", "A date column: the latest rows are the test rows.", "checking", "column",
        unset="none", scope=_NOT_NAMED)
    group: str | None = _setting(
        None, "Keep together", "Rows with the same value here, such as one customer's, stay on the same side.",
        "checking", "column")
    auto_group: bool = _setting(
        True, "Keep repeats together", "Rows that share an ID, or repeat far beyond chance, stay on the same side.",
        "checking", "switch")
    folds: int | None = _setting(
        None, "Folds", "How many parts cross-validation uses. 0 turns it off.", "checking", "whole", most=50)

    cutoff: float | None = _setting(
        None, "Cut-off", "With two classes: predict the class of interest from this probability up.", "decision",
        "number", most=1, scope=_CLASSES)
    miss_cost: float = _setting(
        1.0, "Cost of a miss", "With two classes: the cost of missing a row of the class of interest.", "decision",
        "number", least=1e-9, scope=_CLASSES)
    false_alarm_cost: float = _setting(
        1.0, "Cost of a false alarm", "With two classes: the cost of wrongly predicting the class of interest.",
        "decision", "number", least=1e-9, scope=_CLASSES)
# fmt: on


DECLARATIONS: dict[str, Declaration] = {spec.name: spec.metadata["declaration"] for spec in fields(Settings)}
DEFAULTS = Settings()


def picked(kind: type[Part], settings: Settings) -> Part:
    """A dataclass whose fields are some of the settings."""
    return kind(**{spec.name: getattr(settings, spec.name) for spec in fields(kind)})


def flag(name: str) -> str:
    """The command line's spelling of a setting. Switches are on by default, so their flag turns them off."""
    return ("--no-" if DECLARATIONS[name].form == "switch" else "--") + name.replace("_", "-")


def offered_choices(name: str, effective: Settings) -> dict[str, str]:
    """The choices of a setting that suit the task and algorithm."""
    choices = DECLARATIONS[name].choices
    if effective.task == "regression":
        suited = {"algorithm": ("cart",), "criterion": ("squared-error",), "prune": _METHODS_FOR_NUMBERS}
    else:
        suited = {"criterion": _CRITERIA_OF[effective.algorithm]}
    return {value: choices[value] for value in suited.get(name, choices)}


def _misfit(name: str, value: object, effective: Settings) -> str | None:
    """Why a value of a setting does not apply, if it does not."""
    declared = DECLARATIONS[name]
    if not declared.scope.holds(effective):
        return f"applies only to {declared.scope.words}"
    if declared.form == "choice" and value is not None and value not in (offered := offered_choices(name, effective)):
        subject = "a target of numbers" if effective.task == "regression" else ALGORITHMS[effective.algorithm]
        way_out = ", or --task classification" if effective.task == "regression" else ""
        return f"cannot be {value} for {subject}; choose {' or '.join(offered)}{way_out}"
    return None


def without_misfits(asked: Settings, effective: Settings) -> Settings:
    """Put back to its default each setting that does not apply. The window hides these and remembers them."""
    misfits = [name for name in DECLARATIONS if _misfit(name, getattr(asked, name), effective)]
    return replace(asked, **{name: getattr(DEFAULTS, name) for name in misfits})


def refuse_misfits(given: dict[str, object], effective: Settings) -> None:
    for name, value in given.items():
        if reason := _misfit(name, value, effective):
            raise UserError(f"{flag(name)} {reason}.")


def check_ranges(settings: Settings) -> None:
    for name, declared in DECLARATIONS.items():
        value, title = getattr(settings, name), f"{declared.label} ({flag(name)})"
        if isinstance(value, str) and declared.choices and value not in declared.choices:
            number = "a number or " if declared.form == "alpha" else ""
            raise UserError(f'{title} must be {number}one of {", ".join(declared.choices)}, not "{value}".')
        is_number = isinstance(value, int | float) and declared.form != "switch"
        if is_number and not (math.isfinite(value) and declared.least <= value <= declared.most):
            ceiling = "up" if math.isinf(declared.most) else f"to {declared.most:,.10g}"
            raise UserError(f"{title} must be a number from {declared.least:g} {ceiling}, not {value}.")
    if settings.folds == 1:
        raise UserError("Folds (--folds) must be 2 or more, or 0 for no cross-validation.")

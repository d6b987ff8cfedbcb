"""The ways of pruning that the window lists side by side, and what each would give.

`name` is the setting that a list chooses: "prune" for the method, or "size" for the aim of an automatic size.
"""

from dataclasses import dataclass, replace

from core.evaluation.metrics import format_metric, measure
from core.progress import Progress
from core.settings import DECLARATIONS, DEFAULTS, PRICED_METHODS, Settings, offered_choices
from core.study.choices import Choices
from core.study.judging.compare import metric_of
from core.study.study import Study

PRUNING_SETTINGS = tuple(name for name, declared in DECLARATIONS.items() if declared.group == "pruning")


@dataclass(frozen=True)
class Figures:
    leaves: str
    score: str  # Cross-validated, in the metric that lists lead with.


def listed(name: str, effective: Settings) -> dict[str, str]:
    """The values on offer. The aims stay while the size is set by hand, as the way back to an automatic one."""
    return offered_choices(name, effective) if name == "prune" or effective.prune in PRICED_METHODS else {}


def in_use(name: str, effective: Settings) -> str | None:
    return getattr(effective, name) if DECLARATIONS[name].scope.holds(effective) else None


def pick(choices: Choices, name: str, value: str) -> Choices:
    if name == "size" and not isinstance(choices.settings.alpha, str):
        choices = choices.with_settings(alpha=DEFAULTS.alpha)
    return choices.with_settings(**{name: value})


def candidate(choices: Choices, effective: Settings, name: str, value: str) -> Choices:
    """What picking gives, bare of other methods' options, so that equal trees have equal choices."""
    picked = pick(replace(choices, settings=replace(choices.settings, prune=effective.prune)), name, value)
    in_force = replace(picked.settings, task=effective.task)
    idle = [option for option in PRUNING_SETTINGS if not DECLARATIONS[option].scope.holds(in_force)]
    return picked.with_settings(**{option: getattr(DEFAULTS, option) for option in idle})


def figures_of(study: Study, choices: Choices, progress: Progress) -> Figures:
    result, outcomes = study.result(choices, progress), study.cross_validation(choices, progress)
    metric, scores = metric_of(result.question).name, measure(outcomes) if outcomes else {}
    return Figures(f"{result.model.tree.leaf_count:,}", format_metric(metric, scores.get(metric)))


def curve_key(choices: Choices, effective: Settings) -> Choices:
    """The part of the choices that the curve of error against size depends on."""
    method = effective.prune if effective.prune in PRICED_METHODS else "ccp"
    bare = {option: getattr(DEFAULTS, option) for option in PRUNING_SETTINGS}
    answer = "tempered" if "tempered" in (choices.settings.leaf_answer, effective.leaf_answer) else "mean"
    kept = {"prune": method, "cost": choices.settings.cost, "leaf_answer": answer}
    return replace(choices, edits=()).with_settings(**bare | kept)

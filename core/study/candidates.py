"""The ways of pruning that the window lists side by side, and what each would give."""

from dataclasses import dataclass
from typing import Any

from core.evaluation.metrics import format_metric, headline_metric, measure
from core.progress import Progress
from core.settings import DECLARATIONS, DEFAULTS, Settings
from core.study.choices import Choices
from core.study.study import Study

PRUNING_SETTINGS = tuple(name for name, declared in DECLARATIONS.items() if declared.group == "pruning")


@dataclass(frozen=True)
class Figures:
    leaves: str
    score: str  # Cross-validated, in the metric that lists lead with.


def switch_to(effective: Settings, name: str, value: str) -> dict[str, Any]:
    """The changes that pick a method or an aim. A price per leaf means nothing in another method's units."""
    drops_price = not isinstance(effective.alpha, str) and (name, value) != ("prune", effective.prune)
    return {name: value, "alpha": DEFAULTS.alpha} if drops_price else {name: value}


def candidate(choices: Choices, effective: Settings, name: str, value: str) -> Choices:
    """The choices after that pick, bare of other methods' options, so that equal trees have equal choices."""
    picked = choices.with_settings(**{"prune": effective.prune} | switch_to(effective, name, value))
    idle = [option for option in PRUNING_SETTINGS if not DECLARATIONS[option].scope.holds(picked.settings)]
    return picked.with_settings(**{option: getattr(DEFAULTS, option) for option in idle})


def figures_of(study: Study, choices: Choices, progress: Progress) -> Figures:
    assert choices.settings.prune
    scored = study.method_score(choices, choices.settings.prune, progress)
    if scored.outcomes is None:
        return Figures(f"{scored.leaves:,}", "–")
    metric = headline_metric(scored.outcomes.target, scored.outcomes.guess).name
    return Figures(f"{scored.leaves:,}", format_metric(metric, measure(scored.outcomes).get(metric)))


def curve_key(choices: Choices, effective: Settings) -> Choices:
    """The part of the choices that the curve of error against size depends on."""
    method = "entropy-loss" if effective.prune == "entropy-loss" else "ccp"
    bare = {option: getattr(DEFAULTS, option) for option in PRUNING_SETTINGS}
    return choices.with_settings(**bare | {"prune": method, "cost": choices.settings.cost})

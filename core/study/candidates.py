"""The ways of pruning that the window lists side by side, and what each would give."""

from dataclasses import dataclass, replace

from core.evaluation.metrics import format_metric, headline_metric, measure
from core.progress import Progress
from core.settings import DECLARATIONS, DEFAULTS, Settings
from core.study.choices import Choices
from core.study.fitting import PRICED_METHODS
from core.study.study import Study

PRUNING_SETTINGS = tuple(name for name, declared in DECLARATIONS.items() if declared.group == "pruning")


@dataclass(frozen=True)
class Figures:
    leaves: str
    score: str  # Cross-validated, in the metric that lists lead with.


def candidate(choices: Choices, effective: Settings, name: str, value: str) -> Choices:
    """The choices after picking a method or an aim, bare of other methods' options, so that equal trees have equal
    choices."""
    picked = replace(choices, settings=replace(choices.settings, prune=effective.prune)).with_settings(**{name: value})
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
    method = effective.prune if effective.prune in PRICED_METHODS else "ccp"
    bare = {option: getattr(DEFAULTS, option) for option in PRUNING_SETTINGS}
    return replace(choices, edits=()).with_settings(**bare | {"prune": method, "cost": choices.settings.cost})

"""With two classes: the cut-off in use, and what the mistakes cost."""

from core.evaluation.metrics import confusion
from core.evaluation.outcomes import Outcomes
from core.model.target import Target
from core.wording import amount_words


def cutoff_in_use(target: Target) -> float:
    """The real probability from which the focus is predicted. Class weights move it as costs do."""
    if target.cutoff is not None:
        return target.cutoff
    return target.class_weights[1 - target.focus] / sum(target.class_weights)


def decision_words(outcomes: Outcomes, miss_cost: float, false_alarm_cost: float) -> tuple[str, ...]:
    target = outcomes.target
    if len(target.classes) != 2:
        return ()
    focus, other, table = target.focus, 1 - target.focus, confusion(outcomes) * 100 / outcomes.weights.sum()
    if miss_cost == false_alarm_cost:
        never = f'No row is predicted as "{target.classes[focus]}": lower the cut-off to flag some.'
        return () if table[:, focus].any() else (never,)
    cost = miss_cost * table[focus, other] + false_alarm_cost * table[other, focus]
    blind, answer = min((miss_cost * table[focus].sum(), other), (false_alarm_cost * table[other].sum(), focus))
    return (
        f"Its mistakes cost {amount_words(cost)} per 100 rows, against {amount_words(blind)} for always answering "
        f'"{target.classes[answer]}".',
    )

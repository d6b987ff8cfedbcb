"""How good a tree is, in plain words: how much better than guessing, how sure that is, and whether it overfits."""

from dataclasses import replace

import numpy as np

from core.evaluation.metrics import Metric, Scores, format_metric, headline_metric
from core.evaluation.outcomes import Outcomes
from core.evaluation.ranking import rank_class
from core.evaluation.uncertainty import SURE, Score, interval, score
from core.wording import amount_words, counted, percent_words

_RARE = 0.2  # Up to this share, what matters is how many of a class the likeliest rows hold.
_TOP = 0.1
_NOTABLE_GAP, _LARGE_GAP = 0.05, 0.1  # Between the training and the honest score.


def verdict(honest: Outcomes | None, scores: Scores, training: Scores, leaves: int) -> tuple[str, ...]:
    """Judge by `honest`, the test or cross-validated outcomes, whose measures are `scores`."""
    if honest is None:
        return (
            "This tree has not been checked on rows that it has not seen, and training figures flatter it.",
            "To check it, set test rows aside, or turn on cross-validation (which cannot check hand edits).",
        )
    if leaves == 1:
        return ("The tree is a single leaf: it gives every row the same answer, which is the same as guessing.",)
    rows = honest.distinct_rows
    where = f"On {counted(rows, 'test row')}" if honest.fold is None else f"Cross-validated on {counted(rows, 'row')}"
    metric = headline_metric(honest.target, honest.guess)
    found = score(honest, metric.name)
    if found is None:
        return (f"{where}, every row has the same actual answer, so the tree cannot be judged. It needs more rows.",)
    return (
        f"{where}, {_achievement(honest, scores, metric)}",
        _sureness(honest, metric, found, rows),
        _overfitting(metric, found, training[metric.name], "test rows" if honest.fold is None else "rows held out"),
    )


def _achievement(outcomes: Outcomes, scores: Scores, metric: Metric) -> str:
    target = outcomes.target

    def figure(name: str) -> float:
        return scores[name] or 0.0

    if target.is_regression:
        explained = percent_words(figure("r2")) if figure("r2") > 0 else "none"
        return (
            f'the tree explains {explained} of the variation in "{target.name}". It is off by '
            f"{amount_words(figure('mae'))} on average, against {amount_words(figure('guess_mae'))} for always "
            "guessing the mean."
        )
    focus = target.classes[target.focus]
    if outcomes.guess[target.focus] <= _RARE and metric.name == "auc" and (outcomes.actual == target.focus).any():
        caught = rank_class(outcomes, target.focus).caught_in_top(_TOP)
        return (
            f'the top {_TOP:.0%} of rows catch {percent_words(caught)} of the "{focus}" cases, '
            f"{caught / _TOP:.1f} times as many as rows picked at random."
        )
    right = (
        f"gets {percent_words(figure('accuracy'))} right, against {percent_words(figure('guess_accuracy'))} for "
        f'always guessing "{target.classes[np.argmax(outcomes.guess)]}".'
    )
    if metric.name == "auc" and len(target.classes) == 2:
        ranked = percent_words(figure("auc"))
        return f'the tree rates a "{focus}" row above another {ranked} of the time, where chance gives 50%. It {right}'
    return f"the tree {right}"


def _sureness(outcomes: Outcomes, metric: Metric, found: Score, rows: int) -> str:
    guessing = replace(
        outcomes,
        estimates=np.broadcast_to(outcomes.guess, outcomes.estimates.shape),
        classes=np.full_like(outcomes.classes, np.argmax(outcomes.guess)),
    )
    guessed = score(guessing, metric.name) or found
    # AUC rests on the rows outside the commonest class.
    telling = rows * np.mean(outcomes.actual != np.argmax(outcomes.guess)) if metric.name == "auc" else rows
    low, high = interval(found, metric.name, max(1.0, float(telling)))
    if (found - guessed).is_above_zero and low > guessed.value:
        judgement = "That is clearly better than guessing"
    elif (guessed - found).is_above_zero and high < guessed.value:
        judgement = "That is worse than guessing"
    else:
        judgement = "The difference from guessing could be chance"
    value, least, most = (format_metric(metric.name, figure) for figure in (found.value, low, high))
    return f"{judgement}: {metric.word} is {value}, and very likely (95%) between {least} and {most}."


def _overfitting(metric: Metric, found: Score, trained: float | None, unseen: str) -> str:
    gap = (trained or 0.0) - found.value
    if gap <= _NOTABLE_GAP:
        judgement = "It hardly overfits" if gap > _NOTABLE_GAP / 2 else "It does not overfit"
    elif gap <= SURE * found.error:
        judgement = "It may overfit"
    else:
        judgement = "It overfits" if gap > _LARGE_GAP else "It overfits a little"
    before, after = format_metric(metric.name, trained), format_metric(metric.name, found.value)
    return f"{judgement}: {metric.word} is {before} on the training rows and {after} on the {unseen}."

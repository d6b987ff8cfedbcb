"""From a grown tree to a model: pruning, hand cuts and answers. The main tree and each fold take the same way."""

from dataclasses import replace

import numpy as np

from core.arrays import Rows
from core.evaluation.outcomes import Outcomes
from core.model.model import Model
from core.model.smoothing import node_answers
from core.progress import Progress
from core.pruning.complexity import Cost, Priced
from core.pruning.error_based import error_based
from core.pruning.estimated import minimum_error, pessimistic
from core.pruning.held_out import reduced_error, stop_by_validation
from core.pruning.pruned import Pruned
from core.study.asking.question import Question
from core.study.fitting.nursery import Grown
from core.tree.routing import route
from core.tree.tally import recounted
from core.tree.tree import Stop


def priced(question: Question, grown: Grown) -> Priced:
    whole_weight = float(question.class_totals @ np.array(question.target.class_weights))
    return grown.priced(Cost.of(question.settings), whole_weight)


def prune(question: Question, grown: Grown, alpha: float | None, progress: Progress) -> Pruned:
    settings, tree, locked = question.settings, grown.tree, grown.locked
    if alpha is not None:
        pruned = priced(question, grown).prune(alpha, locked)
    elif settings.prune == "ebp":
        pruned = error_based(tree, grown.sample, settings.confidence, settings.raising, locked, progress)
    elif settings.prune == "pep":
        pruned = pessimistic(tree, locked)
    elif settings.prune == "mep":
        pruned = minimum_error(tree, settings.m, locked)
    elif len(grown.set_aside.rows):
        pruned = (reduced_error if settings.prune == "rep" else stop_by_validation)(tree, grown.set_aside, locked)
    else:
        pruned = Pruned(tree, np.arange(len(tree)))
    if not grown.cut_by_hand.any():
        return pruned
    smaller, kept = pruned.tree.cut(grown.cut_by_hand[pruned.origin], Stop.BY_HAND)
    return replace(pruned, tree=smaller, origin=pruned.origin[kept])


def root_of(grown: Grown) -> Pruned:
    return Pruned(*grown.tree.cut(np.ones(len(grown.tree), bool), Stop.PRUNED))


def model_of(question: Question, grown: Grown, pruned: Pruned) -> Model:
    """Without medians and marks of edits, which only the main tree needs."""
    tree = pruned.tree
    if grown.sample.target is not question.actual:  # Grown on the log scale; it answers in the target's own units.
        tree = recounted(tree, replace(grown.sample, target=question.actual), np.ones(len(question.actual)))
    return Model(
        tree=tree,
        features=question.features,
        target=question.target,
        settings=question.settings,
        answers=node_answers(tree, question.target.class_weights, question.settings),
        medians=np.full(len(tree), np.nan),
        edited=np.zeros(len(tree), bool),
        pruned_leaves=np.where(
            tree.is_leaf & ~grown.tree.is_leaf[pruned.origin], grown.tree.leaves_below[pruned.origin], 0
        ),
        recipe=question.shaped.recipe,
        never_blank=question.never_blank,
    )


def outcomes_of(question: Question, model: Model, rows: Rows) -> Outcomes:
    prediction = model.answer(route(model.tree, question.matrix, rows))
    actual, weights = question.actual[rows], question.row_weights[rows]
    return Outcomes(question.target, rows, actual, prediction.estimates, prediction.classes, weights, model.answers[0])

"""How well probabilities put the rows of a class before the others: AUC and the tallies behind the curves."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.arrays import Floats, Mask, Rows
from core.evaluation.outcomes import Outcomes


@dataclass(frozen=True, eq=False)
class Ranking:
    """Rows pooled by their probability of one class, the likeliest first."""

    probability: Floats
    cases: Floats  # The weight of the rows that are of the class.
    others: Floats
    step_of_row: Rows

    def caught_in_top(self, share: float) -> float:
        """The part of the cases among this share of the rows. Tied rows are taken in proportion."""
        taken, caught = running_share(self.cases + self.others), running_share(self.cases)
        return float(np.interp(share, taken, caught))


def dot(first: np.ndarray, second: np.ndarray) -> float:
    """Not `@`, which wakes BLAS threads that then cost more than the sum."""
    return float(np.einsum("i,i", first, second, dtype=np.float64))


def running_share(weights: Floats) -> Floats:
    return np.append(0.0, np.cumsum(weights)) / weights.sum()


def rank(probability: Floats, is_case: Mask, weights: Floats) -> Ranking:
    # A tree gives few distinct answers, so hashing first leaves little to sort.
    codes, distinct = pd.factorize(probability)
    order = np.argsort(-distinct)
    step = np.empty_like(order)
    step[order] = np.arange(len(order))
    step_of_row = step[codes]
    tally = np.bincount(2 * step_of_row + is_case.astype(np.intp), weights, 2 * len(order)).astype(np.float64)
    return Ranking(distinct[order], tally[1::2], tally[::2], step_of_row)


def rank_class(outcomes: Outcomes, position: int) -> Ranking:
    return rank(outcomes.estimates[:, position], outcomes.actual == position, outcomes.weights)


def auc(outcomes: Outcomes, with_influence: bool = False) -> tuple[float, Floats] | None:
    """The focus against the other of two classes; with more, the mean of each class against the rest."""
    class_count = len(outcomes.target.classes)
    if class_count == 2:
        return _class_auc(outcomes, outcomes.target.focus, with_influence)
    pooled, pool = _pooled(outcomes)
    found = [area for position in range(class_count) if (area := _class_auc(pooled, position, with_influence))]
    if not found:
        return None
    area, influence = (np.mean(parts, axis=0) for parts in zip(*found, strict=True))
    return float(area), (influence / pooled.weights)[pool] * outcomes.weights if with_influence else influence


def _pooled(outcomes: Outcomes) -> tuple[Outcomes, Rows]:
    """One row for all that are alike in answer, class and fold, so that each class need not pass over every row."""
    mixer = np.random.default_rng(0).uniform(1, 2, len(outcomes.target.classes) + 2)
    fold = outcomes.fold
    key = np.einsum("ij,j->i", outcomes.estimates, mixer[2:]) + outcomes.actual * mixer[0]
    pool, distinct = pd.factorize(key if fold is None else key + fold * mixer[1])
    one = np.empty(len(distinct), np.intp)
    one[pool] = np.arange(len(pool))
    estimates, actual = outcomes.estimates[one], outcomes.actual[one]
    weights, fold = np.bincount(pool, outcomes.weights).astype(np.float64), None if fold is None else fold[one]
    return replace(outcomes, estimates=estimates, actual=actual, weights=weights, fold=fold), pool


def _class_auc(outcomes: Outcomes, position: int, with_influence: bool) -> tuple[float, Floats] | None:
    """The share of (case, other) pairs in the right order, and each row's pull on it (DeLong et al. 1988).

    Pairs are formed within a fold: each fold has its own tree, and pooling their answers biases the area downward.
    """
    is_case, weights = outcomes.actual == position, outcomes.weights
    for fold in (outcomes.fold, None) if outcomes.fold is not None else (None,):
        offset = 0 if fold is None else 2.0 * fold  # Sets each fold's probabilities in a range of their own.
        ranking = rank(outcomes.estimates[:, position] + offset, is_case, weights)
        part = (ranking.probability[0] // 2 - ranking.probability // 2).astype(np.intp)
        cases, others = np.bincount(part, ranking.cases), np.bincount(part, ranking.others)
        if pairs := dot(cases, others):
            break
    else:
        return None
    others_after = np.cumsum(others)[part] - np.cumsum(ranking.others) + ranking.others / 2
    area = dot(ranking.cases, others_after) / pairs
    if not with_influence:
        return area, np.empty(0)
    cases_before = np.cumsum(ranking.cases) - ranking.cases / 2 - (np.cumsum(cases) - cases)[part]
    of_case, of_other = others_after - area * others[part], cases_before - area * cases[part]
    return area, np.where(is_case, of_case[ranking.step_of_row], of_other[ranking.step_of_row]) * weights / pairs

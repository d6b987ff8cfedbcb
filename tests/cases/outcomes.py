"""Made-up predictions for the tests of metrics, verdicts and charts."""

import numpy as np

from core.evaluation.outcomes import Outcomes
from core.model.target import Target


def class_outcomes(shares=(0.7, 0.3), rows=400, skill=1.5, seed=0, weighted=False, folds=0):
    """Probabilities with many ties, as a tree gives them. With no skill they say nothing of the class."""
    random, count = np.random.default_rng(seed), len(shares)
    actual = random.choice(count, rows, p=shares)
    evidence = np.round(random.normal(size=(rows, count)) + skill * np.eye(count)[actual])
    odds = np.array(shares) * np.exp(max(skill, 0.5) * evidence)
    estimates = np.round(odds / odds.sum(axis=1, keepdims=True), 12)
    target = Target("answer", ("no", "yes", *"cdefgh")[:count], (1.0,) * count, focus=1)
    weights = random.uniform(0.2, 3, rows) if weighted else np.ones(rows)
    fold = (np.arange(rows) % folds).astype(np.int32) if folds else None
    classes = target.decide(estimates)
    return Outcomes(target, np.arange(rows), actual.astype(float), estimates, classes, weights, np.array(shares), fold)


def number_outcomes(rows=400, noise=1.0, seed=0, weighted=False):
    random = np.random.default_rng(seed)
    estimates = 50 + np.round(2 * random.normal(size=(rows, 1)))
    actual = estimates[:, 0] + noise * random.normal(size=rows)
    weights = random.uniform(0.2, 3, rows) if weighted else np.ones(rows)
    return Outcomes(Target("price"), np.arange(rows), actual, estimates, np.empty(0, int), weights, np.array([50.0]))

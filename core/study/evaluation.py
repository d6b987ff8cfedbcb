"""The evaluation of a study's result."""

from core.evaluation.outcomes import Outcomes
from core.evaluation.summary import Evaluation, summarise
from core.study.result import Result


def evaluate(result: Result, cross_validation: Outcomes | None) -> Evaluation:
    return summarise(result.model, result.test, cross_validation, result.training)

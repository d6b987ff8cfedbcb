"""The score on the latest rows, for a tree that cuts on a raw date.

Test rows drawn at random lie between training rows in time, so such cuts can look far better than they will ever be.
"""

from dataclasses import dataclass, replace

from core.errors import UserError
from core.evaluation.metrics import Scores, format_metric, headline_metric, measure
from core.progress import Progress
from core.study.asking.defaults import USUAL_TEST_SHARE
from core.study.result import Result
from core.study.study import Study
from core.table.columns import Kind

_NOTABLE_DROP = 0.05


@dataclass(frozen=True)
class LatestScore:
    column: str
    metrics: Scores  # Empty if the rows cannot be divided by this date.
    words: str
    is_worse: bool


def cut_date(result: Result) -> str | None:
    """The date that the tree cuts on nearest its root, unless the test rows are the latest already."""
    tree, features = result.model.tree, result.model.features
    dates = [column for column in result.model.used_columns if features[column].kind is Kind.DATE]
    if not dates or result.question.settings.test_latest:
        return None
    return features[min(dates, key=lambda column: (tree.column == column).argmax())].name


def latest_score(study: Study, result: Result, progress: Progress) -> LatestScore | None:
    """Grow by the same choices on the earlier rows alone, and test on the rest."""
    if (column := cut_date(result)) is None:
        return None
    settings = replace(
        result.choices.settings,
        test_latest=column,
        test_column=None,
        test_share=result.question.settings.test_share or USUAL_TEST_SHARE,
    )
    opening = f"The tree cuts on {column}."
    try:
        outcomes = study.aside.result(replace(result.choices, settings=settings), progress).test
    except UserError as error:
        return LatestScore(column, {}, f"{opening} It could not be tested on the latest rows: {error}", True)
    if outcomes is None:
        return None
    metric, scores = headline_metric(result.model.target, (result.test or outcomes).guess), measure(outcomes)
    latest, usual = scores.get(metric.name), measure(result.test).get(metric.name) if result.test else None
    words = (
        f"{opening} On the latest {len(outcomes.rows):,} rows it scores "
        f"{metric.word} {format_metric(metric.name, latest)}"
        + ("." if usual is None else f", against {format_metric(metric.name, usual)} on the test rows.")
    )
    is_worse = latest is not None and usual is not None and latest < usual - _NOTABLE_DROP
    return LatestScore(column, scores, words, is_worse)

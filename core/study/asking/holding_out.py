"""Which rows of a table can be used, and how the settings part them into training rows, test rows and folds."""

import numpy as np
import pandas as pd

from core.arrays import Floats, Mask, Rows
from core.errors import UserError
from core.sampling.partition import Fold, Partition, Rule
from core.settings import Settings
from core.study.asking.defaults import USUAL_TEST_SHARE, default_folds, default_repeats, default_test_share
from core.study.asking.targets import is_affirmative
from core.table.columns import Column, Kind
from core.table.shaping import Shaped
from core.wording import counted


def usable_rows(shaped: Shaped, weight_column: str | None) -> tuple[Mask, Floats, list[str]]:
    """The studied rows that have a target and a weight, every row's weight, and notes on those left out."""
    usable, weights, notes = shaped.included.copy(), np.ones(len(shaped.table)), []
    missing = {f'a blank "{shaped.target.name}"': np.isnan(shaped.target.values)}
    if weight_column:
        weights = _weights(shaped.table[weight_column], usable)
        missing["a weight that is blank or zero"] = weights == 0
    for lack, lacking in missing.items():
        if count := int(np.count_nonzero(usable & lacking)):
            notes.append(f"Left out: {counted(count, 'row')} with {lack}.")
            usable &= ~lacking
        if not usable.any():
            raise UserError(f"Every row has {lack}, so there is nothing to learn from. Choose another column.")
    return usable, weights, notes


def _weights(column: Column, studied: Mask) -> Floats:
    if column.kind is not Kind.NUMBER:
        raise UserError(f'The weight column "{column.name}" must hold numbers.')
    weights = np.where(studied & ~np.isnan(column.values), column.values, 0.0)
    if negative := int(np.count_nonzero(weights < 0)):
        raise UserError(
            f'The weight column "{column.name}" is negative in {counted(negative, "row")}, such as '
            f"{weights.min():g}. Weights must be zero or more."
        )
    if weights.max() > 1e30:
        raise UserError(f'The weight column "{column.name}" holds infinite or absurdly large numbers.')
    return weights


def named_test_rows(column: Column, studied: Mask, usable: Mask) -> Mask:
    """The usable rows marked by 1, "yes" or "test". The others hold one other mark, or none."""
    marks = {value: column.spec.text(value) for value in pd.unique(column.values[studied])[:10] if not np.isnan(value)}
    for_test = [value for value, text in marks.items() if is_affirmative(text) or text.casefold() in ("test", "测试")]
    is_test = usable & np.isin(column.values, for_test)
    if len(marks) - len(for_test) > 1 or not for_test or is_test.sum() == usable.sum():
        raise UserError(
            f'"{column.name}" must hold 1 for the test rows and 0 or nothing for the training rows, with some of each. '
            f"It holds: {', '.join(marks.values()) or 'nothing'}."
        )
    return is_test


def groups_of(column: Column) -> Rows:
    """A number for each row's group. A blank is a group of its own."""
    codes, distinct = pd.factorize(column.values)
    return np.where(codes < 0, len(distinct) + np.arange(len(codes)), codes)


def times_of(column: Column) -> Floats:
    if column.kind is Kind.CATEGORY and not column.spec.ordered:
        raise UserError(f'"{column.name}" holds no dates or numbers, so it cannot tell which rows are the latest.')
    return column.values


def partition_of(
    rule: Rule, rows: Rows, named_test: Rows, together: str, settings: Settings
) -> tuple[Partition, float]:
    """Also gives the test share in use. `rows` leaves out any `named_test` rows; `together` describes the groups."""
    share = settings.test_share
    if settings.test_column:
        whole, share, words = Fold(rows, named_test), 0.0, f'Test rows are named by "{settings.test_column}"'
    else:
        if share is None:
            share = USUAL_TEST_SHARE if rule.times is not None else default_test_share(len(rows))
        whole = rule.test(rows, share)
        drawn = f'the latest by "{settings.test_latest}"' if rule.times is not None else "drawn at random"
        words = f"{len(whole.held) / len(rows):.0%} of the rows are test rows, {drawn}"
        if share and not len(whole.held) and (settings.group or settings.test_latest):
            raise UserError(
                f'"{settings.test_latest or settings.group}" has too few different values to set test rows apart by it.'
            )
    if not len(whole.held):
        words = "No test row can be scored" if settings.test_column else "Every row is a training row"
    folds = default_folds(len(whole.train)) if settings.folds is None else settings.folds
    repeats = default_repeats(len(whole.train))
    return Partition(rule, whole.train, whole.held, folds, repeats, f"{words}{together and '; '}{together}."), share

"""A table made ready for growing: its target, its predictors and its test rows."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Rows, plain
from core.errors import UserError
from core.model.encoding import encode
from core.model.target import Target
from core.progress import Progress
from core.sampling.partition import Partition, Rule
from core.sampling.repeats import repeated_rows
from core.settings import DEFAULTS, Settings, without_misfits
from core.study.asking.defaults import with_defaults
from core.study.asking.holding_out import groups_of, named_test_rows, partition_of, times_of, usable_rows
from core.study.asking.predictors import feature_of, spoken_for, unused_columns
from core.study.asking.targets import classes_of, target_of, task_of
from core.study.checks import Advice, check_columns, find_repeated_id, repeat_reason
from core.table.columns import ColumnSpec, Table
from core.table.reading import Reading
from core.table.shaping import Shaped
from core.tree.tally import Sample

# The settings that `pose` reads. A change to any other needs only `Question.under`.
POSING = (
    *("target", "task", "use", "ignore", "keep", "weight_column", "seed"),
    *("test_share", "test_column", "test_latest", "group", "auto_group", "folds"),
)


@dataclass(frozen=True, eq=False)
class Question:
    reading: Reading
    shaped: Shaped
    settings: Settings  # With every automatic value filled in, and what does not apply at its default.
    target_is_guess: bool
    target: Target
    features: tuple[ColumnSpec, ...]
    never_blank: tuple[str, ...]
    advice: Advice
    left_out: dict[str, str]  # Every column that is neither target nor predictor, with the reason.
    matrix: Floats  # (features, table rows)
    actual: Floats  # By table row: the number, or the class's position; -1 for a class that training lacks.
    row_weights: Floats
    class_rows: Floats  # Training rows per class.
    class_totals: Floats  # The same, with row weights.
    partition: Partition
    notes: tuple[str, ...]

    @property
    def table(self) -> Table:
        return self.shaped.table

    def under(self, asked: Settings) -> "Question":
        """The same rows and columns with other settings for growing, pruning and deciding."""
        posed = {name: getattr(self.settings, name) for name in POSING}
        settings = replace(asked, **posed)
        # The task settles which algorithms fit, and the algorithm which of the rest.
        if settings.task == "regression":
            settings = replace(settings, algorithm=DEFAULTS.algorithm)
        while True:
            filled = with_defaults(settings, len(self.partition.train), self.class_rows)
            fitting = replace(without_misfits(settings, filled), **posed)
            if fitting == settings:
                break
            settings = fitting
        classes = self.target.classes
        target = target_of(self.target.name, classes, self.class_totals, self.shaped.focus, filled)
        return replace(self, settings=replace(filled, focus=classes[target.focus] if classes else None), target=target)

    def sample(self) -> Sample:
        """The training rows as trees are grown on them: with class weights, and on the log scale if asked."""
        target, weights = self.actual, self.row_weights
        if self.shaped.log_scale:
            trained = target[self.partition.train]
            least = np.min(trained, where=trained > 0, initial=max(trained.max(), 1.0))
            # Zeros are lifted by the least amount seen, not by 1, so that the tree does not depend on the unit.
            target = np.log(target.clip(0) + least if trained.min() <= 0 else target.clip(least))
        elif set(self.target.class_weights) - {1.0}:
            weights = weights * np.array(self.target.class_weights)[np.nan_to_num(target).astype(np.intp)]
        return Sample(self.matrix, target, weights, self.partition.train)


def pose(reading: Reading, shaped: Shaped, asked: Settings, progress: Progress) -> Question:
    """Every choice made here looks at training rows only, but for the drawing of the test rows itself."""
    table, column = shaped.table, shaped.target
    left_out = spoken_for(shaped, asked)
    usable, weights, notes = usable_rows(shaped, asked.weight_column)
    is_named = np.zeros(len(table), bool)
    if asked.test_column:
        is_named = named_test_rows(table[asked.test_column], shaped.included, usable)
    rows, named = np.flatnonzero(usable & ~is_named), np.flatnonzero(is_named)
    task = task_of(column, rows, asked.task or ("regression" if shaped.log_scale else None))
    is_regression = task == "regression"
    if shaped.log_scale and not is_regression:
        raise UserError("The log scale is for a target of numbers. Remove that step, or treat the target as numbers.")
    times = times_of(table[asked.test_latest]) if asked.test_latest and not asked.test_column else None
    rule = Rule(column.values if is_regression else classes_of(column, rows)[1], is_regression, asked.seed, times=times)

    progress.report("Checking the columns")
    group, finds_groups = asked.group, asked.auto_group and not asked.group and times is None
    taken = {column.name, *left_out, *asked.use, *asked.keep}
    if owner := find_repeated_id(table, rows, taken):
        left_out[owner], group = repeat_reason(table[owner], rows), owner if finds_groups else group
    candidates = [name for name in table.names if name != column.name and name not in left_out]

    def part(groups: Rows | None, together: str) -> tuple[Partition, float, Advice]:
        partition, share = partition_of(replace(rule, groups=groups), rows, named, together, asked)
        return partition, share, check_columns(table, candidates, column, is_regression, partition.train, progress)

    if group:
        partition, share, advice = part(groups_of(table[group]), f'rows with the same "{group}" stay together')
    else:
        partition, share, advice = part(None, "")
        if finds_groups and (repeats := _copies(shaped, candidates, advice, asked, rows)) is not None:
            partition, share, advice = part(repeats, "rows that repeat stay together")
            notes.append(
                "Many rows repeat, far beyond chance. Copies stay together, so that no row tests its own twin."
            )

    progress.report("Preparing the columns")
    left_out |= unused_columns(shaped, candidates, advice, asked)
    train, used = partition.train, [table[name] for name in candidates if name not in left_out]
    features = tuple(feature_of(other, train) for other in used)
    matrix = encode(used, features, len(table))
    classes, actual = ((), plain(column.values)) if is_regression else classes_of(column, train)
    labels = actual[train].astype(np.intp) if classes else np.empty(0, np.intp)
    if not features:
        notes.append("No column is left to split on, so the tree is a single leaf.")
    settled = {"target": column.name, "task": task, "group": group, "test_share": share, "folds": partition.fold_count}
    return Question(
        reading=reading,
        shaped=shaped,
        settings=replace(asked, **settled),  # type: ignore[arg-type]
        target_is_guess=asked.target is None,
        target=Target(column.name, classes),
        features=features,
        never_blank=tuple(
            spec.name
            for spec, line in zip(features, matrix, strict=True)
            if not ((blank := np.isnan(line)).any() and blank[train].any())
        ),
        advice=advice,
        left_out=left_out,
        matrix=matrix,
        actual=actual,
        row_weights=weights,
        class_rows=np.bincount(labels).astype(np.float64),
        class_totals=np.bincount(labels, weights[train[: len(labels)]]).astype(np.float64),
        partition=partition,
        notes=(*shaped.notes, *notes, *advice.notes_without(left_out)),
    )


def _copies(shaped: Shaped, candidates: list[str], advice: Advice, asked: Settings, rows: Rows) -> Rows | None:
    """Copies may differ in a column that the user leaves out, such as the day they were loaded."""
    for unused in dict.fromkeys(map(frozenset, (advice.left_out, unused_columns(shaped, candidates, advice, asked)))):
        columns = [shaped.table[name].values for name in candidates if name not in unused]
        if (groups := repeated_rows(columns, shaped.target.values, rows)) is not None:
            return groups
    return None

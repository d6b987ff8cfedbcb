"""A table as the Data tab shows it: which columns under which titles, and which rows in which order."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Rows
from core.progress import Progress
from core.study.asking.question import Question
from core.study.changing.roles import Role, standings
from core.study.result import Result
from core.study.telling.row_facts import PREDICTED, USED_FOR, predicted_column, rows_in_node, use_column
from core.table.columns import Column, Kind
from core.table.ordering import sort_rows
from core.table.reading import Reading
from core.table.summary import short_text, usual_decimals
from core.wording import amount_words, counted

LONGEST_CELL = 200
_PREDICTED, _USED_FOR = "\0predicted", "\0used for"  # Keys that no column of a file has.


@dataclass(frozen=True)
class Field:
    """A column as the tab shows it."""

    key: str  # Stays the same while the title and the values change.
    column: Column
    title: str
    help: str = ""
    is_muted: bool = False
    actual: Column | None = None  # For predictions: what they should have been.

    @cached_property
    def decimals(self) -> int:
        return usual_decimals(self.column)

    def text(self, row: int) -> str:
        value = float(self.column.values[row])
        if self.actual and self.column.kind is Kind.NUMBER and value == value:
            return amount_words(value, 4)
        return short_text(self.column.spec, value, self.decimals)[:LONGEST_CELL].replace("\n", " ")

    def is_wrong(self, row: int) -> bool:
        if not self.actual or self.column.kind is not Kind.CATEGORY:
            return False
        return self.actual.spec.text(self.actual.values[row]) not in (
            "",
            self.column.spec.text(self.column.values[row]),
        )

    def explain(self, row: int) -> str:
        """The whole value, and the file's own spelling where that differs."""
        exact = self.column.spec.text(self.column.values[row])
        typed = self.column.typed(np.array([row]))[0] if self.column.typed else exact
        if isinstance(typed, str) and typed != exact:
            return f"{exact[:1000] or 'Blank'}\nIn the file: {typed[:1000]}"
        return exact[:2000] + "\nThis is not the row's real class." * self.is_wrong(row)


@dataclass(frozen=True, eq=False)
class View:
    reading: Reading
    fields: list[Field]
    rows: Rows
    caption: str = ""
    sorted_by: tuple[object, ...] = ()  # The values and the direction behind `rows`, when these are all the rows.


def fields_of(reading: Reading, question: Question | None, result: Result | None) -> list[Field]:
    """The target and what the tree makes of it come first, where they show without scrolling."""
    if question is None:
        return [Field(column.name, column, column.name) for column in reading.table.columns]
    target = question.shaped.target
    fields = [Field(target.name, target, target.name, "The target.")]
    if result and result.question.shaped.target.spec == target.spec:
        actual = result.question.shaped.target
        help = "What the tree answers. Wrong classes are coloured."
        fields.append(Field(_PREDICTED, predicted_column(result), PREDICTED, help, actual=actual))
    help = "Training rows grow the tree. Test rows only score it."
    fields.append(Field(_USED_FOR, use_column(question), USED_FOR, help, is_muted=True))
    for standing in standings(question):
        column, is_unused = standing.column, standing.role is Role.IGNORED
        if column.values is not target.values:
            is_reshaped = column.name == target.name
            title = f"{column.name} (as read)" if is_reshaped else standing.title
            fields.append(Field(column.name + "\0" * is_reshaped, column, title, standing.note, is_unused))
    return fields


def build_view(
    reading: Reading,
    question: Question | None,
    result: Result | None,
    node: int | None,
    picked: tuple[Rows, str] | None,
    sort: tuple[str, bool] | None,
    before: View | None,
    progress: Progress,
) -> View:
    fields = fields_of(reading, question, result)
    rows, caption = np.arange(len(reading.table)), ""
    if picked:
        rows = np.unique(picked[0])
        caption = picked[1] or counted(len(rows), "row")
    elif result and node is not None:
        rows, caption = rows_in_node(result, node)
    column = next((shown.column for shown in fields if sort and shown.key == sort[0]), None)
    if not (sort and column):
        return View(reading, fields, rows, caption)
    if caption:
        return View(reading, fields, sort_rows(column, rows, sort[1], progress), caption)
    # A pruning click leaves the order as it was, unless it is by the predictions.
    is_known = before and before.sorted_by == (column, sort[1])
    rows = before.rows if before and is_known else sort_rows(column, rows, sort[1], progress)
    return View(reading, fields, rows, sorted_by=(column, sort[1]))

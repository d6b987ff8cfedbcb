"""The working cells and lookup lists that keep each formula of a row within Excel's limits."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_col_to_name

from core.export.excel.workbook import MOST_COLUMNS, MOST_ROWS, PastExcel
from core.progress import Progress
from core.wording import exact_digits

ROW = "\0"  # Stands for the row's number.
LONGEST_FORMULA = 8192
_LONGEST_LITERAL = 255
_LEVELS_IN_LINE = 4


class WorkingCells:
    """The `workings` stand in a row from `first_column` on. The pairs of `lists` go on the Lists sheet, from row 2."""

    def __init__(self, first_column: int, progress: Progress) -> None:
        self.workings: list[tuple[str, str]] = []  # Heading and formula.
        self.lists: list[tuple[str, str]] = []
        self._first_column, self._progress = first_column, progress
        self._listed: dict[tuple[tuple[str, str], ...], tuple[str, str]] = {}

    def work(self, heading: str, formula: str) -> str:
        """Give a formula a cell of its own."""
        self._progress.check()
        self.workings.append((heading, formula))
        self.refuse_past_limits(formula)
        return cell_at(self._first_column + len(self.workings) - 1)

    def quoted(self, text: str) -> str:
        if len(text) > _LONGEST_LITERAL or not text.isprintable():
            return self.ranges([(text, "")])[0].partition(":")[0]
        return '"' + text.replace('"', '""') + '"'

    def among(self, value: str, levels: Sequence[str]) -> str:
        """With EXACT, because = and MATCH ignore case, and MATCH reads * and ? as wildcards."""
        if len(levels) > _LEVELS_IN_LINE:
            return f"(SUMPRODUCT(--EXACT({self.ranges([(level, '') for level in levels])[0]},{value}))>0)"
        return joined("OR", [f"EXACT({value},{self.quoted(level)})" for level in levels])

    def renamed(self, value: str, pairs: Sequence[tuple[str, str]], key: str = "") -> str:
        """The second of the pair whose first is the value, or its `key`; with no such pair, the value itself."""
        old, new = self.ranges(pairs)
        found = f"SUMPRODUCT(EXACT({old},{key or value})*(ROW({old})-MIN(ROW({old}))+1))"
        return f'IF({found}>0,INDEX({new},{found})&"",{value})'

    def ranges(self, pairs: Sequence[tuple[str, str]]) -> tuple[str, str]:
        if (key := tuple(pairs)) not in self._listed:
            first, last = len(self.lists) + 2, len(self.lists) + len(pairs) + 1
            self.lists += pairs
            self._listed[key] = f"Lists!$A${first}:$A${last}", f"Lists!$B${first}:$B${last}"
        return self._listed[key]

    def refuse_past_limits(self, *formulas: str) -> None:
        if (
            self._first_column + len(self.workings) > MOST_COLUMNS
            or len(self.lists) >= MOST_ROWS
            or any(len(formula.replace(ROW, str(MOST_ROWS))) >= LONGEST_FORMULA for formula in formulas)
        ):
            raise PastExcel("This tree is too large for Excel's formulas. Prune it, or export it as SQL or Python.")


def cell_at(column: int) -> str:
    return xl_col_to_name(column) + ROW


def joined(function: str, tests: Sequence[str]) -> str:
    return f"{function}({','.join(tests)})" if len(tests) > 1 else tests[0]


def excel_number(value: float) -> str:
    return exact_digits(value).upper()

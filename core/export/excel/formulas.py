"""The tree as the formulas of one worksheet row. A formula that would pass Excel's limits is spread over cells."""

from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from core.export.decisions import all_exits, shares_blanks
from core.export.excel.cells import WorkingCells, cell_at, excel_number, joined
from core.export.expressions.excel import excel_feature
from core.export.spellings import Spellings
from core.model.model import Model
from core.model.target import TIE
from core.progress import Progress
from core.table.columns import EPOCH_SERIAL, SECONDS_PER_DAY, ColumnSpec, Kind
from core.tree.conditions import Condition
from core.tree.tree import SHARED, STAY

_LONGEST_PART = 3000  # Two such parts and their test fit in a formula.
_DEEPEST_PART = 50  # Excel allows 64.


class _Part(NamedTuple):
    formula: str
    nesting: int = 0


class RowFormulas:
    """A row holds the inputs, the `outputs`, then the working `cells`.

    They read the Answers sheet, which from row 2 has the prediction, probabilities and rule of each of `rests`.
    """

    def __init__(self, model: Model, progress: Progress) -> None:
        self.model, self.sources, self._ways = model, model.sources, all_exits(model)
        stays = [node for node, ways in self._ways.items() if any(way.to == STAY for way in ways)]
        self.rests = sorted([*model.tree.is_leaf.nonzero()[0].tolist(), *stays])
        self._output_count = len(model.target.classes) + 2
        self.cells = WorkingCells(len(self.sources) + self._output_count, progress)
        cleaned = {spec.name: self._clean(spec, cell_at(column)) for column, spec in enumerate(self.sources)}
        self._values: dict[str, str] = {}
        for spec in model.used_features:
            value = excel_feature(model.recipe, spec, lambda source: cleaned[source.name], self.cells)
            if spec.kind is Kind.DATE:
                value = f'IF({value}="","",ROUND(({value}-{EPOCH_SERIAL})*{SECONDS_PER_DAY},3))'
            self._values[spec.name] = value if value in cleaned.values() else self.cells.work(spec.name, value)
        self.outputs = self._mixed_outputs() if shares_blanks(self._ways) else self._whole_outputs()
        self.cells.refuse_past_limits(*self.outputs)

    def _whole_outputs(self) -> list[str]:
        """Nested IFs give the row of Answers."""
        place_of = {node: _Part(str(place)) for place, node in enumerate(self.rests, 1)}
        parts: dict[int, _Part] = {}
        for node, ways in self._ways.items():
            *earlier, part = [parts.pop(way.to) if way.to in parts else place_of[max(way.to, node)] for way in ways]
            for way, then in reversed(list(zip(ways, earlier, strict=False))):
                formula = f"IF({self._test(way.condition)},{then.formula},{part.formula})"
                part = _Part(formula, max(then.nesting, part.nesting) + 1)
                if len(formula) > _LONGEST_PART or part.nesting > _DEEPEST_PART:
                    part = _Part(self.cells.work("part of the tree", formula))
            parts[node] = part
        place = self.cells.work("the tree", parts[0].formula if parts else "1")
        return [f"INDEX({self._answers(column)},{place})" for column in range(self._output_count)]

    def _mixed_outputs(self) -> list[str]:
        """A cell for each node holds the share of the row that comes that way."""
        through, resting = {0: "1"}, {}
        for node, ways in reversed(self._ways.items()):
            for way in (way for way in ways if way.to != SHARED):
                factor = self._test(way.condition)
                if way.share:
                    factor = f'IF({self._values[way.condition.column]}="",{way.share!r},{factor})'
                if way.to in self._ways:
                    through[way.to] = self.cells.work("share", f"{through[node]}*{factor}")
                else:
                    resting[max(way.to, node)] = f"{through[node]}*{factor}"
        cells = [self.cells.work("share", resting[node]) for node in self.rests]
        shares, target = f"{cells[0]}:{cells[-1]}", self.model.target
        *mixed, _ = [f"SUMPRODUCT(MMULT({shares},{self._answers(column)}))" for column in range(self._output_count)]
        rule = f"INDEX({self._answers(self._output_count - 1)},MATCH(MAX({shares}),{shares},0))"
        return [mixed[0] if target.is_regression else self._vote(), *mixed[1:], rule]

    def _vote(self) -> str:
        """`Target.decide`, on the row's probabilities."""
        target, first = self.model.target, len(self.sources) + 1
        names, _ = self.cells.ranges([(name, "") for name in target.classes])
        if target.cutoff is not None:
            is_focus = f"{cell_at(first + target.focus)}>={target.cutoff - TIE!r}"
            return f"INDEX({names},IF({is_focus},{target.focus + 1},{2 - target.focus}))"
        weights = enumerate(target.votes, first)
        votes = [self.cells.work("vote", f"{cell_at(column)}*{weight!r}") for column, weight in weights]
        best = self.cells.work("best vote", f"MAX({votes[0]}:{votes[-1]})")
        wins = [self.cells.work("wins", f"IF({vote}>={best}-{TIE:.9f},1,0)") for vote in votes]
        return f"INDEX({names},MATCH(1,{wins[0]}:{wins[-1]},0))"

    def _clean(self, spec: ColumnSpec, cell: str) -> str:
        """A cell that holds an input as a number or a level, or "" for a blank."""
        spellings, is_category = Spellings(spec), spec.kind is Kind.CATEGORY
        blanks = [typed for typed in spellings.blanks if is_category or any(map(str.isdigit, typed))]
        if not is_category:  # As in the app, text with no digit is a blank.
            value = f'IF(ISNUMBER({cell}),{cell},IF(COUNT(FIND({{0,1,2,3,4,5,6,7,8,9}},{cell}))=0,"",VALUE({cell})))'
        elif any("  " in typed for typed in (*spellings.level_of, *spellings.blanks)):
            value = _without_outer_spaces(cell)
        else:
            value = f'IFERROR(TRIM({cell}),"")'
        if blanks:
            is_blank = self.cells.among(f'IFERROR(TRIM({cell}),"")', blanks)
            value = f'IF({is_blank},"",{value})'
        value = self.cells.work(spec.name, value)
        if not spellings.level_of:
            return value
        key = f"LOWER({value})" if spellings.ignores_case else value
        return self.cells.work(spec.name, self.cells.renamed(value, list(spellings.level_of.items()), key))

    def _test(self, condition: Condition) -> str:
        value = self._values[condition.column]
        tests = [f'({value}="")'] if condition.blank else []
        if condition.only_blank:
            return tests[0] if tests else "FALSE"
        needs = [f'({value}<>"")']
        if condition.levels is None:
            needs += [f"{value}{sign}{excel_number(cut)}" for sign, cut in condition.bounds]
        else:
            among, levels = condition.level_test
            if among:
                needs = [self.cells.among(value, levels)]
            elif levels:
                needs.append(f"NOT({self.cells.among(value, levels)})")
        return joined("OR", [*tests, joined("AND", needs)])

    def _answers(self, column: int) -> str:
        letters = xl_col_to_name(column)
        return f"Answers!${letters}$2:${letters}${len(self.rests) + 1}"


def _without_outer_spaces(cell: str) -> str:
    """TRIM would also close up the inner ones. This cuts from the first letter to the last use of the last letter."""
    first, last = f"LEFT(TRIM({cell}))", f"RIGHT(TRIM({cell}))"
    start = f"FIND({first},{cell})"
    end = f'FIND(CHAR(1),SUBSTITUTE({cell},{last},CHAR(1),LEN({cell})-LEN(SUBSTITUTE({cell},{last},""))))'
    return f'IFERROR(IF(TRIM({cell})="","",MID({cell},{start},{end}-{start}+1)),"")'

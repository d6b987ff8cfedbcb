"""Laying the tree out as CASE expressions, within the nesting that databases accept."""

from collections.abc import Callable

from core.errors import UserError
from core.export.decisions import all_exits, shares_blanks
from core.export.headings import output_name
from core.export.sql import DIALECTS
from core.export.sql.terms import ROW, Terms
from core.model.model import Model
from core.model.target import TIE
from core.progress import Progress
from core.tree.tree import SHARED, STAY

MOST_CHARACTERS = 64_000_000
_MOST_NESTED_CASES = {"tsql": 8}  # SQL Server allows 10, and reading a column may take two.
_MOST_NESTED_SUMS = 6  # Below these, sums are multiplied out: SQLite's parser has a short stack.
_DEEPEST_SHARING = 400  # SQLite allows expressions 1,000 deep.
_LONGEST_SUM = 50
_SCORES = {  # How each database names some values for use in an expression.
    "postgres": "(SELECT {choice} FROM (SELECT {scores} OFFSET 0) v)",
    "oracle": "(SELECT {choice} FROM (SELECT {scores} FROM DUAL) v)",
    "spark": "TRANSFORM(ARRAY(STRUCT({scores})), v -> {choice})[0]",
}


def tree_query(model: Model, dialect: str, table: str, progress: Progress, probability: bool = False) -> str:
    """All the table's columns and `prediction`; with `probability`, also that of the class of interest."""
    layout, target = _Layout(model, dialect, progress), model.target
    terms = layout.terms
    outputs = {"prediction": layout.number(0) if target.is_regression else layout.label()}
    if probability and not target.is_regression:
        outputs[f"probability_{target.classes[target.focus]}"] = layout.number(target.focus)
    taken = [*(spec.name for spec in (*model.features, *model.sources)), target.name]
    columns = [f"{ROW}.*", *(f"{sql} AS {terms.name(output_name(name, taken))}" for name, sql in outputs.items())]
    if not all(parts := table.split(".")):
        raise UserError(f'"{table}" is not the name of a table. Give one such as customers or sales.customers.')
    return "SELECT\n  " + ",\n  ".join(columns) + f"\nFROM {'.'.join(map(terms.table_part, parts))} {ROW}\n"


class _Layout:
    def __init__(self, model: Model, dialect: str, progress: Progress) -> None:
        self.model, self.progress, self.terms = model, progress, Terms(model, dialect)
        self.ways = all_exits(model)
        self.is_shared = shares_blanks(self.ways)
        self.guards = [guard for spec in model.sources if (guard := self.terms.unreadable(spec))]
        if self.is_shared and model.tree.depth.max() > _DEEPEST_SHARING:
            raise self._too_large()

    def label(self) -> str:
        labels = [self.terms.text(name) for name in self.model.target.classes]
        whole = self._cases(lambda node: labels[self.model.labels[node]])
        return self._guarded(f"COALESCE({whole},\n  {self._vote(labels)})" if self.is_shared else whole)

    def number(self, output: int) -> str:
        whole = self._cases(lambda node: self.terms.real(self.model.answers[node, output]))
        mixed = f"COALESCE({whole},\n  {self._mix(output)})" if self.is_shared else whole
        return self._guarded(self.terms.as_real(mixed))

    def _guarded(self, sql: str) -> str:
        guards = "".join(f"\n    WHEN {guard} THEN NULL" for guard in self.guards)
        remark, sql = "/* No answer where a number or date is badly written. */", self.terms.with_values(sql)
        return f"CASE {remark}{guards}\n  ELSE {sql} END" if guards else sql

    def _cases(self, answer: Callable[[int], str]) -> str:
        """The answer for a row that stays whole, and NULL for one that is shared out.

        The most deeply nested branch carries on in its parent's CASE, so nesting is at most log2 of the leaves.
        """
        nesting: dict[int, int] = {}
        for node, ways in self.ways.items():
            ways.sort(
                key=lambda way: (nesting.get(way.to, 0), way.condition.others_but is not None, way.condition.blank)
            )
            nesting[node] = max(nesting.get(way.to, 0) + 1 for way in ways[:-1] or ways)
            nesting[node] = max(nesting[node], nesting.get(ways[-1].to, 0))
        if nesting.get(0, 0) > _MOST_NESTED_CASES.get(self.terms.dialect, len(nesting)):
            raise self._too_large()
        if not self.ways:
            return answer(0)

        lines, size = ["CASE"], 0
        pending: list[tuple[int, int, int]] = [(0, 0, 2)]  # A node, the next of its exits, and the indent.
        while pending:
            node, place, indent = pending.pop()
            way, is_last = self.ways[node][place], place == len(self.ways[node]) - 1
            if is_last and way.to in self.ways:
                pending.append((way.to, 0, indent))
                continue
            outcome = "CASE" if way.to in self.ways else "NULL" if way.to == SHARED else answer(max(way.to, node))
            if is_last:
                lines += ["  " * indent + f"ELSE {outcome}", "  " * (indent - 1) + "END"]
                continue
            lines.append("  " * indent + f"WHEN {self.terms.test(way.condition)} THEN {outcome}")
            pending.append((node, place + 1, indent))
            if way.to in self.ways:
                pending.append((way.to, 0, indent + 1))
            self._check(size := size + len(lines[-1]))
        return "\n".join(lines)

    def _vote(self, labels: list[str]) -> str:
        """`Target.decide`, on the mixed probabilities."""
        target, weights, real = self.model.target, self.model.target.votes, self.terms.real
        if len(labels) == 2:
            chosen = 0 if target.cutoff is None else target.focus
            least = (weights[1] - TIE) / sum(weights) if target.cutoff is None else target.cutoff - TIE
            return f"CASE WHEN {self._mix(chosen)} >= {real(least)} THEN {labels[chosen]} ELSE {labels[1 - chosen]} END"
        scores, size = [], 0
        for index, weight in enumerate(weights):
            scores.append(f"{real(weight)} * ({self._mix(index)}) AS s{index}")
            self._check(size := size + len(scores[-1]))
        wins = [
            " AND ".join(f"v.s{index} >= v.s{later} - {TIE}" for later in range(index + 1, len(labels))) or "1 = 1"
            for index in range(len(labels))
        ]
        choice = "".join(f"\n    WHEN {win} THEN {label}" for win, label in zip(wins, labels, strict=True))
        shape = _SCORES.get(self.terms.dialect, "(SELECT {choice} FROM (SELECT {scores}) v)")
        return shape.format(choice=f"CASE{choice}\n  END", scores="\n    " + ",\n    ".join(scores))

    def _mix(self, output: int) -> str:
        """One output, summed over the nodes where parts of a row come to rest."""
        terms, answers = self.terms, self.model.answers[:, output].tolist()
        sums: dict[int, tuple[list[str], int]] = {}  # By node: the terms of its sum, and how deeply they nest.
        for node, ways in self.ways.items():
            parts, nesting = [], 0
            for way in ways:
                rest = node if way.to == STAY else way.to
                below, depth = sums.pop(way.to, ([], 0))
                if way.to != SHARED and way.to not in self.ways and answers[rest]:
                    below = [terms.real(answers[rest])]
                if len(below) > 1 and depth < _MOST_NESTED_SUMS:
                    below, depth = [f"({_sum(below)})"], depth + 1
                if below:
                    blank = f"WHEN {terms.is_blank(way.condition.column)} THEN {terms.real(way.share)} "
                    factor = f"CASE {blank if way.share else ''}WHEN {terms.test(way.condition)} THEN 1 ELSE 0 END"
                    parts += [f"{factor} * {term}" for term in below]
                    nesting = max(nesting, depth)
            sums[node] = parts, nesting
            self._check(sum(map(len, parts)))
        return _sum(sums[0][0]) or "0"

    def _check(self, size: int) -> None:
        self.progress.check()
        if size > MOST_CHARACTERS:
            raise self._too_large()

    def _too_large(self) -> UserError:
        return UserError(
            f"This tree is too large for one {DIALECTS[self.terms.dialect]} query. Prune it, or export it as Python."
        )


def _sum(terms: list[str]) -> str:
    """Bracketed in groups, since a long chain is as deep to a parser as it is long."""
    while len(terms) > _LONGEST_SUM:
        terms = [f"({_sum(terms[start : start + _LONGEST_SUM])})" for start in range(0, len(terms), _LONGEST_SUM)]
    return "\n      + ".join(terms)

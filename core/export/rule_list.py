"""The rules as they are handed on: in a text file, a workbook and the report."""

from collections.abc import Iterator

from core.model.model import Model
from core.progress import Progress
from core.settings import ALGORITHMS
from core.study.telling.rules import Rules
from core.tree.tree import SHARED, STAY
from core.tree.wording import Wording
from core.wording import amount_words, count_words, counted, percent_words


class RuleList(Rules):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        # One remark can say where unforeseen blanks go, unless a hand edit chose otherwise.
        self._never_blank = () if model.edited.any() else model.never_blank
        self.wording = Wording(model.tree, model.features, self._never_blank)
        self.title = (
            f"{counted(model.tree.leaf_count, 'rule')} for {model.target.name}, from a "
            f"{ALGORITHMS[model.settings.algorithm]} tree grown on {counted(self.rows[0], 'row')}"
        ).replace("from a ID3", "from an ID3")
        self.headings = ["Rule", "If", "Then", "Training rows", "Share", self.rate_title, "Lift"]
        rate = "General" if model.target.is_regression else "0.0%"
        self.number_formats = ["0", "@", "General", "#,##0", "0.0%", rate, "0.00"]

    @property
    def remarks(self) -> list[str]:
        """What a reader needs beside the rules to give the app's answer for every row."""
        tree, target, inner = self.tree, self.target, ~self.tree.is_leaf
        remarks = list(self.model.recipe.words)
        if target.cutoff is not None:
            remarks.append(f"The answer is {target.classes[target.focus]} from a probability of {target.cutoff:g} up.")
        elif len(set(target.class_weights)) > 1:
            remarks.append("The answers follow the class weights. The rates are real, unweighted rates.")
        if self.is_tempered:
            remarks.append("Each answer is its rows' mean, tempered toward the wider group where the evidence is weak.")
        if (tree.blank_branch == SHARED).any():
            remarks.append("A row with a blank is shared among the rules that it could meet, by their training rows.")
        if (tree.other_branch >= 0).any():
            remarks.append("A category that a split's training rows never had goes with its larger branch.")
        if any(self.model.features[at].name in self._never_blank for at in set(tree.column[tree.blank_branch >= 0])):
            remarks.append("A blank in a column that had none in training goes with the larger branch.")
        if (tree.blank_branch[inner] == STAY).any() or (tree.other_branch[tree.by_level] == STAY).any():
            remarks.append("A row that meets no rule gets the overall answer of the rules that it follows furthest.")
        return remarks

    def lines(self, progress: Progress) -> Iterator[list[str | float]]:
        """A line under `headings` for each leaf."""
        for number, leaf in enumerate(self.leaves.tolist(), 1):
            progress.check()
            answer = float(self.figure[leaf]) if self.target.is_regression else self.answer(leaf)
            figures = (self.rows, self.share, self.rate, self.lift)
            yield [number, self.rule(leaf), answer, *(float(figure[leaf]) for figure in figures)]

    def words(self, leaf: int) -> list[str]:
        """The cells of a leaf's line from "If" on, as text."""
        rate = self.rate_words(self.rate[leaf])
        figures = [count_words(self.rows[leaf]), percent_words(self.share[leaf]), rate, amount_words(self.lift[leaf])]
        return [self.rule(leaf), self.answer(leaf), *figures]


def rule_pieces(model: Model) -> Iterator[str]:
    rules = RuleList(model)
    yield "\n".join([rules.title + ".", *rules.remarks]) + "\n"
    for number, leaf in enumerate(rules.leaves.tolist(), 1):
        _, answer, _, share, rate, _ = rules.words(leaf)
        conditions = "\n  and  ".join(rules.wording.lines(leaf)) or "any row"
        support = f"{counted(rules.rows[leaf], 'training row')}, {share} of all"
        if (model.target.classes or rules.is_tempered) and rules.rows[leaf]:
            support += f"; {rules.rate_title if model.target.classes else 'mean'} {rate}"
        verb = "is about" if model.target.is_regression else "is"
        yield f"\nRule {number}\n  If   {conditions}\n  then {model.target.name} {verb} {answer}\n  ({support})\n"

"""What there is to say about one node: its training figures, its test figures, and whether the two agree."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from core.arrays import Rows
from core.model.model import Model
from core.study.telling.rules import Rules
from core.tree.tally import Sample, tally
from core.tree.walks import sum_to_root
from core.wording import amount_words, count_words, counted, percent_words

if TYPE_CHECKING:
    from core.study.asking.question import Question
    from core.study.result import Result

_CLASSES_LISTED, _SHORT_LINE = 12, 24
_FEWEST_TEST_ROWS = 5
_BEYOND_CHANCE = 2.58  # Standard errors: one chance in a hundred, for a leaf that was not fitted to noise.
Fact = tuple[str, str]


def training_facts(rules: Rules, node: int) -> list[Fact]:
    tree, target, rows = rules.tree, rules.target, rules.rows[node]
    if not rows:
        return [("Training", "no rows"), ("Predicts", rules.answer(node))]
    weight = tree.weight[node]
    if target.is_regression:
        facts = [("Training", _figure_words(rules, node, rules.rate[node], rows))]
        if rules.answer(node) != rules.amount(rules.rate[node]):
            facts.append(("Predicts", f"{rules.answer(node)} (tempered)"))
        facts += [("Median", rules.amount(rules.model.medians[node])), ("Spread", rules.spread_words(node))]
        return facts + [("Total weight", count_words(weight))] * rules.is_weighted
    named, counts = rules.named_class[node], tree.class_rows[node]
    name = target.classes[named]
    facts = [("Training", _figure_words(rules, node, counts[named] / rows, rows))]
    if rules.is_weighted and weight:
        share = percent_words(tree.class_weight[node, named] / weight)
        facts.append(("Weighted", f"{share} {name} of {count_words(weight)}"))
    chance = f"{percent_words(rules.model.answers[node, named])} chance"
    whose = "" if named == rules.model.labels[node] else f" of {name}"
    facts.append(("Predicts", f"{rules.answer(node)} ({chance}{whose})"))
    if node and named == target.focus:
        facts.append(("Lift", f"{amount_words(rules.lift[node])}×"))
    largest = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), _CLASSES_LISTED)]
    mix = [f"{target.classes[place]}: {count_words(counts[place])}" for place in largest]
    if more := np.count_nonzero(counts) - len(largest):
        mix.append(f"and {more} more")
    return [*facts, ("Mix", ("\n" if sum(map(len, mix)) > _SHORT_LINE else ", ").join(mix))]


def _figure_words(rules: Rules, node: int, figure: float, rows: float) -> str:
    if rules.target.is_regression:
        return f"{'weighted ' * rules.is_weighted}mean {rules.amount(figure)} of {counted(rows, 'row')}"
    return f"{percent_words(figure)} {rules.target.classes[rules.named_class[node]]} of {counted(rows, 'row')}"


def cautions(rules: Rules, node: int, tests: NodeTests | None) -> list[str]:
    found = {
        "The test rows disagree with it by more than chance explains.": tests and node in tests.contradicted,
        "It rests on few rows, so its figures are unsure.": rules.is_thin[node] and rules.rows[node],
    }
    return [words for words, holds in found.items() if holds]


class NodeTests:
    """The test rows' figures at every node."""

    _known: ClassVar[WeakKeyDictionary[Model, NodeTests]] = WeakKeyDictionary()

    @classmethod
    def of(cls, result: Result) -> NodeTests:
        assert result.test
        if result.model not in cls._known:
            cls._known[result.model] = cls(result.model, result.question, result.test.rows)
        return cls._known[result.model]

    def __init__(self, model: Model, question: Question, rows: Rows) -> None:
        tree, rules, nodes = model.tree, Rules(model), np.arange(len(model.tree))
        sample = Sample(question.matrix, question.actual, question.row_weights, rows)
        arrivals = sample.arrivals(tree)
        self.rows = sum_to_root(tree.parent, np.bincount(arrivals.node, arrivals.share, len(tree)).astype(np.float64))
        with np.errstate(invalid="ignore", divide="ignore"):
            if tree.is_regression:
                sums = tally(tree, sample, arrivals)
                shift, squares = sums.through[:, 1:].T / sums.through[:, 0]
                self.figure, trained, variance = sums.centre + shift, rules.rate, squares - shift**2
                matters = abs(self.figure - trained) > 0.2 * np.sqrt(variance[0])
            else:
                known = replace(
                    sample, target=np.fmax(sample.target, 0), weights=(sample.target >= 0).astype(np.float64)
                )
                hits = tally(tree, known, arrivals).through[nodes, rules.named_class]
                trained_hits = tree.class_rows[nodes, rules.named_class]
                self.figure, trained = hits / self.rows, trained_hits / tree.rows
                pooled = (hits + trained_hits) / (self.rows + tree.rows)
                variance, gap = pooled * (1 - pooled), abs(self.figure - trained)
                matters = (gap > 0.1) | (gap > np.maximum(self.figure, trained) / 2)
            error = np.sqrt(variance * (1 / self.rows + 1 / tree.rows))
            is_clear = (abs(self.figure - trained) > _BEYOND_CHANCE * error) & (self.rows >= _FEWEST_TEST_ROWS)
        self.contradicted = frozenset(np.flatnonzero(tree.is_leaf & is_clear & matters).tolist())

    def words(self, rules: Rules, node: int) -> str:
        return _figure_words(rules, node, self.figure[node], self.rows[node]) if self.rows[node] else "no rows"

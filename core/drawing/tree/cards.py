"""What each node's card says and how it is coloured. A node is worded only when it is asked for."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Rows
from core.drawing.style import Palette
from core.drawing.text import text_width, wrap
from core.drawing.tree.layout import MOST_PACKED, Layout, Spacing
from core.study.telling.node_facts import training_facts
from core.study.telling.rules import FEW_ROWS, Rules
from core.tree.tree import SHARED
from core.wording import amount_words, clipped, count_words, counted, percent_words

LEAD_SIZE, TEXT_SIZE, SMALL_SIZE = 13.5, 12.0, 11.5
BRIEF_SIZE = 19.8  # Zoomed out, cards say less, in letters this large beside them.
PADDING = 9
CARD_LINE = 18  # What a line of weighted figures adds to a card.
_NARROWEST, _WIDEST = 136, 230  # Of a card.
_WIDEST_LABEL, _WIDEST_CAPTION = 200, 290


Pair = tuple[str, str]  # The two ends of a line.


@dataclass(frozen=True)
class Card:
    lines: tuple[Pair, ...]  # The answer, or the rate of a rare class; the rows; any weighted figures.
    in_brief: tuple[Pair, ...]
    bar: list[tuple[float, float, str]]  # From, to and colour, in shares of its length.
    tick: float | None = None


class Cards:
    def __init__(self, rules: Rules, palette: Palette, text_size: float = BRIEF_SIZE) -> None:
        self.rules, self.model, self.tree, self.palette = rules, rules.model, rules.tree, palette
        self._target, self._text_size = rules.target, text_size  # The largest that labels need room for.
        self.class_colours = palette.class_colours(self._target.classes)
        self._cards: dict[int, Card] = {}
        self._labels: dict[int, str] = {}
        self._widths: dict[tuple[int, bool], float] = {}

    def __getitem__(self, node: int) -> Card:
        if node not in self._cards:
            self._cards[node] = self._word(node)
        return self._cards[node]

    def label(self, node: int) -> str:
        if node not in self._labels:
            self._labels[node] = self.rules.wording.branch(node) if node else ""
        return self._labels[node]

    def column(self, node: int) -> str:
        return self.model.features[self.tree.column[node]].name

    def shares_blanks(self, node: int) -> bool:
        return self.tree.blank_branch[node] == SHARED and self.column(node) not in self.rules.wording.never_blank

    def width(self, node: int, is_open: bool) -> float:
        """Of its card, its label and, if it is unfolded, the name of its column."""
        if (node, is_open) not in self._widths:
            caption = text_width(self.column(node), self._text_size, True) if is_open else 0
            label = text_width(self.label(node)[:80], self._text_size)
            wanted = max(min(label, _WIDEST_LABEL), min(caption, _WIDEST_CAPTION)) + 2
            self._widths[node, is_open] = float(max(wanted, self.spacing.card_width))
        return self._widths[node, is_open]

    def words(self, node: int) -> str:
        """All that the picture says of a node, in full."""
        lines = ["\nand ".join(clipped(line, 1500) for line in self.rules.wording.lines(node)) or "All rows", ""]
        lines += [f"{title}: {words}" for title, words in training_facts(self.rules, node)]
        if self.tree.child_count[node]:
            shared = "; blanks are shared among the branches" if self.shares_blanks(node) else ""
            lines.append(f"Splits on {self.column(node)}{shared}.")
        return "\n".join(lines)

    def label_lines(self, layout: Layout, size: float) -> int:
        """How many lines, up to three, the longest label needs."""
        if len(layout.nodes) > MOST_PACKED:
            return 1
        rooms = zip(layout.nodes.tolist(), layout.room.tolist(), strict=True)
        return max(len(wrap(self.label(node), int(room), size, 3)) for node, room in rooms)

    @cached_property
    def typical_lines(self) -> tuple[Pair, ...]:
        """Most cards' lines are no longer. These follow the root and the class names, so no pruning changes them."""
        (lead, beside), *others = self[0].lines
        if self.is_scaled:
            return (lead + "0", beside + "0"), *others
        longest = max(self._target.classes, key=len)
        return (longest, f"88% {self._target.classes[self._target.focus]}" if self._names_focus else "88%"), *others

    @cached_property
    def spacing(self) -> Spacing:
        root, ((lead, beside), *others) = self[0], self.typical_lines
        needs = [text_width(f"{left}  {right}", SMALL_SIZE) for left, right in others]
        needs.append(text_width(lead + "00", LEAD_SIZE, True) + text_width(beside, TEXT_SIZE))
        if self._is_skewed or not self.is_scaled:  # Then the first line must also fit when zoomed out.
            lead, beside = root.in_brief[0] if self._is_skewed else (lead, beside)
            needs.append(text_width(lead, self._text_size, True) + text_width(beside, 0.93 * self._text_size) + 6)
        width = min(max(max(needs) + 2 * PADDING, _NARROWEST), _WIDEST)
        return Spacing(math.ceil(width), 60 + CARD_LINE * (len(root.lines) - 2))

    @cached_property
    def scale_colours(self) -> tuple[str, str]:
        """For below and above the root's mean or rate."""
        if self._target.is_regression:
            return self.palette.series[0], self.palette.series[1]
        return self.palette.tint(self.palette.muted, 0.7), self.class_colours[self._target.focus]

    @property
    def is_scaled(self) -> bool:
        """Whether colours stand for a mean or a rate rather than a class."""
        return self._target.is_regression or self.rules.is_rare

    @property
    def colours(self) -> tuple[str, ...]:
        return self.scale_colours if self.is_scaled else self.class_colours

    def hues(self, nodes: Rows) -> Rows:
        """Each node's place in `colours`."""
        if self.is_scaled:
            return (self.rules.figure[nodes] > self.rules.figure[0]).astype(np.intp)
        return self.model.labels[nodes]

    def strengths(self, nodes: Rows) -> Floats:
        """From 0 to 1: how far each node's answer stands out."""
        rate = self.rules.figure
        with np.errstate(invalid="ignore", divide="ignore"):
            if self._target.is_regression:
                low, high = self._scale
                strength = abs(rate[nodes] - rate[0]) / np.where(rate[nodes] > rate[0], high - rate[0], rate[0] - low)
            elif self.rules.is_rare:
                strength = abs(np.log(rate[nodes] / rate[0])) / math.log(6)
                strength = np.where(rate[nodes] > rate[0], strength, np.minimum(strength, 1) / 2)
            else:
                share = self.tree.class_rows[nodes, self.model.labels[nodes]] / self.tree.rows[nodes]
                strength = 1.5 * share - 0.6
        return np.clip(np.nan_to_num(strength), 0, 1)

    @cached_property
    def _scale(self) -> tuple[float, float]:
        """The ends of the bar. A node with few rows does not stretch it."""
        rate = self.rules.rate[self.tree.rows >= np.clip(FEW_ROWS, self.tree.rows[0] / 200, self.tree.rows[0] / 10)]
        if not self._target.is_regression:
            return 0, max(rate.max(), 2 * rate[0])
        low, high = self.rules.spread(0)
        return min(rate.min(), max(low, 0) if rate.min() >= 0 else low), max(rate.max(), high)

    def _along(self, value: float) -> float:
        low, high = self._scale
        return min(max((value - low) / (high - low), 0), 1) if high > low else 0.5

    def _word(self, node: int) -> Card:
        rules, tree, count = self.rules, self.tree, float(self.tree.rows[node])
        if not count:
            lines = (rules.answer(node), ""), ("no rows", "")
            return Card(lines, lines, [])
        word = self._word_number if tree.is_regression else self._word_rate if rules.is_rare else self._word_mix
        card = word(node, (counted(count, "row"), percent_words(count / tree.rows[0])))
        if not rules.is_weighted:
            return card
        share = ""
        if self._names_focus:
            rate = tree.class_weight[node, self._target.focus] / (tree.weight[node] or 1)
            share = f"{percent_words(rate)} {self._target.classes[self._target.focus]}"
        weight = count_words(tree.weight[node])
        below, in_brief = (f"weighted {weight}", share), (f"wtd {weight}", "")
        return replace(card, lines=(*card.lines, below), in_brief=(*card.in_brief, in_brief))

    def _word_number(self, node: int, size: Pair) -> Card:
        rules, figure = self.rules, float(self.rules.figure[node])
        answer, spread = rules.answer(node), rules.spread_words(node)
        low, high = map(self._along, rules.spread(node))
        bar = [(low, high, self.scale_colours[int(figure > rules.figure[0])])]
        median = rules.amount(self.model.medians[node])
        brief = (answer, f"med {median}" if self._is_skewed else spread), (size[0], "")
        return Card(((answer, f"median {median}"), (size[0], spread)), brief, bar, self._along(figure))

    def _word_rate(self, node: int, size: Pair) -> Card:
        rate, overall, focus = self.rules.rate[node], self.rules.rate[0], self._target.focus
        percent, lift = percent_words(rate), f"{amount_words(round(rate / overall, 2), 2)}×"
        name = self._target.classes[focus]
        flag = f"→ {name}" if self.model.labels[node] == focus else ""
        top = f"{percent} {name}" if self._names_focus else percent, f"lift {lift}"
        bar = [(0.0, self._along(rate), self.scale_colours[1])]
        return Card((top, (size[0], flag or size[1])), ((percent, lift), (size[0], flag)), bar, self._along(overall))

    def _word_mix(self, node: int, size: Pair) -> Card:
        shares, target = (self.tree.class_rows[node] / self.tree.rows[node]).tolist(), self._target
        bar, start = [], 0.0
        for place in self.rules.class_order:
            if shares[place]:
                bar.append((start, start := start + shares[place], self.class_colours[place]))
        top = brief = self.rules.answer(node), percent_words(shares[self.model.labels[node]])
        if self._names_focus:
            top = top[0], f"{percent_words(shares[target.focus])} {target.classes[target.focus]}"
        return Card((top, size), (brief, (size[0], "")), bar)

    @cached_property
    def _is_skewed(self) -> bool:
        """Then the median matters more than the spread, where there is room for only one."""
        if not self.tree.is_regression:
            return False
        low, high = self.rules.spread(0)
        return self.model.recipe.log_scale or abs(self.rules.rate[0] - self.model.medians[0]) > 0.1 * (high - low)

    @cached_property
    def _names_focus(self) -> bool:
        """Whether there is room to follow one of two classes through the tree, rather than each node's answer."""
        classes = self._target.classes
        return len(classes) == 2 and text_width("".join(classes), TEXT_SIZE) < 70

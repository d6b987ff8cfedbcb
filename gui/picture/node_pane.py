"""The pane beside the picture: a node's rule and figures, why it split or stopped, and its hand edits."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QVBoxLayout, QWidget

from core.study.result import Result
from core.study.telling.node_facts import Fact, NodeTests, cautions, training_facts
from core.study.telling.rules import Rules
from core.study.telling.split_facts import Rivals
from core.tree.tree import STOP_WORDS, Stop
from core.wording import clipped
from gui.controls import scrolling
from gui.picture.bars import Bar, Bars
from gui.picture.editing import Edit, edits_at
from gui.picture.split_dialog import SplitDialog
from gui.session import Session
from gui.widgets import Button, Label, LazyPane, Link, describe, set_role, stack, tip

_MOST_FACTS, _MOST_EDITS, _MOST_RIVALS = 6, 5, 5
_LONGEST_LINE = 200
_UNBROKEN = re.compile(r"[!-~]{22}(?=[!-~])")  # A label wraps only where it is told that it may.
_UNASKED_CELLS = 500_000  # Up to this size, the root's rival splits are found before anyone clicks.
_HINT = "Click any node to question or edit it."


class _Text(Label):
    """A wrapped label that never widens the pane, and takes no room while empty."""

    def __init__(self, role: str = "", most: int = 700) -> None:
        super().__init__(role=role, wrap=True)
        self._most = most
        self.setMinimumWidth(1)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def say(self, text: str) -> None:
        is_long = len(text) > self._most
        self.setText(_UNBROKEN.sub("\\g<0>\u200b", text[: self._most]) + "…" * is_long)
        self.setToolTip(tip(text[:3000]) if is_long else "")
        self.setVisible(bool(text))


class NodePane(LazyPane):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rivals: Rivals | None = None
        self._edits: list[Edit] = []
        self.title, self.rule, self.caution = Label(role="heading"), _Text(most=5000), _Text("warning")
        self._fact_lines = [(Label(role="muted"), _Text(most=72)) for _ in range(_MOST_FACTS)]
        self.why, self.measure = Label(role="heading"), Label(role="muted")
        self.reason, self.pruning, self.hint = _Text(), _Text("muted"), _Text("muted")
        self.bars = Bars("The best split of each column")
        self.bars.setCursor(Qt.CursorShape.PointingHandCursor)
        self.bars.clicked.connect(self._compare)
        self.more = Link("All columns and figures…", self._compare)
        self.buttons = [Button("", partial(self._edit, index)) for index in range(_MOST_EDITS)]
        self._lay_out()
        self.watch(session.result_changed, session.node_selected, session.theme_changed)

    def _lay_out(self) -> None:
        self._facts = facts = QFormLayout(verticalSpacing=2, horizontalSpacing=10)
        facts.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for title, words in self._fact_lines:
            words.setAlignment(Qt.AlignmentFlag.AlignTop)
            title.setAlignment(Qt.AlignmentFlag.AlignTop)
            facts.addRow(title, words)
        heading = QHBoxLayout()
        heading.setContentsMargins(0, 8, 0, 0)
        heading.addWidget(self.why, 1)
        heading.addWidget(self.measure)
        self._page = page = QWidget()
        set_role(page, "side")
        column = QVBoxLayout(page)
        column.setContentsMargins(12, 9, 12, 9)
        column.setSpacing(6)
        column.addWidget(self.title)
        column.addWidget(self.rule)
        column.addLayout(facts)
        column.addWidget(self.caution)
        column.addLayout(heading)
        for widget in (self.reason, self.bars, self.more, self.pruning, *self.buttons, self.hint):
            column.addWidget(widget)
        column.addStretch()
        scroll = scrolling(page)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        stack(self, scroll)

    @property
    def _node(self) -> int:
        return self._session.selected_node or 0

    @property
    def facts(self) -> dict[str, str]:
        return {title.text(): words.text() for title, words in self._fact_lines if not words.isHidden()}

    def refresh(self) -> None:
        session, node = self._session, self._node
        self._page.setVisible(session.model is not None)
        if session.model is None:
            self._rivals = None
            return
        rules, tree = Rules(session.model), session.model.tree
        is_leaf, is_picked = tree.is_leaf[node], session.selected_node is not None
        self.title.setText("This leaf" if is_leaf and node else "This node" if node else "All training rows")
        lines = [clipped(line, _LONGEST_LINE) for line in rules.wording.lines(node)]
        self.rule.say("\nand ".join(lines))
        self.rule.setToolTip(tip(clipped(rules.rule(node), 3000)))
        self.why.setText("Why it stops" if is_leaf else "Why this split")
        self.reason.say(
            STOP_WORDS.get(Stop(tree.stop[node]), "")
            if is_leaf
            else "It was set by hand." * int(rules.model.edited[node])
        )
        self.hint.say("" if is_picked else _HINT)
        self._show_edits(edits_at(session, node, self) if is_picked else [])
        if result := session.result:
            self._ask(result, rules, node)
        else:
            self._show_figures(rules, node, None)
            self._show_rivals(None)
            self.pruning.say("")
            self.hint.say("Open the model's data to compare columns and edit the tree.")

    def _ask(self, result: Result, rules: Rules, node: int) -> None:
        """Whatever needs the rows is worked out in the background. What still holds stays on show meanwhile."""
        session, is_picked = self._session, self._session.selected_node is not None

        def figures(_: object) -> tuple[NodeTests | None, str]:
            return NodeTests.of(result) if result.test else None, result.pruning_words(node)

        def show(found: tuple[NodeTests | None, str]) -> None:
            if session.result is result and self._node == node:
                self._show_figures(rules, node, found[0])
                self.pruning.say(found[1])

        def show_rivals(rivals: Rivals) -> None:
            if session.result and rivals.describes(session.result, self._node):
                self._show_rivals(rivals)

        self._show_figures(rules, node, None, is_tested=result.test is not None)
        self.pruning.setText("…")
        session.ask(figures, show, "node figures")
        if rules.tree.is_leaf[node] or not (self._rivals and self._rivals.describes(result, node)):
            self._show_rivals(None)
            if not rules.tree.is_leaf[node] and (is_picked or result.question.matrix.size <= _UNASKED_CELLS):
                self.measure.setText("comparing…")
                session.ask(partial(Rivals, result, node), show_rivals, "rival splits", background=not is_picked)
            elif not rules.tree.is_leaf[node]:
                self.reason.say("Click the node to see how the other columns compare.")
        else:
            self._show_rivals(self._rivals)

    def _show_figures(self, rules: Rules, node: int, tests: NodeTests | None, is_tested: bool = False) -> None:
        facts: list[Fact] = training_facts(rules, node)
        if tests or is_tested:
            facts.insert(1, ("Test", tests.words(rules, node) if tests else "…"))
        for line, (title, words) in enumerate(self._fact_lines):
            self._facts.setRowVisible(line, line < len(facts))
            if line < len(facts):
                title.setText(facts[line][0])
                words.say(facts[line][1])
        self.caution.say(" ".join(cautions(rules, node, tests)))

    def _show_rivals(self, rivals: Rivals | None) -> None:
        self._rivals, bars = rivals, []
        self.measure.setText(rivals.measure if rivals else "")
        self.more.setVisible(rivals is not None)
        if rivals:
            self.reason.say(rivals.remark)
            for place, rival in enumerate(rivals.splits[:_MOST_RIVALS]):
                parts = [(rivals.share_of_best(rival), self._session.palette.accent_soft)]
                bars.append(Bar(rivals.name(rival), rivals.figure(rival.score), parts, is_bold=place == 0))
        self.bars.show_bars(bars)

    def _show_edits(self, edits: list[Edit]) -> None:
        self._edits = edits
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(edits))
            if index < len(edits):
                button.setText(edits[index].title)
                describe(button, edits[index].title, edits[index].help)

    def _edit(self, index: int) -> None:
        self._edits[index].apply()

    def _compare(self, place: int = 0) -> None:
        if self._rivals and not self._session.is_stale:
            SplitDialog(self._session, self._node, self, self._rivals.splits[place].split.column).open()

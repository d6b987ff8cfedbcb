"""The panel on the left, from the question down to how the tree is checked."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from core.evaluation.metrics import MEANINGS
from core.settings import DEFAULTS, PRUNING_SENTENCES
from core.study.choices import Choices
from core.study.judging.compare import metric_of
from core.wording import counted
from gui.panel.balance import ClassBalance
from gui.panel.fields import Field, PriceRule
from gui.panel.form import SPACING, FoldedForm, Form, in_groups
from gui.panel.held_out import HeldOutRows
from gui.pruning.scored_list import ColumnTitles, ScoredList
from gui.pruning.sizes import Sizes, SizeSlider
from gui.session import Session
from gui.shaping.offer import TargetOffer
from gui.widgets import Label, Link, describe, set_role

SUGGEST_HELP = "Try several depths and leaf sizes, and take the pair that cross-validates best."


class Panel(QScrollArea):
    def __init__(self, session: Session, sizes: Sizes) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("Settings")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._body = QFrame()
        self.setWidget(self._body)
        self.setWidgetResizable(True)
        set_role(self._body, "side")
        set_role(self, "side")
        self._layout = QVBoxLayout(self._body)
        self._layout.setContentsMargins(12, 8, 12, 10)
        self._layout.setSpacing(SPACING)
        self._add_question()
        self._add_growing()
        self._add_pruning(sizes)
        self._add_checking()
        self._layout.addStretch()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(self.methods.sizeHint().width() + 34)
        for signal in (session.choices_changed, session.question_changed):
            signal.connect(self._refresh)

    def field(self, name: str) -> Field:
        """The last control made for a setting."""
        return [field for form in self.findChildren(Form) for field, _ in form.rows if field.name == name][-1]

    def suggest(self) -> None:
        def adopt(choices: Choices) -> None:
            depth, rows = choices.settings.max_depth, choices.settings.min_samples_leaf
            session.change(choices, "suggested limits")
            limits = ["no limit on depth" if depth is None else f"a depth of at most {depth}"]
            limits += [f"at least {counted(rows, 'row')} per leaf"] if rows else []
            session.tell(f"Cross-validation suggests {' and '.join(limits)}.")

        session = self._session
        if session.study and session.choices:
            session.ask(partial(session.study.suggest_limits, session.choices), adopt, "suggest", background=True)

    def reset(self) -> None:
        """Every setting but those that say what is asked of which columns."""
        if choices := self._session.choices:
            kept = {name: getattr(choices.settings, name) for name in in_groups("question", "columns")}
            self._session.change_settings("reset to defaults", **vars(replace(DEFAULTS, **kept)))

    def _add(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self._layout.addWidget(widget)

    def _add_line(self, *widgets: QWidget | None) -> None:
        line = QHBoxLayout()
        line.setSpacing(10)
        for widget in widgets:
            line.addWidget(widget) if widget else line.addStretch()
        self._layout.addLayout(line)

    def _add_heading(self, title: str, *beside: QWidget | None) -> None:
        if self._layout.count():
            self._layout.addSpacing(8)
        self._add_line(Label(title, "heading"), *beside)

    def _add_question(self) -> None:
        session = self._session
        show_columns = partial(session.show_tab, "Columns")
        self.columns = Link("", show_columns, "See why columns were left out, and change which are used.")
        self._add_heading("Question", None, Link("Reset", self.reset, "Put the settings back to their defaults."))
        self._add(Form(session, in_groups("question")), ClassBalance(session), TargetOffer(session), self.columns)

    def _add_growing(self) -> None:
        session = self._session
        self._add_heading("Algorithm")
        self._add(Form(session, in_groups("growing")))
        self._add(FoldedForm(session, "Weights and randomness", Form(session, in_groups("weights"))))
        self._add_heading("Stop growing early", None, Link("Suggest", self.suggest, SUGGEST_HELP))
        self._add(Form(session, in_groups("limits")))
        self._add(FoldedForm(session, "More limits", Form(session, in_groups("more limits"))))

    def _add_pruning(self, sizes: Sizes) -> None:
        session = self._session
        self._titles = ColumnTitles(session)
        self.methods, self.aims = ScoredList(session, "prune"), ScoredList(session, "size")
        self.slider = SizeSlider(sizes)
        self.sentence = Label(role="muted", wrap=True)
        self.ghosts = QCheckBox("Show what was pruned")
        self.ghosts.setChecked(session.show_ghosts)
        describe(self.ghosts, self.ghosts.text(), "Draw a dashed ghost where branches were removed.")
        self.ghosts.toggled.connect(session.set_ghosts)
        options = Form(session)
        options.watch(session.result_changed)  # The result has the price per leaf that was chosen.
        options.add("alpha", PriceRule)
        for name in in_groups("pruning"):
            if name not in ("prune", "size"):
                options.add(name)
        self._add_heading("Prune afterwards", self._titles)
        self._add(self.methods)
        self._add_line(Label("Tree size"), self.slider)
        self._add(self.sentence, self.aims, FoldedForm(session, "Options of this method", options), self.ghosts)

    def _add_checking(self) -> None:
        usual = Form(self._session)
        usual.add("test_share", HeldOutRows)
        self._add_heading("Check")
        self._add(
            usual, FoldedForm(self._session, "Folds, groups and more", Form(self._session, in_groups("checking")))
        )

    def _refresh(self) -> None:
        session, question = self._session, self._session.question
        self._body.setEnabled(session.study is not None)
        self.sentence.setText(PRUNING_SENTENCES.get(session.settings.prune or "", "") if session.settings else "")
        self.columns.setVisible(question is not None)
        if question:
            used = len(question.features)
            self.columns.setText(f"{used:,} of {counted(len(question.table.columns) - 1, 'column')} used  ·  change")
            metric = metric_of(question)
            self._titles.show_metric(metric.label, f"{metric.label}, cross-validated. {MEANINGS[metric.name]}")

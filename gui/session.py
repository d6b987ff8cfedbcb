"""What the window shows and what the user has chosen. Panes watch its signals and send it changes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from core.errors import UserError
from core.progress import Progress
from core.study.changing.carrying import nearest_survivor, overlaid
from core.study.changing.history import History
from gui.hub import Hub
from gui.runner import Job, Rank

if TYPE_CHECKING:  # These load numba and pandas, which the window does not wait for.
    from core.evaluation.outcomes import Outcomes
    from core.evaluation.summary import Evaluation
    from core.model.model import Model
    from core.model.target import Target
    from core.settings import Settings
    from core.study.asking.question import Question
    from core.study.choices import Choices
    from core.study.result import Result
    from core.study.study import Study
    from core.table.reading import Reading, Source

T = TypeVar("T")

PATIENCE_MILLISECONDS = 100  # A question is shown ahead of its tree only when the tree takes longer than this.


class Session(Hub):
    opened = Signal()  # Another table or model took the place of the open one.
    choices_changed = Signal()
    reading_changed = Signal()
    question_changed = Signal()
    result_changed = Signal()
    scores_changed = Signal()
    reading_unclear = Signal(object, object)  # The Ambiguous error, and what to call with the chosen ReadOptions.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._show_question)

    def _clear(self) -> None:
        super()._clear()
        self.name = ""
        self.source: Source | None = None
        self.study: Study | None = None
        self.history: History[Choices] | None = None
        self.reading: Reading | None = None
        self.question: Question | None = None  # May be ahead of `result.question`.
        self.result: Result | None = None
        self.model: Model | None = None
        self.cross_validation: Outcomes | None = None
        self.is_scored = False  # Whether `cross_validation` is final for this result.
        self.saved_evaluation: Evaluation | None = None  # Of a model that is open without its data.
        self.headline = ""
        self.problem = ""  # Why an open table has no tree.
        self.is_paused = False  # Whether Cancel left the tree or its scores unfinished.
        self._latest: tuple[Reading | None, Question | None, Choices | None] = (None, None, None)
        self._question_is_for: Choices | None = None
        self._fallbacks: list[History[Choices]] = []  # Before each change that has no tree yet, oldest first.
        self._when_grown: Callable[[], object] | None = None

    @property
    def choices(self) -> Choices | None:
        return self.history.present if self.history else None

    @property
    def settings(self) -> Settings | None:
        """What is in force, with the automatic values as last chosen and the newest changes on top."""
        if not self.choices:
            return self.model.settings if self.model else None
        if not (self.question and self._question_is_for):
            return self.choices.settings
        return overlaid(self.question.settings, self._question_is_for.settings, self.choices.settings)

    @property
    def target(self) -> Target | None:
        return self.question.target if self.question else self.model.target if self.model else None

    @property
    def is_stale(self) -> bool:
        """Whether the tree on show, if any, is not the one that the choices ask for."""
        return self.study is not None and (self.result is None or self.result.choices != self.choices)

    def open(self, source: Source, choices: Choices | None = None, done: Callable[[], object] | None = None) -> None:
        """Study a table, and call `done` after its first tree. The open work stays until this one proves usable."""
        study: Study | None = None
        was_read = False

        def prepare(progress: Progress) -> None:
            nonlocal study, choices, was_read
            progress.report(f"Opening {source.name}")
            from core.study.choices import Choices
            from core.study.study import Study

            study, choices = Study(source), choices or Choices()
            study.read(choices, progress)
            was_read = True
            study.question(choices, progress)

        def adopt(_: object = None) -> None:
            assert choices is not None
            self._replace_work(source.name, source=source, study=study, history=History.starting_at(choices))
            self._when_grown = done
            self.refresh()
            self.scores_changed.emit()

        def failed(error: BaseException) -> None:
            if choices and self._asked_about(error, choices, lambda settled: self.open(source, settled, done)):
                return
            if not isinstance(error, UserError) or (source.path and not source.path.is_file()):
                self.report(error)
            elif was_read and not self.model:
                adopt()  # Nothing is lost, and the user can choose another target.
            else:
                self.refused.emit(str(error), ("Open it anyway" if was_read else "Choose how to read it", adopt))

        self.runner.submit(Job("open", Rank.MAIN, prepare, adopt, failed, steady=True))

    def show_model(self, model: Model, name: str, evaluation: Evaluation | None = None) -> None:
        """Show a saved tree without its data."""
        from core.study.telling.headline import saved_headline

        self._replace_work(name, model=model, saved_evaluation=evaluation, headline=saved_headline(model, evaluation))

    def change(self, choices: Choices, label: str, merge: bool = False) -> None:
        """Make an undoable change. With `merge`, it carries on the last one of the same label, as in a drag."""
        if self.history and choices != (before := self.history.present):
            self._go_to(self.history.changed(choices, label, merge))
            is_side_effect = before.settings != choices.settings or before.steps != choices.steps
            if before.edits and not choices.edits and is_side_effect:
                self.tell("This change discards your hand edits. Undo brings them back.")

    def change_settings(self, label: str, merge: bool = False, **changes: Any) -> None:
        if self.choices:
            self.change(self.choices.with_settings(**changes), label, merge)

    def step(self, steps: int) -> None:
        """Undo with -1, redo with 1."""
        if self.history and (moved := self.history.moved(steps)).position != self.history.position:
            self._go_to(moved)

    def cancel(self) -> None:
        """Stop the lasting work that is running; or else all the rest, and go back to the choices on show."""
        if self.runner.cancel_lasting():
            return
        self.is_paused = self.study is not None and any(not job.steady for job in self.runner.jobs)
        self.runner.drop(lambda job: not job.lasting)
        if self.result and self._fallbacks:
            self.history, self._fallbacks = self._fallbacks[0], []
            self._latest = self.result.question.reading, self.result.question, self.choices
            self._show_question()
            self.choices_changed.emit()
            if self.is_scored:  # That tree was finished; the panes may ask again for what they lost.
                self.is_paused = False
                self.result_changed.emit()
        self.scores_changed.emit()

    def refresh(self) -> None:
        """Bring the tree and its scores in line with the choices: read, ask, grow, then cross-validate."""
        study, choices = self.study, self.choices
        if study is None or choices is None:
            return

        def stage(work: Callable[[Choices, Progress], T], done: Callable[[T], None], rank: Rank = Rank.MAIN) -> None:
            self.runner.submit(Job("main", rank, partial(work, choices), done, self._change_failed))

        def after_reading(reading: Reading) -> None:
            if self.result is None:
                self._latest = reading, None, None
            stage(study.question, after_question)

        def after_question(question: Question) -> None:
            self._latest = question.reading, question, choices
            self._patience.start()
            stage(partial(_grow, study, may_preview=True), after_result)

        def after_result(grown: tuple[Result, str]) -> None:
            result, self.headline = grown
            if result.provisional:
                stage(partial(_grow, study), after_result, Rank.FINISHING)
            else:
                self.ask(partial(_validate, study, result), self._show_scores, "scores", background=True)
            self._show_result(result)

        self.is_paused, self.problem = False, ""
        self.runner.drop(lambda job: not (job.lasting or job.steady))
        stage(study.read, after_reading)

    def resume(self) -> None:
        self.refresh()
        self.scores_changed.emit()

    def close(self) -> list[BaseException]:
        self._patience.stop()
        return self.runner.close()

    def _replace_work(self, name: str, **state: Any) -> None:
        self.runner.drop(lambda job: not job.lasting)
        self._patience.stop()
        self._clear()
        vars(self).update(state, name=name)
        self.opened.emit()
        self.choices_changed.emit()
        self.reading_changed.emit()
        self.question_changed.emit()
        self.result_changed.emit()
        self.node_selected.emit(None)
        self.row_selected.emit(None)
        self.rows_shown.emit(None, "")
        self.scores_changed.emit()

    def _go_to(self, history: History[Choices]) -> None:
        assert self.history
        self._fallbacks.append(self.history)
        self.history = history
        self.refresh()
        self.choices_changed.emit()

    def _change_failed(self, error: BaseException) -> None:
        attempt = self.history
        assert attempt
        if self.result and self._fallbacks:
            self.history = self._fallbacks.pop()
            self.refresh()
            self.choices_changed.emit()
        elif not self.result:
            self.problem = str(error) if isinstance(error, UserError) else ""
            self._show_question()
            self.scores_changed.emit()
            if self.reading is None:
                self.show_tab("Notes")
        retry = partial(self.change, label="reading")
        if not self._asked_about(error, attempt.present, retry) and not self.problem:
            self.report(error)

    def _asked_about(self, error: BaseException, choices: Choices, retry: Callable[[Choices], None]) -> bool:
        from core.table.reading import Ambiguous

        if isinstance(error, Ambiguous):
            self.reading_unclear.emit(error, lambda options: retry(replace(choices, reading=options)))
        return isinstance(error, Ambiguous)

    def _show_question(self) -> None:
        self._patience.stop()
        before = self.reading, self.question
        self.reading, self.question, self._question_is_for = self._latest
        if self.reading is not before[0]:
            self.select_row(None)
            if self.shown_rows is not None:
                self.show_rows(None)
            self.reading_changed.emit()
        if self.question is not before[1]:
            self.question_changed.emit()

    def _show_result(self, result: Result) -> None:
        before, node = self.model, self.selected_node
        self._fallbacks = []
        self._latest = result.question.reading, result.question, result.choices
        self.result, self.model = result, result.model
        self.cross_validation, self.is_scored = None, False
        if before and node is not None:
            self.selected_node = nearest_survivor(before, node, result.model)
        self._show_question()
        self.result_changed.emit()
        if self.selected_node != node:
            self.node_selected.emit(self.selected_node)
        self.scores_changed.emit()
        if not result.provisional and (done := self._when_grown):
            self._when_grown = None
            done()

    def _show_scores(self, scores: tuple[Outcomes | None, str]) -> None:
        self.cross_validation, self.headline, self.is_scored = scores[0], scores[1] or self.headline, True
        self.scores_changed.emit()


def _grow(study: Study, choices: Choices, progress: Progress, may_preview: bool = False) -> tuple[Result, str]:
    from core.study.telling.headline import headline

    result = (may_preview and study.preview(choices, progress)) or study.result(choices, progress)
    return result, headline(result.model, result.test, "test")


def _validate(study: Study, result: Result, progress: Progress) -> tuple[Outcomes | None, str]:
    """With no test rows, this is also where the headline gets its score."""
    from core.study.telling.headline import headline

    outcomes = study.cross_validation(result.choices, progress)
    rows = "cross-validated" if outcomes else "training"
    return outcomes, "" if result.test else headline(result.model, outcomes or result.training, rows)

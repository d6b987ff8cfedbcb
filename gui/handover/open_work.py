"""The work in the window, in the form that saving, scoring and exporting take."""

from collections.abc import Callable
from pathlib import Path

from core.evaluation.outcomes import Outcomes
from core.progress import Progress
from core.study.result import Result
from core.study.saving import Work, save_work, work_of, write_work
from gui.session import Session


class OpenWork:
    """Each method notes the choices of this moment and gives a function for the worker thread. It finishes the tree
    if need be, so a stale or provisional one is never handed on."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.reset()

    def reset(self, path: Path | None = None, loaded: Work | None = None) -> None:
        self.path = path  # Of the model file.
        self._loaded = loaded  # Only when there is no data.
        self._latest: list[tuple[Result, Outcomes | None, Work]] = []

    @property
    def stem(self) -> str:
        return (self.path or Path(self.session.name)).stem

    def getter(self, with_scores: bool = False) -> Callable[[Progress], Work]:
        loaded, finish, latest = self._loaded, self._finisher(with_scores), self._latest

        def get(progress: Progress) -> Work:
            if loaded:
                return loaded
            result, validated = finish(progress)
            if not latest or latest[0][0] is not result or latest[0][1] is not validated:
                latest[:] = [(result, validated, work_of(result, validated))]
            return latest[0][2]

        return get

    def saver(self, path: Path) -> Callable[[Progress], None]:
        loaded, finish = self._loaded, self._finisher(with_scores=True)

        def save(progress: Progress) -> None:
            progress.report(f"Saving {path.name}")
            if loaded:
                write_work(loaded, path)
            else:
                result, validated = finish(progress)
                save_work(result, path, validated)

        return save

    def _finisher(self, with_scores: bool) -> Callable[[Progress], tuple[Result, Outcomes | None]]:
        session = self.session
        study, choices = session.study, session.choices
        validated = None if session.is_stale else session.cross_validation

        def finish(progress: Progress) -> tuple[Result, Outcomes | None]:
            assert study and choices
            result = study.result(choices, progress)
            # With test rows there is already an honest score, and saving should not wait for another.
            is_needed = with_scores and result.test is None
            return result, study.cross_validation(choices, progress) if is_needed else validated

        return finish

"""The work in the window, in the form that saving, scoring and exporting take."""

from collections.abc import Callable
from operator import is_
from pathlib import Path

from core.evaluation.outcomes import Outcomes
from core.progress import Progress
from core.study.judging.latest import LatestScore, latest_score
from core.study.keeping.saving import Work, save_work, work_of, write_work
from core.study.result import Result
from gui.session import Session

Finished = tuple[Result, Outcomes | None, LatestScore | None]


class OpenWork:
    """Each method notes the choices of this moment and gives a function for the worker thread. It finishes the tree
    if need be, so a stale or provisional one is never handed on."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.reset()

    def reset(self, path: Path | None = None, loaded: Work | None = None) -> None:
        self.path = path  # Of the model file.
        self.loaded = loaded  # Only when there is no data.
        self._kept: list[tuple[Finished, Work]] = []

    @property
    def stem(self) -> str:
        return (self.path or Path(self.session.name)).stem

    def getter(self, with_scores: bool = False) -> Callable[[Progress], Work]:
        loaded, finish, kept = self.loaded, self._finisher(with_scores), self._kept

        def get(progress: Progress) -> Work:
            if loaded:
                return loaded
            finished = finish(progress)
            if not kept or not all(map(is_, kept[0][0], finished)):
                kept[:] = [(finished, work_of(*finished))]
            return kept[0][1]

        return get

    def saver(self, path: Path) -> Callable[[Progress], None]:
        loaded, finish = self.loaded, self._finisher(with_scores=True)

        def save(progress: Progress) -> None:
            progress.report(f"Saving {path.name}")
            if loaded:
                write_work(loaded, path)
            else:
                result, validated, latest = finish(progress)
                save_work(result, path, validated, latest)

        return save

    def _finisher(self, with_scores: bool) -> Callable[[Progress], Finished]:
        session = self.session
        study, choices = session.study, session.choices
        validated = None if session.is_stale else session.cross_validation

        def finish(progress: Progress) -> Finished:
            assert study and choices
            result = study.result(choices, progress)
            # With test rows there is already an honest score, and saving should not wait for another.
            is_needed = with_scores and result.test is None
            scores = study.cross_validation(choices, progress) if is_needed else validated
            return result, scores, latest_score(study, result, progress) if with_scores else None

        return finish

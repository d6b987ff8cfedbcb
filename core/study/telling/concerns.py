"""What the checks and the tree call for the user to notice, once their own choices are allowed for."""

from typing import NamedTuple

from core.study.asking.question import Question
from core.study.checks import REPEAT_REASONS
from core.study.result import Result

MOST_COLUMNS = 12  # The Columns tab has them all.


class Notice(NamedTuple):
    text: str
    tab: str = "Notes"  # Where it is dealt with.
    is_warning: bool = False


def left_out_by_checks(question: Question) -> dict[str, str]:
    advised = question.advice.left_out
    return {
        name: reason for name, reason in question.left_out.items() if reason in (advised.get(name), *REPEAT_REASONS)
    }


def open_doubts(question: Question) -> list[str]:
    settled = {*question.left_out, *question.settings.keep, *question.settings.use}
    return [f'"{name}": {doubt}' for name, doubt in question.advice.doubts.items() if name not in settled]


def notices_of(result: Result) -> list[Notice]:
    """Most urgent first."""
    question = result.question
    dropped = [f'"{name}" ({reason.partition(":")[0]})' for name, reason in left_out_by_checks(question).items()]
    notices = [Notice(note, is_warning=result.model.tree.leaf_count == 1) for note in result.notes]
    notices += [Notice(doubt, "Columns", is_warning=True) for doubt in open_doubts(question)[:MOST_COLUMNS]]
    if dropped:
        rest = ", and more" if len(dropped) > MOST_COLUMNS else ""
        notices.append(Notice(f"Left out of the tree: {', '.join(dropped[:MOST_COLUMNS])}{rest}.", "Columns"))
    notices += [Notice(note) for note in question.notes]
    return sorted(notices, key=lambda notice: not notice.is_warning)

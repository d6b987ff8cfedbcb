"""What the column checks found that still stands after the user's own choices."""

from core.study.checks import REPEATED_ID
from core.study.question import Question


def left_out_by_checks(question: Question) -> dict[str, str]:
    advised = question.advice.left_out
    return {name: reason for name, reason in question.left_out.items() if reason in (advised.get(name), REPEATED_ID)}


def open_doubts(question: Question) -> list[str]:
    settled = {*question.left_out, *question.settings.keep, *question.settings.use}
    return [f'"{name}": {doubt}' for name, doubt in question.advice.doubts.items() if name not in settled]

"""Undo and redo, as an immutable value."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

State = TypeVar("State")


@dataclass(frozen=True)
class History(Generic[State]):
    entries: tuple[tuple[State, str], ...]  # Each state, with the name of the change that led to it.
    position: int = 0

    @classmethod
    def starting_at(cls, state: State) -> "History[State]":
        return cls(((state, ""),))

    @property
    def present(self) -> State:
        return self.entries[self.position][0]

    @property
    def undo_label(self) -> str | None:
        return self.entries[self.position][1] if self.position else None

    @property
    def redo_label(self) -> str | None:
        return self.entries[self.position + 1][1] if self.position + 1 < len(self.entries) else None

    def changed(self, state: State, label: str, merge: bool = False) -> "History[State]":
        """With `merge`, carry on the last change if it has the same name, so that a whole drag is one step."""
        kept = self.position if merge and label == self.undo_label else self.position + 1
        return History((*self.entries[:kept], (state, label)), kept)

    def moved(self, steps: int) -> "History[State]":
        return replace(self, position=min(max(self.position + steps, 0), len(self.entries) - 1))

"""Collecting the reader's decisions, each with the options that reverse it."""

from collections.abc import Sequence

from core.arrays import Rows
from core.table.reading.options import Note, ReadOptions
from core.wording import phrase


class Notes:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.said: list[Note] = []

    def add(self, text: str, action: str = "", reverse: ReadOptions | None = None) -> None:
        self.said.append(Note(text, action, reverse))

    def decide(self, key: str, done: tuple[str, str], undone: tuple[str, str], default: bool = True) -> bool:
        """Whether to do something that the user can turn round. Each pair is a note and the label of its button."""
        doing = default != (key in self.options.reversed)
        self.add(*(done if doing else undone), self.options.toggled(key))
        return doing

    def leave_out(self, key: str, numbers: Sequence[int] | Rows, one: str, many: str, default: bool = True) -> bool:
        """Decide on rows that do not look like data. `one` and `many` say what they look like."""
        single = len(numbers) == 1
        start = f"{rows_named(numbers)} {one if single else many}"
        was, them = ("was", "it") if single else ("were", "them")
        done, undone = f"{start} and {was} left out.", f"{start}, but {was} kept."
        return self.decide(key, (done, f"Keep {them}"), (undone, f"Leave {them} out"), default)


def rows_named(numbers: Sequence[int] | Rows) -> str:
    if len(numbers) == 1:
        return f"Row {numbers[0]}"
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"Rows {numbers[0]} to {numbers[-1]}"
    return f"Rows {phrase([str(number) for number in numbers[:4]], more=len(numbers) - 4)}"

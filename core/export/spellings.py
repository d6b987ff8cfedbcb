"""How exported code finds the level that a cell stands for, as the app's reader does."""

import re

from core.table.columns import ColumnSpec


class Spellings:
    """A cell loses the spaces at its ends. It is then a blank if it is among `blanks`. Otherwise it is put in lower
    case if `ignores_case`, and looked up in `level_of`."""

    def __init__(self, spec: ColumnSpec) -> None:
        self.blanks = sorted({typed.strip(" ") for typed in spec.blank_spellings} - {""})
        seen = {typed.strip(" "): level for typed, level in spec.spellings} | {level: level for level in spec.levels}
        lowered = {typed.lower(): level for typed, level in seen.items()}
        # Databases agree on the lower case of ASCII letters only.
        has_other_letters = any(letter.swapcase() != letter for letter in set("".join(seen)) if not letter.isascii())
        self.ignores_case = not has_other_letters and all(lowered[typed.lower()] == seen[typed] for typed in seen)
        known = lowered if self.ignores_case else seen

        # A database or a spreadsheet may hold the code 007 as the number 7 or 7.0.
        as_numbers: dict[str, set[str]] = {}
        for typed, level in known.items():
            if match := re.fullmatch(r"0*([0-9]+)(?:\.0+)?", typed):
                for spelling in (match[1], match[1] + ".0"):
                    as_numbers.setdefault(spelling, set()).add(level)
        self.level_of = known | {
            typed: min(levels) for typed, levels in as_numbers.items() if len(levels) == 1 and typed not in known
        }
        self.of_level: dict[str, list[str]] = {}
        for typed, level in self.level_of.items():
            self.of_level.setdefault(level, []).append(typed)

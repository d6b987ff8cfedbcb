"""Numeric settings as people type them and step through them."""

import math
import re
import unicodedata

from core.errors import UserError
from core.model.model import Model
from core.settings import DECLARATIONS, DEFAULTS, Settings

_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ]\d{3})+")


def number_text(number: float | None, digits: int = 6) -> str:
    return str(number) if isinstance(number, int) else f"{number:.{digits}g}"


def parse_setting(name: str, typed: str) -> float | str | None:
    """The value of "12", "1,000", "0,25" or "25%". Nothing typed gives the default."""
    declared, text = DECLARATIONS[name], unicodedata.normalize("NFKC", typed).strip().replace("。", ".")
    if text.lower() in ("", "auto", declared.unset):
        return getattr(DEFAULTS, name)
    is_whole = declared.form == "whole"
    if _GROUPED.fullmatch(text):
        if is_whole:
            text = re.sub(r"\D", "", text)
        elif "," in text:
            raise UserError(f'"{typed}" can be read two ways. Write it with a decimal point and no thousands mark.')
    try:
        number = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        number = math.nan
    if not (math.isfinite(number) and declared.least <= number <= declared.most) or (is_whole and number % 1):
        ceiling = "up" if declared.most >= 1e9 else f"to {declared.most:g}"
        kind = "a whole number" if is_whole else "a number"
        raise UserError(f'{declared.label} must be {kind} from {declared.least:g} {ceiling}, not "{typed}".')
    return int(number) if is_whole else number


def stepped(name: str, settings: Settings, model: Model | None, steps: int) -> int:
    """A whole-number setting moved up or down. From "no limit" it starts at what the tree has now."""
    declared, start = DECLARATIONS[name], getattr(settings, name)
    if start is None and model:
        reached = {"max_depth": model.tree.depth[-1], "max_leaves": model.tree.leaf_count}
        start = reached.get(name, len(model.features))
    value = (start or 0) + steps
    if name == "folds" and value == 1:  # There is no such thing as one fold.
        value += steps
    return int(min(max(value, declared.least), declared.most))

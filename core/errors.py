"""The two ways in which work stops early without being a bug."""

OUT_OF_MEMORY = "There is not enough memory for this. Close other programs, or use fewer rows or columns."


class UserError(Exception):
    """Something the user can mend. The message names the cause and the way out, in plain words."""


class Cancelled(Exception):
    """The work was cancelled or superseded."""

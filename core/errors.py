"""The two ways in which work stops early without being a bug."""


class UserError(Exception):
    """Something the user can mend. The message names the cause and the way out, in plain words."""


class Cancelled(Exception):
    """The work was cancelled or superseded."""

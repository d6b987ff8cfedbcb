"""Treewright. With a subcommand, the command line; otherwise the window."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Nothing here gains from them, and idle ones spin.
    from core.cli import app

    if arguments == ["--self-test"]:
        from gui.launch import launch_self_test

        return launch_self_test()
    if arguments and (len(arguments) > 1 or arguments[0] in app.COMMANDS or not _names_a_file(arguments[0])):
        return app.run(arguments)

    from gui.launch import launch

    return launch(arguments[0] if arguments else None)


def _names_a_file(argument: str) -> bool:
    """Anything else is a flag or a mistyped command, which the command line explains."""
    return Path(argument).exists() or (bool(Path(argument).suffix) and not argument.startswith("-"))


if __name__ == "__main__":
    sys.exit(main())

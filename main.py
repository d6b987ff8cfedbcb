"""Treewright. With a subcommand, the command line; otherwise the window."""

import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    from core.cli import app

    if len(arguments) > 1 or (arguments and (arguments[0] in app.COMMANDS or arguments[0].startswith("-"))):
        return app.run(arguments)

    from gui.launch import launch

    return launch(arguments[0] if arguments else None)


if __name__ == "__main__":
    sys.exit(main())

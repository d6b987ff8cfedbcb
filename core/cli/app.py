"""Choosing the subcommand, and turning whatever the user can mend into one message and exit code 2."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from core import VERSION
from core.errors import OUT_OF_MEMORY, UserError

COMMANDS = {
    "inspect": "show how a file is read",
    "train": "grow a tree and save it",
    "predict": "score a file with a saved model",
    "export": "write a saved model as a picture, rules, SQL, code or a report",
    "compare": "score every algorithm and pruning method on the same folds",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[0].upper()}{message[1:]}. See: {self.prog} --help")


def run(argv: Sequence[str]) -> int:
    parser = _Parser(prog="treewright", description="Decision trees for analysts. With no command, opens the window.")
    parser.epilog = "treewright --self-test checks that this installation works."
    parser.add_argument("--version", action="version", version=f"Treewright {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if argv[0] == name:  # Each command loads only the libraries that it needs.
            module = importlib.import_module(f"core.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A console that cannot show a name must not fail on it.
            stream.reconfigure(errors="backslashreplace")
    try:
        args = parser.parse_args(argv)
        args.run(args)
        print(end="", flush=True)
    except (UserError, MemoryError) as error:
        print(error if isinstance(error, UserError) else OUT_OF_MEMORY, file=sys.stderr)
        return 2
    except SystemExit as finished:  # After --help or --version.
        return int(finished.code or 0)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0

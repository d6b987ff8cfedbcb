"""Write a saved model as a picture, rules, a query, code, a workbook or a report."""

import argparse
from pathlib import Path

from core.errors import UserError
from core.export.formats import FORMATS, OPTION_FORMATS, ExportOptions, export, format_of
from core.export.sql import DIALECT_ALIASES, DIALECTS
from core.files import refuse_replacing
from core.progress import Progress
from core.study.keeping.saving import load_work


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("model", type=Path, metavar="MODEL", help="a saved model")
    flag("-o", "--output", type=Path, required=True, metavar="OUT", help=f"a file ending in .{', .'.join(FORMATS)}")
    flag("--dialect", type=_dialect, choices=DIALECTS, help=f"SQL: the database (default {ExportOptions.dialect})")
    flag("--table", metavar="NAME", help=f"SQL: the table to score, or SCHEMA.TABLE (default {ExportOptions.table})")
    flag("--probability", action="store_const", const=True, help="SQL: add the probability of the class of interest")
    flag("--whole", action="store_const", const=True, help="pictures: draw every node of a large tree")


def run(args: argparse.Namespace) -> None:
    extension = format_of(args.output)
    given = {name: value for name in OPTION_FORMATS if (value := getattr(args, name)) is not None}
    for name in given:
        if extension not in OPTION_FORMATS[name]:
            raise UserError(f"--{name} applies only to an export to .{', .'.join(OPTION_FORMATS[name])}.")
    refuse_replacing(args.output, args.model)
    note = export(load_work(args.model), args.output, ExportOptions(**given), Progress())
    print(f"Wrote {args.output}. {note}".strip())


def _dialect(name: str) -> str:
    return DIALECT_ALIASES.get(name.lower(), name.lower())

"""The `inspect` command: how a file was read."""

import argparse
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np

from core.cli import reading_flags
from core.cli.output import print_json
from core.progress import Progress
from core.table.columns import Column, Kind
from core.table.reading import Source, read_table
from core.table.reading.description import describe
from core.wording import counted, quoted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA", help="a CSV file or a workbook")
    reading_flags.add(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    options = reading_flags.options(args)
    reading = read_table(Source(args.data), options, Progress())
    report = describe(reading)
    if args.json:
        print_json(report)
        return
    facts = [f"{key} {report[key]}" for key in ("sheet", "encoding", "separator") if report[key]]
    print(", ".join([counted(report["rows"], "row"), counted(len(report["columns"]), "column"), *facts]))
    for column, facts_of in zip(reading.table.columns, report["columns"], strict=True):
        print(f"  {column.name}: {column.kind}, {_extent(column)}, {facts_of['missing']:,} blank")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    for note in reading.notes:
        flags = reading_flags.changes(options, note.reverse) if note.reverse else []
        print(note.text + (f" [{note.action}: {join(flags)}]" if flags else ""))


def _extent(column: Column) -> str:
    if np.isnan(column.values).all():
        return "no values"
    if column.kind is Kind.CATEGORY:
        return quoted(column.spec.levels)
    return f"{column.spec.text(float(np.nanmin(column.values)))} to {column.spec.text(float(np.nanmax(column.values)))}"

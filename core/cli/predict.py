"""Score a file with a saved model."""

import argparse
from dataclasses import asdict
from pathlib import Path

from core.cli import reading_flags
from core.cli.output import print_json
from core.errors import UserError
from core.export.scoring.output import check_destination, write_scored
from core.export.scoring.receipt import receipt_for
from core.export.scoring.scored import score
from core.progress import Progress
from core.study.keeping.saving import load_work
from core.table.reading import Reader, Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help="a saved model")
    parser.add_argument("data", type=Path, metavar="DATA", help="the table to score")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="a .csv or .xlsx file")
    parser.add_argument(
        "--map", action="append", default=[], metavar="COL=THEIRS", help="the file's name for a column of the model"
    )
    parser.add_argument("--json", action="store_true", help="print the receipt as JSON")
    reading_flags.add(parser)


def run(args: argparse.Namespace) -> None:
    work, options, progress = load_work(args.model), reading_flags.options(args), Progress()
    check_destination(args.output, args.data, args.model, work.data.path)
    recipe = work.model.recipe
    known = [spec.name for spec in (*work.model.sources, *recipe.optional_sources())]
    for pair in args.map:
        name = max((name for name in known if pair.startswith(name + "=")), key=len, default=None)
        if name is None:
            raise UserError(f'--map "{pair}" must be COL=THEIRS, where COL is one of: {", ".join(known)}.')
        options = options.with_match(name, pair[len(name) + 1 :])
    scored = score(work, Reader(Source(args.data)), options, progress)
    receipt = receipt_for(scored)
    write_scored(scored, args.output, progress)
    if args.json:
        print_json(asdict(receipt))
    else:
        print(*receipt.lines(), *receipt.reading_notes, sep="\n")

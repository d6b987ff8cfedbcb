"""train: grow a tree, say how good it is, and save it."""

import argparse
from dataclasses import asdict
from pathlib import Path

from core.cli.options import add_study_arguments, open_study
from core.cli.output import print_json
from core.errors import UserError
from core.evaluation.metrics import measure
from core.export.formats import FORMATS
from core.progress import Progress
from core.settings import ALGORITHMS
from core.study.changing.offers import target_offer
from core.study.judging.latest import latest_score
from core.study.keeping.saving import save_work
from core.study.result import Result
from core.study.telling.concerns import left_out_by_checks, open_doubts
from core.tree.wording import size_words

_TABLES = ("csv", "tsv", "xls", "xlsm", "xlsb", "ods")  # A slip must not put a model in the place of a table.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="MODEL.pkl", help="where to save the model")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_study_arguments(parser)


def run(args: argparse.Namespace) -> None:
    if args.output and (ending := args.output.suffix[1:].lower()) in (*FORMATS, *_TABLES):
        raise UserError(
            f"train saves a model, not a .{ending} file. End its name with .pkl, then use predict or export."
        )
    (study, choices), progress = open_study(args), Progress()
    result, validated = study.result(choices, progress), study.cross_validation(choices, progress)
    agreement = study.root_agreement(choices, progress)
    latest = latest_score(study, result, progress)
    if args.output:
        save_work(result, args.output, validated, latest)
    question, tree = result.question, result.model.tree
    notes = _notes(result) + ([latest.words] if latest else [])
    if not args.json:
        print(f'{ALGORITHMS[question.settings.algorithm]} tree for "{question.target.name}": {size_words(tree)}.')
        print(
            *result.evaluation(validated).verdict,
            question.partition.words,
            *(f"Note: {note}" for note in notes),
            sep="\n",
        )
        return
    print_json(
        {
            "task": question.settings.task,
            "target": question.target.name,
            "classes": question.target.classes,
            "columns": [spec.name for spec in question.features],
            "left_out": question.left_out,
            "rows": {"training": len(question.partition.train), "test": len(question.partition.test)},
            "leaves": tree.leaf_count,
            "depth": tree.depth.max(),
            "alpha": result.alpha,
            "notes": notes,
            "training": measure(result.training),
            "cross_validated": validated and measure(validated),
            "root_agreement": agreement,
            "test": result.test and measure(result.test),
            "latest": latest and latest.metrics,
            "settings": asdict(question.settings),
            "seconds": result.seconds,
        }
    )


def _notes(result: Result) -> list[str]:
    question, settings = result.question, result.question.settings
    notes = [f'The target "{settings.target}" is a guess; name yours with --target.'] * question.target_is_guess
    notes += [note.text for note in question.reading.notes]
    notes += [
        f'"{name}" is left out (--keep brings it back). {why}' for name, why in left_out_by_checks(question).items()
    ]
    notes += open_doubts(question)
    notes += [offer.note] if (offer := target_offer(question)) else []
    return [*notes, *question.notes, *result.notes]

"""Cross-validate every algorithm with every pruning method."""

from argparse import ArgumentParser, Namespace

from core.cli.options import add_study_arguments, open_study
from core.cli.output import print_json
from core.progress import Progress
from core.study.judging.compare import compare
from core.study.judging.forest import ForestTrial
from core.study.judging.pinning import pin


def add_arguments(parser: ArgumentParser) -> None:
    add_study_arguments(parser)
    parser.add_argument("--forest", action="store_true", help="Also score a random forest, as a yardstick.")
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")


def run(args: Namespace) -> None:
    study, choices = open_study(args)
    progress = Progress()
    comparison = compare(study, choices, progress)
    entries = sorted(comparison.entries, key=lambda entry: (-entry.score.value, entry.leaves))
    notes, forest = [comparison.words], None
    if args.forest:
        result = study.result(choices, progress)
        report = ForestTrial(result.question).run(progress)
        notes.append(report.words(pin(result, study.cross_validation(choices, progress))))
        columns = [dict(zip(("name", "importance", "top_share"), column, strict=True)) for column in report.columns]
        forest = {"rows": report.kind, "score": report.score.value, "columns": columns}
    if args.json:
        methods = [
            {
                "algorithm": entry.choices.settings.algorithm,
                "prune": entry.choices.settings.prune,
                "leaves": entry.leaves,
                "score": entry.score.value,
                "standard_error": entry.score.error,
                "standing": comparison.standings[entry],
                "cross_validated": entry.scores,
            }
            for entry in entries
        ]
        print_json({"metric": comparison.metric.name, "methods": methods, "forest": forest, "notes": notes})
        return
    print(f"{'Tree':<26}{'Leaves':>8}{comparison.metric.label:>10}  Standing")
    for entry in entries:
        print(f"{entry.name:<26}{entry.leaves:>8,}{comparison.figure(entry):>10}  {comparison.standings[entry]}")
    print("", *notes, sep="\n")

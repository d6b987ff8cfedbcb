"""Loading the compiled kernels, or compiling them on a first launch, before the user needs them."""

from core.progress import Progress

_TABLE = "x\tkind\ty\n" + "".join(
    f"{row % 17}\t{'abc'[row % 3] * (row % 7 > 0)}\t{row % 17 // 9 + row % 2}\n" for row in range(60)
)


def warm_up(progress: Progress) -> None:
    from core.study.choices import Choices
    from core.study.study import Study
    from core.table.reading import Source

    study = Study(Source(text=_TABLE))
    for settings in ({}, {"algorithm": "c45"}, {"task": "regression"}):
        choices = Choices().with_settings(target="y", use=("x", "kind"), folds=2, **settings)
        _ = study.result(choices, progress).model.tree.identity

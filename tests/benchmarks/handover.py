"""Scoring to a file, each export and saving, beside pandas and scikit-learn where they do the same job."""

import pickle
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_graphviz, export_text

from core.export.formats import FORMATS, ExportOptions, export
from core.export.scoring.output import write_scored
from core.export.scoring.receipt import receipt_for
from core.export.scoring.scored import score
from core.export.sql.check import count_agreeing
from core.progress import Progress
from core.study.choices import Choices
from core.study.keeping.saving import load_work, save_work, work_of
from core.study.study import Study
from core.table.reading import Reader, ReadOptions, Source
from tests.benchmarks.timing import Timing, best_of, generated


def run(rows=1_000_000):
    with tempfile.TemporaryDirectory() as name:
        folder, frame = Path(name), generated(rows).round(4)
        training = frame[: rows // 10]
        training.to_csv(folder / "training.csv", index=False)
        study = Study(Source(folder / "training.csv"))
        for leaves in (20, None):
            settings = {"prune": "none", "max_leaves": leaves, "min_samples_leaf": 1, "test_share": 0, "folds": 0}
            result = study.result(Choices().with_settings(target="target", **settings), Progress())
            peer = DecisionTreeClassifier(max_leaf_nodes=leaves).fit(training.drop(columns="target"), training.target)
            if leaves:
                yield from scoring(work_of(result), peer, frame, folder / "scores.csv")
                yield from scoring(work_of(result), peer, frame[: rows // 50], folder / "scores.xlsx")
            yield from handing_on(result, peer, folder)


def scoring(work, peer, frame, out):
    frame.to_csv(data := out.with_name("new.csv"), index=False)
    title = f"{len(frame):,} x 20 to {out.suffix[1:].upper()}"

    def read():
        scored = score(work, Reader(Source(data)), ReadOptions(), Progress())
        receipt_for(scored)
        return scored

    def peer_read():
        new = pd.read_csv(data)
        estimates = peer.predict_proba(new.drop(columns="target"))
        return new.assign(prediction=peer.classes_[estimates.argmax(1)], first=estimates[:, 0], second=estimates[:, 1])

    ours, theirs = read(), peer_read()
    peer_write = theirs.to_csv if out.suffix == ".csv" else theirs.to_excel
    writing = best_of(lambda: write_scored(ours, out, Progress()), 1), best_of(lambda: peer_write(out, index=False), 1)
    yield Timing(f"Write scores, {title}", writing[0], "pandas", writing[1], 1, "ours adds rules and notes")
    whole = writing[0] + best_of(read, 1), writing[1] + best_of(peer_read, 1)
    yield Timing(f"Read, score and write, {title}", whole[0], "pandas, scikit-learn", whole[1], 1)


def handing_on(result, peer, folder):
    work, path = work_of(result), folder / "model.pkl"
    size = f"{result.model.tree.leaf_count:,} leaves"
    repeats = 3 if result.model.tree.leaf_count < 100 else 1
    yield Timing(
        f"Save, {size}",
        best_of(lambda: save_work(result, path)),
        "pickle of scikit-learn's tree",
        best_of(lambda: (folder / "peer.pkl").write_bytes(pickle.dumps(peer))),
        remark="ours also evaluates the tree, fingerprints the data and syncs the disk",
    )
    yield Timing(f"Open and check, {size}", best_of(lambda: load_work(path)))
    peers = {"txt": lambda: export_text(peer, max_depth=1000), "dot": lambda: export_graphviz(peer, filled=True)}
    for extension, (title, _) in FORMATS.items():
        out = path.with_suffix(f".{extension}")
        seconds = best_of(lambda out=out: export(work, out, ExportOptions(), Progress()), repeats)
        beside = ("scikit-learn", best_of(peers[extension], repeats)) if extension in peers else ()
        remark = "ours merges each leaf's whole rule; theirs has a line a branch" if extension == "txt" else ""
        yield Timing(f"{title}, {size}", seconds, *beside, remark=remark)
    table = result.question.reading.table
    seconds = best_of(lambda: count_agreeing(work.model, table, Progress()), 1)
    yield Timing(f"Check the SQL on {len(table):,} rows, {size}", seconds)

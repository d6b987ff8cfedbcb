import json
import subprocess
import sys

import pytest

import main
from core.resources import ROOT
from tests.helpers.studies import TABLES

CREDIT, CPU = (str(TABLES / f"{name}.csv") for name in ("credit-g", "cpu"))


def test_json_is_one_object_with_the_promised_keys(capsys):
    assert main.main(["train", CREDIT, "--target", "class", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["task"], len(report["columns"]), report["rows"]) == (
        "classification",
        20,
        {"training": 750, "test": 250},
    )
    assert report["leaves"] > report["depth"] > 0
    assert 0.6 < report["test"]["accuracy"] < 0.85
    assert report["seconds"].keys() >= {"read", "grow", "prune"}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([CREDIT, "--target", "nothing"], '"nothing"'),
        ([CREDIT, "--ignore", "nothing"], '"nothing"'),
        ([CREDIT, "--target", "class", "--use", "class"], "target"),
        ([CREDIT, "--algorithm", "id3", "--criterion", "gini"], "--criterion"),
        ([CREDIT, "--algorithm", "c45", "--splitter", "random"], "--splitter"),
        ([CREDIT, "--algorithm", "forest"], "--algorithm"),
        ([CREDIT, "--prune", "pep", "--alpha", "0.1"], "--alpha"),
        ([CREDIT, "--confidence", "0.25"], "--confidence"),
        ([CREDIT, "--alpha", "nan"], "--alpha"),
        ([CREDIT, "--max-depth", "-1"], "--max-depth"),
        ([CREDIT, "--max-depth", "deep"], "--max-depth"),
        ([CREDIT, "--confidence", "0.1"], "--prune ebp"),
        ([CREDIT, "--use", "age", "--ignore", "age"], '"age"'),
        ([CREDIT, "--min-samples-leaf", "2.5"], "--min-samples-leaf"),
        ([CREDIT, "--min-samples-split", "sqrt"], "--min-samples-split"),
        ([CREDIT, "--folds", "1"], "--folds"),
        ([CREDIT, "--target", "class", "--class-weight", "ugly=2"], '"ugly"'),
        ([CREDIT, "--class-weight", "bad=-1"], "--class-weight"),
        ([CREDIT, "--weight-column", "purpose"], '"purpose"'),
        ([CREDIT, "--test-column", "age"], '"age"'),
        ([CREDIT, "--test-latest", "purpose"], '"purpose"'),
        ([CREDIT, "--target", "class", "--task", "regression"], "categories"),
        ([CPU, "--target", "class", "--algorithm", "c45"], "--algorithm"),
        ([CPU, "--target", "class", "--prune", "pep"], "--prune"),
    ],
)
def test_a_wrong_setting_is_refused_by_name_and_no_file_is_touched(arguments, named, capsys, tmp_path):
    output = tmp_path / "model.pkl"
    output.write_text("old")
    assert main.main(["train", *arguments, "-o", str(output)]) == 2
    printed = capsys.readouterr()
    assert named in printed.err
    assert (printed.out, printed.err.count("\n"), output.read_text()) == ("", 1, "old")


@pytest.mark.parametrize(
    ("text", "flags", "outcome"),
    [
        ("x,y\n1,a\n", [], 1),
        ("x,y\n1,a\n2,a\n3,a\n", [], 1),
        ("x,z,y\n1,,a\n2,,b\n3,,b\n", ["--use", "x", "--use", "z"], 2),
        ("x,y\n1,a\ninf,b\n2,a\n-inf,b\n7,b\n", [], 2),
        ("y\na\nb\nb\n", [], 1),
        ("x,y\n1,a\n2,\n5,b\n", ["--algorithm", "c45"], 1),
        ("x,y\n1,a\n5,b\n", ["--prune", "rep", "--test-share", "0.9", "--folds", "5"], 2),
        ("x,y\n1,\n2,\n", [], "blank"),
        ("x,w,y\n1,1,a\n2,-1,b\n", ["--weight-column", "w"], "negative"),
        ("x,w,y\n1,0,a\n2,0,b\n", ["--weight-column", "w"], "zero"),
    ],
)
def test_a_degenerate_table_gives_a_tree_or_names_the_cause(text, flags, outcome, capsys, tmp_path):
    (tmp_path / "table.csv").write_text(text)
    code = main.main(
        ["train", str(tmp_path / "table.csv"), "--target", "y", "--json", "-o", str(tmp_path / "m.pkl"), *flags]
    )
    printed = capsys.readouterr()
    if isinstance(outcome, str):
        assert (code, outcome in printed.err) == (2, True)
    else:
        assert (code, printed.err) == (0, "")
        assert json.loads(printed.out)["leaves"] == outcome


@pytest.mark.parametrize(("columns", "count"), [("sqrt", 4), ("log2", 4), ("0.5", 10), ("1.0", 20), ("1", 1)])
def test_shares_become_counts_as_in_scikit_learn(columns, count, capsys):
    flags = ["--max-features", columns, "--min-samples-leaf", "0.05", "--min-samples-split", "0.2", "--folds", "0"]
    assert main.main(["train", CREDIT, "--target", "class", "--json", *flags]) == 0
    settings = json.loads(capsys.readouterr().out)["settings"]
    assert [settings[name] for name in ("max_features", "min_samples_leaf", "min_samples_split")] == [count, 38, 150]


@pytest.mark.parametrize("name", ["customers.CSV", "tree.json"])
def test_a_model_is_not_saved_under_the_name_of_a_table_or_an_export(name, capsys, tmp_path):
    (tmp_path / name).write_text("old")
    assert main.main(["train", CPU, "-o", str(tmp_path / name)]) == 2
    assert (".pkl" in capsys.readouterr().err, (tmp_path / name).read_text()) == (True, "old")


def test_a_subcommand_never_imports_qt():
    script = f"import main, sys; sys.exit(main.main(['train', {CPU!r}]) or 'PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True).returncode == 0

import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import openpyxl
import pytest
from openpyxl.formula import Tokenizer

from core.cli.app import run
from core.export.excel import cells
from core.export.formats import FORMATS
from core.study.keeping.saving import write_work
from tests.cases.exports import CLASSES, case
from tests.cases.models import random_model
from tests.cases.saved_models import TABLES


@pytest.fixture
def exported(tmp_path):
    def exported(work, extension):
        path = tmp_path / f"out.{extension}"
        write_work(work, tmp_path / "m.pkl")
        assert run(["export", str(tmp_path / "m.pkl"), "-o", str(path)]) == 0
        return path

    return exported


def with_model(model):
    work = case("root").work
    profile = next(iter(case("cart").work.profiles.values()))
    return replace(work, model=model, profiles={spec.name: profile for spec in model.used_features})


@pytest.mark.parametrize("extension", FORMATS)
def test_a_single_leaf_and_a_tree_of_numbers_export(exported, extension):
    sizes = [exported(case(name).work, extension).stat().st_size for name in ("root", "cart-numbers")]
    assert 0 < sizes[0] < sizes[1]


@pytest.mark.parametrize("table", ["weather-numeric", "contact-lenses"])
def test_json_is_the_tree_that_weka_grew(tmp_path, table):
    expected = json.loads((TABLES.parent / "expected" / f"{table}.j48-default.json").read_text())
    model, out, target = str(tmp_path / "m.pkl"), tmp_path / "tree.json", expected["target"]["name"]
    assert run(["train", str(TABLES / f"{table}.csv"), "--target", target, "--algorithm", "c45", "-o", model]) == 0
    assert run(["export", model, "-o", str(out)]) == 0
    shared = ("weight", "counts", "prediction", "column", "threshold", "groups", "children")

    def known_keys(node):
        return {key: node[key] for key in shared if key in node} if "prediction" in node else node

    assert json.loads(out.read_text(), object_hook=known_keys) == expected["tree"]


def test_the_rules_say_every_leaf(exported):
    work = case("id3").work
    text = exported(work, "txt").read_text(encoding="utf-8")
    assert len(re.findall(r"^Rule \d+\n  If ", text, re.MULTILINE)) == work.model.tree.leaf_count
    assert "then target is =2+3" in text


def test_dot_labels_are_quoted(exported):
    tree, text = case("id3").model.tree, exported(case("id3").work, "dot").read_text(encoding="utf-8")
    bare = re.sub(r'"(?:[^"\\]|\\.)*"', "", text)
    assert (bare.count("->"), bare.count("label="), bare.count('"')) == (len(tree) - 1, 2 * len(tree) - 1, 0)
    assert r"say \"hi\"" in text


def test_the_report_is_whole_offline_and_literal(exported):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed(exported(case("cart").work, "html").read_text(encoding="utf-8"))
    addresses = [value for _, attributes in tags for name, value in attributes if name in ("src", "href")]
    assert len(addresses) > 1
    assert all(address.startswith("data:") for address in addresses)
    assert not {"script", "r", "link"} & {name for name, _ in tags}
    assert {"Question", "Data", "Settings", "Tree", "Rules", "Evaluation", *CLASSES} <= set(texts)


def test_the_workbook_has_formulas_only_where_we_put_them(exported):
    book = openpyxl.load_workbook(exported(case("cart").work, "xlsx"))
    assert {sheet.title for sheet in book for row in sheet for cell in row if cell.data_type == "f"} == {"Predict"}
    assert {cell.value for cell in book["Rules"]["C"][1:]} == set(CLASSES)


def test_a_deep_tree_stays_within_excels_limits(exported):
    book = openpyxl.load_workbook(exported(with_model(random_model(1, 600, chain=True)), "xlsx"), read_only=True)
    (line,) = book["Predict"].iter_rows(2, 2, values_only=True)
    for formula in filter(None, line):
        depth = 0
        for token in Tokenizer(formula).items:
            depth += (token.subtype == "OPEN") - (token.subtype == "CLOSE")
            assert depth <= 64
        assert len(formula) <= 8192


def test_past_excels_limits_the_workbook_says_so(exported, monkeypatch, capsys):
    monkeypatch.setattr(cells, "MOST_COLUMNS", 20)
    assert openpyxl.load_workbook(exported(case("c45").work, "xlsx")).sheetnames == ["Rules", "About"]
    assert "too large for Excel" in capsys.readouterr().out


@pytest.mark.parametrize("extension", ["json", "dot", "txt"])
def test_a_tree_thousands_deep_exports(exported, extension):
    model = random_model(1, 4001, chain=True)
    model = replace(model, features=(*model.features[:3], replace(model.features[3], levels=("a", "b"))))
    assert exported(with_model(model), extension).read_text(encoding="utf-8").count("\n") >= 4001


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("out.doc", "one of"), ("out.json --dialect spark", "--dialect"), ("out.sql --dialect db2", "db2")],
)
def test_a_wrong_request_writes_nothing(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    write_work(case("root").work, tmp_path / "m.pkl")
    assert run(["export", "m.pkl", "-o", *arguments.split()]) == 2
    assert words in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["m.pkl"]

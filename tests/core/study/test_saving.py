import json
import pickle
import shutil
from dataclasses import replace

import numpy as np
import pytest

from core.errors import UserError
from core.export.formats import ExportOptions, export
from core.model.file import FORMAT_VERSION
from core.progress import Progress
from core.study.choices import Choices, Edit
from core.study.keeping.reopening import choices_as_saved, find_data, same_answers
from core.study.keeping.saving import load_work, save_work, work_of, write_work
from core.study.study import Study
from core.table.columns import Kind
from core.table.reading import Source
from core.table.shaping.steps import Where
from core.tree.routing import route
from core.tree.splits import Split
from core.tree.tree import NODE_ARRAYS
from tests.cases.exports import CASES, case, case_for, draw_rows, grow
from tests.cases.saved_models import FOLDER, STUDIES, TABLES, estimates


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.pkl"


@pytest.mark.parametrize("name", CASES)
def test_a_saved_model_scores_the_same(name, path):
    tried = case(name)
    write_work(tried.work, path)
    loaded = load_work(path)
    assert case_for(loaded, tried.rows).expected == tried.expected
    assert (loaded.choices, loaded.summary) == (tried.work.choices, tried.work.summary)


@pytest.mark.parametrize(
    "saved",
    sorted({*FOLDER.glob("*.pkl"), *(FOLDER / f"format-{FORMAT_VERSION}-{name}.pkl" for name in STUDIES)}),
    ids=lambda path: path.stem,
)
def test_the_models_of_every_release_open_score_and_grow_again(saved):
    work, expected = load_work(saved), json.loads(saved.with_suffix(".json").read_text())
    np.testing.assert_allclose(estimates(work), expected, atol=1e-8)
    regrown = Study(Source(TABLES / work.data.name)).result(work.choices, Progress()).model
    assert same_answers(work.model, regrown)
    assert work.model.settings == regrown.settings


def test_the_file_holds_no_cells_that_the_tree_does_not_need(path):
    rows = draw_rows(np.random.default_rng(0), 300)
    rows = [row | {"name": f"secret {at}", "team": f"Secret{at % 2}"} for at, row in enumerate(rows)]
    rows[0]["team"] = "SECRET0"  # A reading note quotes it.
    _, result = grow(rows, [Where("name <> 'nobody'")], max_depth=1, keep=("team",))
    assert "team" in [spec.name for spec in result.model.features]
    write_work(work_of(result), path)
    assert b"secret" not in path.read_bytes().lower()


def test_the_data_is_found_again_only_while_it_is_unchanged(tmp_path, path):
    (folder := tmp_path / "数据").mkdir()
    data = shutil.copy(TABLES / "iris.csv", folder / "iris.csv")
    save_work(Study(Source(data)).result(Choices().with_settings(target="class", folds=0), Progress()), path)
    work = load_work(path)
    assert find_data(work, path) == (data, "")
    assert same_answers(work.model, Study(Source(data)).result(work.choices, Progress()).model)
    with pytest.raises(UserError, match="would replace"):
        write_work(work, data)

    data.write_bytes(data.read_bytes().replace(b"5.1", b"5.2"))
    assert "has changed" in find_data(work, path)[1]
    data.unlink()
    assert "no longer in" in find_data(work, path)[1]
    beside = shutil.copy(TABLES / "iris.csv", tmp_path / "iris.csv")
    assert find_data(work, path) == (beside, "")


def test_a_study_comes_back_with_columns_that_are_now_read_or_judged_otherwise(tmp_path):
    random = np.random.default_rng(0)
    items, orders = random.integers(1, 13, 300), random.integers(100, 400, 300)
    lines = [
        f"1.{item},{order * 10**15:.2E},{(item > 5) + (order > 250)}" for item, order in zip(items, orders, strict=True)
    ]
    (data := tmp_path / "orders.csv").write_text("\n".join(["item,order_id,y", *lines]))
    study, automatic = Study(Source(data)), Choices().with_settings(target="y", folds=3)
    earlier = automatic.with_reading(automatic.reading.with_kind("item", Kind.NUMBER)).with_settings(keep=("order_id",))
    work = replace(work_of(study.result(earlier, Progress())), choices=automatic)
    assert len(work.model.used_features) == 2
    assert not same_answers(work.model, study.result(automatic, Progress()).model)
    assert choices_as_saved(study, work, Progress()) == earlier


def test_a_newer_format_says_so(path):
    write_work(case("root").work, path)
    path.write_bytes(pickle.dumps(pickle.loads(path.read_bytes()) | {"version": FORMAT_VERSION + 1}))
    with pytest.raises(UserError, match="newer format"):
        load_work(path)


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", pickle.dumps(np.arange(3)), pickle.dumps({"version": 1})])
def test_a_foreign_file_is_named_as_such(path, content):
    path.write_bytes(content)
    with pytest.raises(UserError, match="not a Treewright model"):
        load_work(path)


def test_loading_runs_nothing_from_the_file(path):
    class Call:
        def __reduce__(self):
            return path.with_name("ran").touch, ()

    write_work(case("root").work, path)
    path.write_bytes(pickle.dumps(pickle.loads(path.read_bytes()) | {"content": Call()}))
    with pytest.raises(UserError, match="more than plain data"):
        load_work(path)
    assert not path.with_name("ran").exists()


@pytest.mark.parametrize(
    "split", [Split("a", (2.0, 1.0)), Split("a", (1.0,), blank=9), Split("a", groups=(("x",),), other=3)]
)
def test_an_edit_with_a_branch_that_does_not_exist_is_refused(path, split):
    write_work(replace(case("root").work, choices=Choices(edits=(Edit((), split),))), path)
    with pytest.raises(UserError, match="edits"):
        load_work(path)


def test_a_damaged_file_is_refused_or_loads_whole(path):
    write_work(case("cart-edited").work, path)
    whole, random, refused = path.read_bytes(), np.random.default_rng(0), 0
    for _ in range(200):
        data, at = bytearray(whole), random.integers(len(whole) if random.random() < 0.8 else 200)
        gone, added = [(1, 1), (len(whole), 0), (8, 0), (0, 8), (64, 64)][random.integers(5)]
        data[at : at + gone] = random.bytes(added)
        path.write_bytes(data)
        try:
            write_work(load_work(path), path)
            assert path.read_bytes() == whole
        except UserError:
            refused += 1
    assert refused > 190


def test_a_wrong_tree_with_a_right_checksum_is_refused_or_safe(path):
    random, refused = np.random.default_rng(0), 0
    for _ in range(200):
        work = case(random.choice(["cart-edited", "c45-cutoff"])).work
        name = random.choice([*NODE_ARRAYS[:6], "keys", "key_branch", "weight"])
        array = getattr(work.model.tree, name).copy()
        array[random.integers(len(array))] = random.choice([-3, -2, -1, 0, 1, 2, 9, 2**31 - 1])
        tree = replace(work.model.tree, **{name: array[:-1] if random.random() < 0.1 else array})
        write_work(replace(work, model=replace(work.model, tree=tree)), path)
        try:
            loaded = load_work(path)
        except UserError:
            refused += 1
            continue
        nodes = route(loaded.model.tree, random.choice([np.nan, -1, 0, 1, 2e9], (len(work.model.features), 50))).node
        assert 0 <= nodes.min() <= nodes.max() < len(tree)
        export(loaded, path.with_suffix(random.choice([".txt", ".json", ".sql"])), ExportOptions(), Progress())
    assert 100 < refused < 200

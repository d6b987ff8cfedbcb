"""The figures in the tables of Li Hang (2012, ch. 5), Zhou Zhihua (2016, ch. 4) and Quinlan (1986)."""

import pytest

from core.progress import Progress
from core.study.changing.splitting import NodeSplitter
from core.tree.impurity import entropy
from core.tree.splits import Split, split_at
from tests.helpers.studies import PLAIN, choices_for, reference_frame, result_of, study_of


def rivals(table, algorithm, level=None):
    result = result_of(reference_frame(table), **PLAIN, algorithm=algorithm)
    node = 0 if level is None else 1 + split_at(result.model.tree, result.model.features, 0).groups.index((level,))
    return {scored.split.column: scored for scored in NodeSplitter(result, node).rivals(Progress())}


WATERMELON = ("色泽", "根蒂", "敲声", "纹理", "脐部", "触感")


@pytest.mark.parametrize(
    ("table", "algorithm", "level", "gains"),
    [
        ("loan", "id3", None, {"年龄": 0.083, "有工作": 0.324, "有自己的房子": 0.420, "信贷情况": 0.363}),
        ("loan", "id3", "否", {"年龄": 0.251, "有工作": 0.918, "信贷情况": 0.474}),
        ("watermelon-2", "id3", None, dict(zip(WATERMELON, (0.109, 0.143, 0.141, 0.381, 0.289, 0.006), strict=True))),
        ("watermelon-2", "id3", "清晰", {"色泽": 0.043, "敲声": 0.331, "根蒂": 0.458, "脐部": 0.458, "触感": 0.458}),
        ("watermelon-3", "c45", None, {"密度": 0.262, "含糖率": 0.349}),
        (
            "watermelon-2-alpha",
            "c45",
            None,
            dict(zip(WATERMELON, (0.252, 0.171, 0.145, 0.424, 0.289, 0.006), strict=True)),
        ),
        ("weather-nominal", "id3", None, {"outlook": 0.246, "humidity": 0.151, "windy": 0.048, "temperature": 0.029}),
    ],
)
def test_information_gains(table, algorithm, level, gains):
    found = rivals(table, algorithm, level)
    assert {name: found[name].gain for name in gains} == pytest.approx(gains, abs=1e-3)


def test_split_information():
    found = rivals("watermelon-2", "c45")
    assert [found[name].gain / found[name].gain_ratio for name in ("触感", "色泽")] == pytest.approx(
        [0.874, 1.580], abs=1e-3
    )


@pytest.mark.parametrize(("table", "bits"), [("loan", 0.971), ("watermelon-2", 0.998)])
def test_entropy_of_the_root(table, bits):
    assert entropy(result_of(reference_frame(table), **PLAIN).model.tree.class_weight[0]) == pytest.approx(
        bits, abs=1e-3
    )


@pytest.mark.parametrize(
    ("column", "level", "gini"),
    [
        ("年龄", "青年", 0.44),
        ("年龄", "中年", 0.48),
        ("年龄", "老年", 0.44),
        ("有工作", "是", 0.32),
        ("有自己的房子", "是", 0.27),
        ("信贷情况", "非常好", 0.36),
        ("信贷情况", "好", 0.47),
        ("信贷情况", "一般", 0.32),
    ],
)
def test_gini_of_one_level_against_the_rest(column, level, gini):
    frame = reference_frame("loan")
    split = Split(column, groups=((level,), tuple(set(frame[column]) - {level})))
    assert NodeSplitter(result_of(frame, **PLAIN), 0).score(split).impurity == pytest.approx(gini, abs=5e-3)


def test_a_textbook_table_gives_its_textbook_tree_by_default():
    frame = reference_frame("loan")
    model = study_of(frame).result(choices_for(frame, use=()), Progress()).model
    assert [model.features[column].name for column in model.tree.column if column >= 0] == ["有自己的房子", "有工作"]

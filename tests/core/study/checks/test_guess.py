import numpy as np
import pytest

from core.progress import Progress
from core.resources import SAMPLES_FOLDER, samples
from core.study.checks import guess_target
from core.table.reading import ReadOptions, Source, read_table
from tests.helpers.frames import table_of

SHAPES = {
    "id": lambda random: [f"C{at}" for at in range(200)],
    "flag": lambda random: random.integers(2, size=200),
    "amount": lambda random: random.random(200),
    "level": lambda random: random.choice(list("abcd"), 200),
    "verdict": lambda random: random.choice(["good", "bad"], 200),
    "constant": lambda random: np.ones(200),
}


def test_each_sample_opens_on_its_target():
    guesses = [guess_target(read_table(Source(one.path), ReadOptions(), Progress()).table) for one in samples()]
    assert guesses == ["Churn", "Species", "Strength (MPa)", "是否不良贷款"]


def test_each_sample_is_listed_and_credited():
    files = {path.name for path in SAMPLES_FOLDER.iterdir() if path.suffix in (".csv", ".xlsx")}
    assert files == {sample.path.name for sample in samples()}
    assert all(f"`{name}`" in (SAMPLES_FOLDER / "README.md").read_text(encoding="utf-8") for name in files)


@pytest.mark.parametrize(
    "columns",  # The star marks the target.
    [
        "PassengerId:id *Survived:flag Pclass:level Sex:flag Fare:amount Embarked:level",
        "carat:amount cut:level *price:amount x:amount y:amount z:amount",
        "age:amount default:flag balance:amount poutcome:level *y:flag",
        "ID:id LIMIT_BAL:amount SEX:flag *default.payment.next.month:flag",
        "*Status:verdict Seniority:amount Home:level Amount:amount Price:amount",
        "客户编号:id 性别:flag *是否流失:flag 月费用:amount 备注:level",
        "面积:amount *房价（万元）:amount 楼层:level 地区:level",
        "a:amount b:amount *c:level d:id e:constant",
        "*only:constant",
    ],
)
def test_names_and_shapes_point_to_the_target(columns):
    random, pairs = np.random.default_rng(0), [entry.split(":") for entry in columns.split()]
    table = table_of({name.lstrip("*"): SHAPES[shape](random) for name, shape in pairs})
    assert "*" + guess_target(table) in dict(pairs)

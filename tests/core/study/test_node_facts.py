import numpy as np
import pandas as pd
import pytest

from core.export.rule_list import RuleList
from core.progress import Progress
from core.study.choices import Choices
from core.study.study import Study
from core.study.telling.node_facts import NodeTests, training_facts
from core.study.telling.row_facts import row_path
from core.study.telling.rules import Rules
from core.study.telling.split_facts import Rivals
from core.table.reading import Source
from core.table.shaping.steps import LogScale
from core.tree.splits import Split
from tests.helpers.studies import TABLES


def result_of(table, **settings):
    source = Source(TABLES / f"{table}.csv") if isinstance(table, str) else Source(text=table.to_csv(index=False))
    return Study(source).result(Choices().with_settings(folds=0, **settings), Progress())


def drifting(is_regression):
    """Three groups. The test rows of group b behave otherwise than its training rows."""
    random = np.random.default_rng(0)
    group, is_test = random.choice(list("abc"), 1200), np.arange(1200) % 3 == 0
    chance = np.select([group == "a", (group == "b") & is_test, group == "b"], [0.1, 0.2, 0.9], 0.5)
    hit = random.random(1200) < chance
    target = 10 * hit + random.normal(size=1200) if is_regression else np.where(hit, "yes", "no")
    return pd.DataFrame({"group": group, "held": is_test.astype(int), "y": target})


@pytest.mark.parametrize("is_regression", [False, True])
def test_test_figures_match_pandas_and_only_the_drifting_leaf_is_marked(is_regression):
    frame = drifting(is_regression)
    result = result_of(frame, target="y", test_column="held", prune="none", **{} if is_regression else {"focus": "yes"})
    tests, rules = NodeTests.of(result), Rules(result.model)
    for leaf in rules.leaves:
        rows = frame[(frame.held == 1) & (frame.group == rules.rule(leaf).removeprefix("group is "))].y
        expected = (rows if is_regression else rows == "yes").mean()
        assert (tests.rows[leaf], tests.figure[leaf]) == pytest.approx((len(rows), expected))
    assert [rules.rule(leaf) for leaf in tests.contradicted] == ["group is b"]


def test_the_rules_of_the_weather():
    """Quinlan (1986), figure 2: 9 of the 14 days are of class yes."""
    rules = Rules(result_of("weather-nominal", target="play", algorithm="id3", focus="yes").model)
    assert [(rules.rule(leaf), rules.answer(leaf), rules.rows[leaf]) for leaf in rules.leaves] == [
        ("outlook is sunny and humidity is high", "no", 3),
        ("outlook is sunny and humidity is normal", "yes", 2),
        ("outlook is overcast", "yes", 4),
        ("outlook is rainy and windy is no", "yes", 3),
        ("outlook is rainy and windy is yes", "no", 2),
    ]
    assert rules.lift[rules.leaves] == pytest.approx([0, 14 / 9, 14 / 9, 14 / 9, 0])
    assert dict(training_facts(rules, 1))["Training"] == "40% yes of 5 rows"


def test_a_student_can_check_the_weather_table():
    """Witten and Frank, Data Mining, table 4.7."""
    rivals = Rivals(result_of("weather-nominal", target="play", algorithm="id3"), 0, Progress())
    assert rivals.heading == "14 training rows  ·  Entropy 0.940  ·  Gini 0.459"
    assert {rivals.name(rival): list(rivals.figures(rival).values()) for rival in rivals.splits} == {
        "outlook": ["0.694", "0.247", "0.156"],
        "humidity": ["0.788", "0.152", "0.152"],
        "windy": ["0.892", "0.048", "0.049"],
        "temperature": ["0.911", "0.029", "0.019"],
    }


def test_a_row_that_c45_shares_out_lights_every_branch_it_takes():
    result = result_of("vote", target="Class", algorithm="c45", test_share=0)
    tree = result.model.tree
    is_blank = np.isnan(result.question.matrix[tree.column[0]])
    assert {1, 2} <= set(row_path(result, int(is_blank.argmax())))
    path = row_path(result, int(np.isnan(result.question.matrix).any(axis=0).argmin()))
    assert path == tree.path(path[-1])


def test_every_stop_of_the_slider_divides_the_rows_differently():
    values = np.random.default_rng(0).lognormal(size=3000).round(3)
    result = result_of(pd.DataFrame({"x": values, "y": values > 1}), target="y", use=("x",), test_share=0)
    stops = Rivals(result, 0, Progress()).draft(Split("x", (1.0,))).stops
    below = (values[:, None] <= stops).sum(axis=0)
    assert len(stops) > 300
    assert (np.diff([0, *below, len(values)]) > 0).all()


def test_moving_levels_keeps_blanks_with_their_branch():
    result = result_of(drifting(False), target="y", test_column="held", focus="yes")
    split = Split("group", groups=(("a",), ("b",), ("c",)), blank=2)
    draft = Rivals(result, 0, Progress()).draft(split)
    assert draft.moved(split, ["a"], 1) == Split("group", groups=(("b", "a"), ("c",)), blank=1)
    assert draft.divided(split, 2).groups == (("a", "c"), ("b",))  # By rising rate.


def test_on_the_log_scale_the_rival_splits_start_from_the_variance_of_the_logs():
    x = np.arange(200)
    study = Study(Source(text=pd.DataFrame({"x": x % 50, "y": 1000 * np.exp(x % 50 / 10 + x % 3)}).to_csv(index=False)))
    choices = Choices(steps=(LogScale("y"),)).with_settings(target="y", folds=0, prune="none", use=("x",))
    rivals = Rivals(study.result(choices, Progress()), 0, Progress())
    assert rivals.heading.endswith(f"log scale {rivals.figure(rivals.own.impurity + rivals.own.decrease)}")


def test_a_tempered_prediction_never_passes_for_the_mean():
    result = result_of("cpu", target="class")
    rules, reached = Rules(result.model), result.arrivals.node
    leaf = rules.leaves[np.abs(rules.figure - rules.rate)[rules.leaves].argmax()]
    mean, predicted = result.question.actual[reached == leaf].mean(), result.model.answers[leaf, 0]
    facts = dict(training_facts(rules, leaf))
    assert rules.amount(mean) != rules.amount(predicted)
    assert facts["Training"].startswith(f"mean {rules.amount(mean)} of")
    assert facts["Predicts"] == f"{rules.amount(predicted)} (tempered)"
    line = list(RuleList(result.model).lines(Progress()))[rules.leaves.tolist().index(leaf)]
    assert (line[2], line[5]) == pytest.approx((predicted, mean))

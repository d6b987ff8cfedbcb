import json

import numpy as np
import pandas as pd
import pytest

from core.cli.app import run
from core.progress import Progress
from core.study.changing.narrowing import node_filter
from core.study.changing.offers import target_offer
from core.study.changing.restepping import rows_words, with_steps
from core.study.choices import Choices
from core.study.judging.latest import latest_score
from core.study.keeping.saving import load_work
from core.study.study import Study
from core.table.reading import Source
from core.table.shaping import shape
from core.table.shaping import steps as s
from tests.cases.steps import flights


def grow(frame, *steps, **settings):
    study = Study(Source(text=frame.to_csv(index=False)))
    return study, study.result(Choices(steps=steps).with_settings(**settings), Progress())


def tree_by_command(tmp_path, frame, *flags):
    data, model, tree = (str(tmp_path / name) for name in ("data.csv", "model.pkl", "tree.json"))
    frame.to_csv(data, index=False)
    assert run(["train", data, "--target", "delay", *flags, "-o", model]) == 0
    assert run(["export", model, "-o", tree]) == 0
    exported = json.loads((tmp_path / "tree.json").read_text(encoding="utf-8"))
    return {key: value for key, value in exported.items() if key != "steps"}


@pytest.mark.parametrize("algorithm", ["cart", "c45", "id3"])
def test_a_shaped_study_gives_the_tree_of_the_table_prepared_in_pandas(tmp_path, algorithm):
    raw = flights(1500)
    flags = ["--where", "origin <> 'LGA'", "--derive", 'pace="air time" / km', "--derive", "lead=sched - booked"]
    flags += ["--group-levels", "carrier=big=AA,UA", "--group-levels", "carrier=small=B6,F9", "--target-above", "15"]

    frame = raw[raw.origin.notna() & (raw.origin != "LGA") & raw.delay.notna()].copy()
    for date, parts in (("sched", ("weekday", "month", "hour")), ("booked", ("weekday", "month"))):
        times = frame[date].dt
        values = {"weekday": times.day_name(), "month": times.month_name(), "hour": times.hour}
        frame = frame.assign(**{f"{date} ({part})": values[part] for part in parts})
    frame["pace"] = frame["air time"] / frame.km.replace(0, np.nan)
    frame["lead"] = (frame.sched - frame.booked) / pd.Timedelta(days=1)
    frame["carrier (grouped)"] = frame.pop("carrier").replace({"AA": "big", "UA": "big", "B6": "small", "F9": "small"})
    frame["delay"] = np.where(frame.delay > 15, "above 15", "up to 15")

    shaped = tree_by_command(tmp_path, raw, *flags, "--algorithm", algorithm)
    assert shaped == tree_by_command(tmp_path, frame, "--algorithm", algorithm)
    assert "pace" in str(shaped) and "sched (hour)" in str(shaped)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--where", "orign = 'JFK'"], "orign"),
        (["--derive", "x=FROB(km)"], "FROB"),
        (["--derive", "km / 2"], "NAME=EXPR"),
        (["--where", "km < 0"], "no rows"),
        (["--target-above", "1,5"], "not a number"),
        (["--target-log"], "negative"),
    ],
)
def test_a_bad_step_stops_the_command_with_its_cause(tmp_path, capsys, flags, cause):
    flights(100).to_csv(tmp_path / "data.csv", index=False)
    assert run(["train", str(tmp_path / "data.csv"), "--target", "delay", *flags, "-o", str(tmp_path / "m.pkl")]) == 2
    assert cause in capsys.readouterr().err and not (tmp_path / "m.pkl").exists()


def test_the_steps_are_saved_with_the_model_and_stand_in_its_report(tmp_path):
    tree_by_command(tmp_path, flights(200), "--leave-out", "origin IS NULL", "--target-above", "15")
    steps = load_work(tmp_path / "model.pkl").choices.steps
    assert steps == (s.Where("origin IS NULL", keep=False), s.Above("delay", 15))
    assert run(["export", str(tmp_path / "model.pkl"), "-o", str(tmp_path / "report.html")]) == 0
    assert all(step.words in (tmp_path / "report.html").read_text(encoding="utf-8") for step in steps)


def test_ranges_may_start_below_zero(tmp_path):
    assert "above -5 up to 15" in str(tree_by_command(tmp_path, flights(200), "--target-ranges", "-5,15"))


def test_a_raw_file_scores_whole_with_a_note_on_rows_outside_the_filter(tmp_path):
    raw = flights(600)
    tree_by_command(tmp_path, raw, "--where", "origin = 'JFK'", "--derive", 'pace="air time" / km', "--use", "pace")
    raw[["km", "origin", "air time"]].to_csv(tmp_path / "new.csv", index=False)
    assert (
        run(["predict", str(tmp_path / "model.pkl"), str(tmp_path / "new.csv"), "-o", str(tmp_path / "out.csv")]) == 0
    )
    scored = pd.read_csv(tmp_path / "out.csv")
    assert scored.prediction.notna().all() and scored.prediction.nunique() > 1
    assert scored.notes.fillna("").str.contains("studied").tolist() == (raw.origin != "JFK").tolist()


def test_the_target_never_comes_back_as_a_predictor_even_when_asked_for():
    steps = s.Derive("hours", "delay / 60"), s.Above("delay", 15)
    _, result = grow(flights(100), *steps, target="delay", keep=("hours",))
    assert "hours" not in [spec.name for spec in result.model.features]
    assert result.model.target.classes[result.model.target.focus] == "above 15"


def test_an_ignored_date_takes_its_parts_along():
    _, result = grow(flights(100), target="delay", ignore=("sched",), keep=("sched (hour)",))
    assert [spec.name for spec in result.model.features if "sched" in spec.name] == ["sched (hour)"]


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
def test_the_filter_of_each_node_keeps_its_rows(algorithm):
    settings = {"algorithm": algorithm, "prune": "none", "max_depth": 5 if algorithm == "cart" else 2, "test_share": 0}
    _, result = grow(flights(400), s.Above("delay", 15), target="delay", **settings)
    tree, question = result.model.tree, result.question
    for node in tree.rows.nonzero()[0][1:]:
        kept = shape(question.reading.table, [node_filter(result, node)], "delay", Progress()).included
        assert kept[question.partition.train].sum() == tree.rows[node]


def test_a_cut_on_a_raw_date_is_tested_on_the_latest_rows():
    days = np.arange(800)
    frame = pd.DataFrame({"day": pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"), "sales": days + days % 3 / 2})
    study, result = grow(frame, target="sales", keep=("day",))
    score = latest_score(study, result, Progress())
    assert score.column == "day" and score.metrics["r2"] < 0 and score.is_worse and "latest 200" in score.words
    assert latest_score(*grow(frame, target="sales", keep=("day",), test_latest="day"), Progress()) is None
    assert latest_score(*grow(frame.assign(x=days % 50), target="sales", use=("x",)), Progress()) is None


def test_offers_suit_the_shape_of_the_target():
    random = np.random.default_rng(0)
    x, skewed = random.random(300), random.lognormal(3, 1.2, 300)

    def offered(y, *steps):
        offer = target_offer(grow(pd.DataFrame({"x": x, "y": y}), *steps, target="y")[1].question)
        return offer and [type(step) for step in offer.steps]

    assert offered(skewed) == [s.LogScale]
    assert offered(skewed * (x > 0.8)) == [s.ZeroOrNot, s.LogScale]
    assert offered(skewed - 30) is offered(random.normal(50, 5, 300)) is offered(skewed, s.LogScale("y")) is None


def test_the_log_scale_finds_what_outliers_hide_and_answers_in_the_original_units():
    frame = pd.DataFrame({"kind": ["a", "b"] * 100, "luck": [0] * 190 + [1] * 10, "spend": [10.5, 100.5] * 100})
    frame.loc[199, "spend"] = 1e5
    settings = {"target": "spend", "task": "regression", "max_depth": 1, "prune": "none", "min_samples_leaf": 1}
    settings["use"] = ("kind", "luck")
    assert grow(frame, **settings)[1].model.used_features[0].name == "luck"
    model = grow(frame, s.LogScale("spend"), **settings)[1].model
    assert model.used_features[0].name == "kind" and model.medians[1:].tolist() == [10.5, 100.5]
    assert model.tree.mean[1:] == pytest.approx(frame.groupby("kind").spend.mean())


def test_every_row_is_either_studied_or_accounted_for():
    frame = flights(300)
    summary, reasons = rows_words(grow(frame, s.Where("km > 500"), target="delay")[1].question)
    far = frame[frame.km > 500]
    assert summary == f"{far.delay.count()} of 300 rows"
    assert reasons == [f"{far.delay.isna().sum()} rows left out for a blank in delay"]


def test_settings_that_name_what_a_step_made_go_with_it():
    steps = s.Derive("pace", "km / 2"), s.Above("delay", 15)
    choices = Choices(steps=steps).with_settings(target="delay", ignore=("pace", "km"), focus="above 15", max_depth=3)
    assert with_steps(choices, (), "delay") == Choices().with_settings(target="delay", ignore=("km",), max_depth=3)
    assert with_steps(choices, (*steps, s.Where("km > 1")), "delay").settings == choices.settings

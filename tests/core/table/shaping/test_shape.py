import subprocess
import sys
from dataclasses import replace

import msgspec
import numpy as np
import pandas as pd
import pytest

from core.errors import UserError
from core.progress import Progress
from core.table.columns import Table
from core.table.shaping import Recipe, Step, shape
from core.table.shaping import steps as s
from core.table.shaping.binding import read_numbers
from tests.cases.steps import awkward_frame, random_steps
from tests.helpers.frames import table_of

TABLE = table_of(
    {
        "delay": [0, 15, 16, None, -3.5, 90],
        "km": [100, 0, 400, 50, None, 900],
        "origin": ["JFK", "EWR", "JFK", None, "LGA", "JFK"],
        "stars": [1, 2, 3, 3, None, 5],
        "cancelled": pd.to_datetime([None, "2024-01-01", None, "2024-01-02", None, None]),
    }
)


def shaped(*steps, target="delay"):
    return shape(TABLE, steps, target, Progress())


def texts(column):
    return "|".join(map(column.spec.text, column.values))


@pytest.mark.parametrize(
    ("step", "kept"),
    [
        (s.Where("origin <> 'JFK'"), [1, 4]),
        (s.Where("origin = 'JFK'", keep=False), [1, 3, 4]),
        (s.Filter((s.Criterion("origin", "not in", ("JFK",), or_blank=True),)), [1, 3, 4]),
        (s.Filter((s.Criterion("km", ">=", ("100",)), s.Criterion("delay", "<", ("90",)))), [0, 2]),
        (s.Filter((s.Criterion("km", "blank"), s.Criterion("delay", "=", ("0",))), any_of=True), [0, 4]),
        (s.Filter((s.Criterion("cancelled", ">", ("2024年1月1日",)),), keep=False), [0, 1, 2, 4, 5]),
    ],
)
def test_filters_treat_blanks_as_their_words_say(step, kept):
    result = shaped(step)
    assert result.included.nonzero()[0].tolist() == kept
    assert result.excluded == ((step.words, 6 - len(kept)),)
    assert (result.recipe.outside(TABLE) == ~result.included).all()


def test_a_filter_that_leaves_nothing_says_why():
    with pytest.raises(UserError, match=r'leaves no rows\. "origin" is never "JKF"; it holds JFK, EWR and LGA'):
        shaped(s.Where("origin = 'JKF'"))
    with pytest.raises(UserError, match="no rows of the 3 that the earlier filters keep"):
        shaped(s.Where("origin = 'JFK'"), s.Where("km < 10"))


def test_a_level_that_never_occurs_is_noted():
    assert '"origin" is never "JKF"' in shaped(s.Where("origin <> 'JKF'")).notes[-1]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([s.Above("delay", 15)], "up to 15|up to 15|above 15||up to 15|above 15"),
        ([s.ZeroOrNot("delay")], "zero|not zero|not zero||not zero|not zero"),
        ([s.Ranges("delay", (15, 0))], "up to 0|above 0 up to 15|above 15||up to 0|above 15"),
        ([s.ZeroOrNot("delay"), s.BlankAsClass("delay")], "zero|not zero|not zero|(blank)|not zero|not zero"),
        ([s.OneAgainstRest("origin", "jfk")], "JFK|not JFK|JFK||not JFK|JFK"),
        ([s.MergeClasses("origin", (("NY", ("JFK", "LGA")),))], "NY|EWR|NY||NY|NY"),
        ([s.BlankAsClass("origin")], "JFK|EWR|JFK|(blank)|LGA|JFK"),
        ([s.MergeClasses("stars", (("low", ("1", "2")),))], "low|low|3|3||5"),
        ([s.OneAgainstRest("stars", "3")], "not 3|not 3|3|3||not 3"),
        ([s.BlankAsClass("stars")], "1|2|3|3|(blank)|5"),
        ([s.BlankOrNot("cancelled")], "(blank)|filled in|(blank)|filled in|(blank)|(blank)"),
        ([s.BlankAsClass("cancelled")], "(blank)|filled in|(blank)|filled in|(blank)|(blank)"),
        ([s.LogScale("km")], "100|0|400|50||900"),
    ],
)
def test_target_steps_give_the_same_classes_in_the_study_and_in_a_raw_file(steps, expected):
    result = shaped(*steps, target=steps[0].column)
    assert texts(result.target) == texts(result.recipe.actual(TABLE)) == expected


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (s.LogScale("delay"), "negative in 1 row"),
        (s.LogScale("origin"), "target of numbers"),
        (s.Above("origin", 1), "a number is needed"),
        (s.Above("delay", 1000), 'Every row would be "up to 1,000"'),
        (s.MergeClasses("origin", (("a", ("JFK",)), ("b", ("JFK",)))), "in two groups"),
    ],
)
def test_a_target_step_that_does_not_fit_is_refused(step, message):
    with pytest.raises(UserError, match=message):
        shaped(step, target=step.column)


def test_the_log_scale_minds_only_the_studied_rows():
    assert shaped(s.LogScale("delay"), s.Where("delay >= 0")).log_scale


def test_a_step_on_another_target_rests():
    result = shaped(s.Above("delay", 15), target="km")
    assert result.target is TABLE["km"] and result.recipe.words == ()


def test_a_blank_or_a_division_by_zero_gives_a_blank():
    assert texts(shaped(s.Combine("pace", "ratio", "delay", "km")).table["pace"]) == "0||0.04|||0.1"


def test_what_the_target_is_made_from_is_barred_however_indirectly():
    steps = [s.Derive("pace", "delay / km"), s.Derive("far", "km > 300"), s.Derive("twice", "pace * 2")]
    steps += [s.Derive("honest", "stars + 1")]
    assert set(shaped(*steps, s.Above("delay", 15)).barred) == {"pace", "twice"}
    assert set(shaped(*steps, target="twice").barred) == {"delay", "km", "pace", "far"}
    assert set(shaped(s.BlankOrNot(""), target="cancelled").barred) == {"cancelled (weekday)"}


def test_grouped_levels_take_the_place_of_their_column():
    result = shaped(s.GroupLevels("state", "origin", (("NY", ("JFK", "LGA")),)))
    assert texts(result.table["state"]) == "NY|EWR|NY||NY|NY" and set(result.barred) == {"origin"}


def test_a_new_column_cannot_take_a_name_in_use():
    with pytest.raises(UserError, match='already a column "km"'):
        shaped(s.Derive("KM", "km * 2"))


def test_dates_offer_the_parts_that_vary():
    frame = awkward_frame(200, 1)
    result = shape(table_of(frame), (), "y", Progress())
    assert list(result.date_of) == ["start (weekday)", "start (month)", "start (hour)", "end (weekday)", "end (month)"]
    assert texts(result.table["start (weekday)"]) == "|".join(frame.start.dt.day_name().fillna(""))
    assert texts(result.table["start (month)"]) == "|".join(frame.start.dt.month_name().fillna(""))
    np.testing.assert_array_equal(result.table["start (hour)"].values, frame.start.dt.hour)


def test_ordered_levels_compare_by_their_order():
    table = table_of({"size": ["S", "M", "L", None], "y": [1, 2, 3, 4]})
    table = Table((replace(table["size"], spec=replace(table["size"].spec, ordered=True)), table["y"]))
    assert shape(table, [s.Where("'M' <= size")], "y", Progress()).included.tolist() == [False, True, True, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_saved_recipe_remakes_every_column_from_a_file_whose_levels_come_in_another_order(seed):
    frame, steps = awkward_frame(100, seed), random_steps(seed)
    assert msgspec.convert(msgspec.to_builtins(steps), tuple[Step, ...]) == steps
    result = shape(table_of(frame), steps, "y", Progress())
    recipe = msgspec.convert(msgspec.to_builtins(result.recipe), Recipe)
    features = [column for column in result.table.columns if column.name != "y"]
    prepared = recipe.prepare(table_of(frame[::-1].drop(columns="y")), [column.spec for column in features])
    for column in features:
        assert texts(prepared[column.name]) == texts(replace(column, values=column.values[::-1]))


def test_a_file_without_the_filter_or_the_target_is_no_trouble():
    recipe, other = shaped(s.Where("origin = 'JFK'")).recipe, Table((TABLE["km"],))
    assert recipe.outside(other) is None and recipe.actual(other) is None


def test_a_filter_on_one_customer_keeps_no_other_name_yet_a_feature_keeps_all_its_levels():
    table = table_of({"name": [f"c{number}" for number in range(200)], "y": range(200)})
    recipe = shape(table, [s.Where("name <> 'c7'")], "y", Progress()).recipe
    assert "c8" not in repr(recipe)
    (source,) = recipe.sources([replace(table["name"].spec, levels=("c1", "c2"))])
    assert source.levels == ("c1", "c2", "c7")


@pytest.mark.parametrize(
    ("relation", "value", "kept"),
    [
        ("<=", "2024-01-02", [0, 1]),
        (">", "2024-01-02", [2]),
        ("=", "2024-01-02", [1]),
        (">", "2024-01-02 00:00", [1, 2]),
    ],
)
def test_a_date_with_no_time_stands_for_its_whole_day(relation, value, kept):
    table = table_of({"at": pd.date_range("2024-01-01 09:00", periods=3), "y": range(3)})
    step = s.Filter((s.Criterion("at", relation, (value,)),))
    assert shape(table, [step], "y", Progress()).included.nonzero()[0].tolist() == kept


def test_lists_of_cuts_are_read_only_when_clear():
    assert read_numbers("0,15,60") == read_numbers("0; 15; 60") == read_numbers("0， 15 60") == (0, 15, 60)
    for unclear in ("1,000, 5,000", "0,5; 1,5", "1,000"):
        with pytest.raises(UserError, match="unclear"):
            read_numbers(unclear)


def test_shaping_loads_without_sqlglot():
    code = "import sys, core.table.shaping, core.cli.shaping_flags; sys.exit('sqlglot' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

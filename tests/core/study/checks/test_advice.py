from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core.errors import Cancelled
from core.progress import Progress
from core.study.checks import check_columns, find_repeated_id
from core.study.choices import Choices
from core.study.telling.concerns import left_out_by_checks
from tests.helpers.frames import table_of
from tests.helpers.studies import study_of

DATA = Path(__file__).parents[3] / "data"
REFERENCE = sorted((DATA / "reference" / "data").glob("*.csv"))


def advise(frame, target="target", rows=None, progress=None):
    table = table_of(frame)
    is_regression = pd.api.types.is_numeric_dtype(frame[target]) and frame[target].nunique() > 10
    candidates = [name for name in table.names if name != target]
    rows = np.arange(len(table)) if rows is None else rows
    return check_columns(table, candidates, table[target], is_regression, rows, progress)


def repeated_id(frame, target="target"):
    return find_repeated_id(table_of(frame), np.arange(len(frame)), {target})


def customers(rows=600, rate=0.3):
    random = np.random.default_rng(1)
    target = np.where(random.random(rows) < rate, "left", "stayed")
    return pd.DataFrame({"spend": random.normal(size=rows) + (target == "left"), "target": target}), random


def real(name):
    return pd.read_csv(DATA / "checks" / f"{name}.csv")


@pytest.mark.parametrize("path", REFERENCE, ids=lambda path: path.stem)
def test_no_predictor_of_a_reference_table_is_lost(path):
    frame = pd.read_csv(path, keep_default_na=False, na_values=["", "?"])
    target = frame.columns[-1]
    assert repeated_id(frame, target) is None
    assert advise(frame, target).left_out == {}
    for seed in range(4):
        rows = np.random.default_rng(seed).permutation(len(frame))[: len(frame) * 3 // 4]
        assert all(reason.startswith("Constant") for reason in advise(frame, target, rows).left_out.values())


@pytest.mark.parametrize(
    "name",
    ["id", "customerID", "Customer No.", "ORDER_NUMBER", "userid", "Row #", "编号", "客户号", "订单编号", "手机号"],
)
def test_distinct_whole_numbers_with_the_name_of_an_id(name):
    frame, random = customers()
    frame[name] = random.choice(10**9, len(frame), replace=False)
    assert advise(frame).left_out[name].startswith("ID:")


@pytest.mark.parametrize("name", ["income", "paid", "humid", "number of visits", "fnlwgt", "收入", "型号数量"])
def test_distinct_whole_measurements_are_kept(name):
    frame, random = customers()
    frame[name] = np.sort(random.choice(10**6, len(frame), replace=False))
    advice = advise(frame)
    assert not advice.left_out and not advice.doubts


def test_row_numbers_go_but_ages_and_times_stay():
    frame, random = customers()
    count = np.arange(len(frame))
    frame = frame.assign(a=count, b=count + 1, day=count, 年龄=count + 1, shuffled=random.permutation(count))
    advice = advise(frame, rows=count[count % 4 > 0])
    assert set(advice.left_out) == {"a", "b"}
    assert set(advice.doubts) == {"shuffled"}


def test_the_only_predictor_is_kept_and_asked_about():
    """Li Hang's regression example has x = 1, ..., 10."""
    advice = advise(pd.DataFrame({"x": range(1, 11), "target": [5, 5, 6, 6, 7, 7, 9, 9, 9, 9]}))
    assert not advice.left_out and advice.doubts["x"].endswith("?")


def test_text_ids_free_text_and_constants():
    frame, _ = customers()
    count = range(len(frame))
    frame["who"] = [f"C-{at}" for at in count]
    frame["comment"] = [f"Called about the bill of week {at}" if at % 5 == 0 else "none" for at in count]
    frame["留言"] = [f"客户第{at}次来电询问账单的问题" for at in count]
    frame = frame.assign(country="NL", empty=np.nan, ticked=["x" if at % 7 else None for at in count])
    labels = {name: reason.partition(":")[0] for name, reason in advise(frame).left_out.items()}
    assert labels == {"who": "ID", "comment": "Free text", "留言": "Free text", "country": "Constant", "empty": "Empty"}


def test_a_column_that_differs_in_one_row_of_many_is_not_constant():
    frame, _ = customers(20_000)
    assert not advise(frame.assign(flag=np.arange(len(frame)) == 12_345)).left_out


@pytest.mark.parametrize(("rows", "rate"), [(250, 0.5), (600, 0.05), (30_000, 0.3), (30_000, 0.002)])
def test_leaks_of_a_class_by_value(rows, rate):
    frame, random = customers(rows, rate)
    left = frame.target == "left"
    frame["score"] = np.where(left, 1, -1) * random.random(rows)
    frame["refund"] = left * random.integers(1, 500, rows)
    frame["state"] = np.where(left, random.choice(["closed", "moved"], rows), random.choice(["open", "new"], rows))
    assert set(advise(frame).left_out) == {"score", "refund", "state"}


def test_leaks_of_an_amount_and_what_only_looks_like_one():
    random = np.random.default_rng(2)
    price = random.lognormal(8, 1, 3000)
    frame = pd.DataFrame({"target": price, "tax": (price * 0.07).round(2), "log": np.log(price)})
    frame["paid"] = np.where(random.random(3000) < 0.3, np.nan, price)
    frame["size"] = price * random.lognormal(0, 0.25, 3000)
    frame["last year"] = price * random.lognormal(0, 0.03, 3000)
    advice = advise(frame)
    assert set(advice.left_out) == {"tax", "log", "paid"}
    assert set(advice.doubts) == {"size", "last year"}


def test_yesterdays_value_of_a_series_is_only_doubted():
    series = np.random.default_rng(3).normal(size=1501).cumsum()
    advice = advise(pd.DataFrame({"open": series[:-1], "noise": np.arange(1500) % 7, "target": series[1:]}))
    assert not advice.left_out and "open" in advice.doubts


@pytest.mark.parametrize("is_filled", [True, False])
def test_leaks_by_blanks(is_filled):
    frame, random = customers()
    marked = (frame.target == "left") & (random.random(len(frame)) < 0.5)
    frame["closed on"] = np.where(marked == is_filled, random.random(len(frame)), np.nan)
    frame["survey"] = np.where(random.random(len(frame)) < 0.5, np.nan, 1)
    advice = advise(frame)
    assert list(advice.left_out) == ["closed on"]
    assert (
        f"{'filled in' if is_filled else 'blank'}, target is left in {marked.sum()} of" in advice.left_out["closed on"]
    )


def test_a_zero_in_place_of_the_blank_is_asked_about():
    frame, random = customers()
    frame["recovered"] = ((frame.target == "left") & (random.random(len(frame)) < 0.5)) * random.random(len(frame))
    assert advise(frame).doubts["recovered"].startswith("Where it is not 0, target is left")


def test_a_cause_of_death_gives_death_away():
    assert list(advise(real("flchain"), "death").left_out) == ["chapter"]


def test_a_diamonds_weight_is_kept_and_asked_about():
    advice = advise(real("diamonds"), "price")
    assert not advice.left_out
    assert advice.doubts["carat"].endswith("Is it known before the outcome?")


def test_a_copy_of_the_target_is_a_leak_from_fifty_rows():
    for rows, expected in ((49, []), (50, ["copy"])):
        frame, _ = customers(rows)
        advice = advise(frame.assign(copy=frame.target == "left"))
        assert list(advice.left_out) == expected and not advice.doubts


def test_noise_explains_nothing_however_many_its_levels_or_copies():
    frame, random = customers(1000)
    for levels in (50, 500):
        frame[f"random {levels}"] = random.integers(levels, size=1000).astype(str)
    advice = advise(frame)
    assert not advice.left_out and not advice.doubts
    assert advice.many_levels == ("random 50", "random 500")
    assert not advise(pd.concat([customers(300)[0].assign(other=random.random(300))] * 50)).left_out


def test_other_rows_choose_nothing():
    frame, random = customers()
    frame["copy"] = frame.target
    changed = frame.copy()
    changed.loc[400:, "target"] = random.permutation(frame.target[400:].to_numpy())
    assert advise(frame, rows=np.arange(400)) == advise(changed, rows=np.arange(400))


@pytest.mark.parametrize("name", ["nr", "who", "客户编号"])
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_the_men_of_wagepan_are_found_by_name_or_by_shape(name, is_shuffled):
    frame = real("wagepan").rename(columns={"nr": name})
    assert repeated_id(frame.sample(frac=1, random_state=0) if is_shuffled else frame, "lwage") == name


def test_an_unnamed_id_is_found_in_the_last_column_and_in_uneven_shuffled_rows():
    frame = real("wagepan").rename(columns={"nr": "who"})
    assert repeated_id(frame[frame.columns[::-1]], "lwage") == "who"
    assert repeated_id(frame.sample(frac=0.6, random_state=0), "lwage") == "who"
    assert repeated_id(frame.drop(columns="who"), "lwage") is None


def test_blanks_that_mark_the_larger_class_are_asked_about():
    frame, random = customers()
    frame["renewed on"] = np.where((frame.target == "stayed") & (random.random(600) < 0.4), random.random(600), np.nan)
    assert advise(frame).doubts["renewed on"].startswith("Where it is filled in, target is stayed")


def test_what_repeats_without_being_an_id():
    frame, random = customers(3000)
    age = np.sort(random.integers(18, 90, 3000))
    frame.insert(0, "v1", age)
    frame = frame.assign(band=age // 10, store_id=random.integers(12, size=3000), family=random.geometric(0.4, 3000))
    assert repeated_id(frame) is None
    assert not advise(frame).left_out


def test_the_customer_is_the_group_and_other_ids_go_too():
    frame, random = customers(3000)
    frame = frame.assign(order_id=np.arange(3000) // 3, customer_id=random.integers(400, size=3000))
    assert repeated_id(frame) == "customer_id"
    assert set(advise(frame).left_out) == {"order_id", "customer_id"}


def test_what_is_pointed_out():
    frame, random = customers(1000, rate=0.03)
    frame.loc[0, "target"] = "lfet"
    frame = frame.assign(zip=random.choice([1011, 2511, 3011], 1000), area=random.integers(40, 99, 1000))
    advice = advise(pd.concat([frame, frame[5:12]]))
    tiny, rare, duplicates, codes = advice.notes_without(())
    assert advice.notes_without({"zip"}) == (tiny, rare, duplicates)
    assert '"lfet"' in tiny and '"left"' in rare and "7 of the 1,007" in duplicates and '"zip"' in codes
    assert advice.codes == ("zip",)


def test_a_target_that_is_an_id():
    frame, _ = customers()
    advice = advise(frame.assign(who=[f"C-{at}" for at in range(len(frame))]), "who")
    assert "looks like an ID" in advice.table_notes[0] and not advice.left_out


@pytest.mark.parametrize("seed", range(30))
def test_odd_tables_get_advice_without_a_warning(seed, recwarn):
    random = np.random.default_rng(seed)
    rows = int(random.choice([1, 2, 9, 60, 1300]))
    pools = ([np.nan], [0, np.nan], [1, 2, 3], [-1e308, 0, 1e308], random.random(50), ["a", "b", None])
    frame = pd.DataFrame({name: random.choice(pools[random.integers(6)], rows) for name in ["id", "b", "c", "target"]})
    advice = advise(frame)
    assert repeated_id(frame) is None
    assert not set(advice.left_out) & set(advice.doubts) and not recwarn


def test_cancel_is_heard():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        advise(customers()[0], progress=progress)


def rounded_by_excel(low, high, random, rows):
    return [f"{number:.5E}" for number in random.integers(low, high, rows)]


@pytest.mark.parametrize("ends_in_x", [0, 0.1])
def test_an_id_that_excel_rounded_is_left_out_with_its_cause(ends_in_x):
    frame, random = customers()
    numbers = rounded_by_excel(110101 * 10**12, 110120 * 10**12, random, len(frame))
    cards = [f"1101011990{at:07}X" if random.random() < ends_in_x else cell for at, cell in enumerate(numbers)]
    frame = frame.assign(身份证号=cards, 订单号=rounded_by_excel(10**17, 10**18, random, len(frame)))
    question = study_of(frame).question(Choices().with_settings(target="target"), Progress())
    reasons = left_out_by_checks(question)
    assert [reasons[name].split(":")[0] for name in ("身份证号", "订单号")] == ["Damaged ID"] * 2


def test_long_rounded_numbers_raise_a_question_unless_they_look_like_amounts():
    frame, random = customers()
    card, spread = (rounded_by_excel(low, 63 * 10**14, random, len(frame)) for low in (62 * 10**14, 10**12))
    advice = advise(
        frame.assign(card=card, gdp=spread, total=card).astype(dict.fromkeys(["card", "gdp", "total"], float))
    )
    assert not advice.left_out
    assert list(advice.doubts) == ["card"]

import math

import pytest

from core.table.columns import SECONDS_PER_DAY, ColumnSpec, Kind
from core.tree.conditions import Condition, branch_condition, rule_of
from core.tree.splits import Split
from core.tree.wording import Wording, branch_words, condition_words
from core.wording import amount_words, counted, percent_words
from tests.cases.models import random_model

AGE = ColumnSpec("Age", Kind.NUMBER)
DAY = ColumnSpec("Day", Kind.DATE)
TOWN = ColumnSpec("Town", Kind.CATEGORY, ("A", "B", "C", "D", "E", "blank", "Paris, TX"))
GRADE = ColumnSpec("Grade", Kind.CATEGORY, ("poor", "fair", "good", "fine"), ordered=True)


@pytest.mark.parametrize(
    ("spec", "fields", "label", "sentence"),
    [
        (AGE, {"high": 15.5}, "≤ 15.5", "Age ≤ 15.5"),
        (AGE, {"low": 15.5, "blank": True}, "> 15.5 or blank", "Age > 15.5 (or blank)"),
        (AGE, {"low": 1995, "high": 30000.25}, "> 1995 and ≤ 30,000.25", "Age > 1995 and ≤ 30,000.25"),
        (AGE, {"high": 0.1 + 0.2}, "≤ 0.30000000000000004", "Age ≤ 0.30000000000000004"),
        (AGE, {}, "not blank", "Age is not blank"),
        (AGE, {"low": math.inf, "blank": True}, "blank", "Age is blank"),
        (DAY, {"low": 31 * SECONDS_PER_DAY}, "after 1970-02-01", "Day is after 1970-02-01"),
        (TOWN, {"levels": ("A", "B", "C")}, "A, B, C", "Town is A, B or C"),
        (TOWN, {"levels": ("blank", "Paris, TX")}, '"blank", "Paris, TX"', 'Town is "blank" or "Paris, TX"'),
        (TOWN, {"levels": ("A",), "others_but": ("A", "B", "C")}, "not B, C", "Town is not B or C"),
        (GRADE, {"levels": ("fair", "good", "fine")}, "fair to fine", "Grade is fair to fine"),
    ],
)
def test_a_condition_in_words(spec, fields, label, sentence):
    condition = Condition(spec.name, **fields)
    assert (branch_words(condition, spec), condition_words(condition, spec)) == (label, sentence)


def test_the_branch_for_other_levels_names_those_that_the_node_never_saw():
    split = Split("Grade", groups=(("poor",), ("good", "fine")), other=0)
    assert branch_words(branch_condition(split, 0), GRADE) == "poor, fair"


def test_remembered_rules_equal_rules_merged_from_the_root():
    model = random_model(nodes=200)
    wording, specs = Wording(model.tree, model.features), {spec.name: spec for spec in model.features}
    for node in reversed(range(len(model.tree))):
        merged = rule_of(model.tree, model.features, node)
        assert wording.lines(node) == [condition_words(one, specs[one.column]) for one in merged]
    assert wording.rule(0) == "All rows"


def test_blanks_go_unsaid_for_a_column_that_had_none():
    model = random_model(nodes=60)
    said, unsaid = (
        Wording(model.tree, model.features, names) for names in ((), [spec.name for spec in model.features])
    )
    assert any("or blank" in said.branch(node) for node in range(1, 60))
    assert not any("or blank" in unsaid.branch(node) for node in range(1, 60))


def test_figures_are_never_rounded_to_all_or_none():
    shares = (0, 1e-6, 0.00123, 0.0456, 0.5, 0.996, 0.99999, 1)
    assert [percent_words(share) for share in shares] == [
        "0%",
        "<0.01%",
        "0.12%",
        "4.6%",
        "50%",
        "99.6%",
        ">99.9%",
        "100%",
    ]
    assert [amount_words(amount) for amount in (0, 0.012345, -7.5, 1234567.8)] == ["0", "0.0123", "-7.5", "1,234,568"]
    assert [counted(count, "row") for count in (1, 2.54, 1596)] == ["1 row", "2.5 rows", "1,596 rows"]


def test_months_are_listed_in_calendar_order():
    spec = ColumnSpec("Month", Kind.CATEGORY, ("July", "August", "May", "June"))
    condition = branch_condition(Split("Month", groups=(("July", "August", "May"), ("June",))), 0)
    assert branch_words(condition, spec).startswith("May, July, August")

import pytest

from core.errors import UserError
from core.settings import Settings
from core.study.changing.typed_settings import parse_setting, stepped


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("max_depth", " 4 ", 4),
        ("max_depth", "１２", 12),
        ("max_depth", "no limit", None),
        ("min_samples_leaf", "1,000", 1000),
        ("min_samples_leaf", "1.000", 1000),
        ("confidence", "0,25", 0.25),
        ("confidence", "0,125", 0.125),
        ("confidence", "0。1", 0.1),
        ("confidence", "", 0.25),
        ("test_share", "30%", 0.3),
        ("alpha", "1e-3", 0.001),
        ("alpha", "1.500", 1.5),
        ("alpha", "Auto", "auto"),
    ],
)
def test_numbers_are_read_as_people_type_them(name, typed, value):
    parsed = parse_setting(name, typed)
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("max_depth", "deep", "whole number from 0 up"),
        ("max_depth", "2.5", "whole number"),
        ("confidence", "0.9", "to 0.5"),
        ("alpha", "inf", "number from 0 up"),
        ("alpha", "1,500", "two ways"),
    ],
)
def test_other_text_is_refused_with_its_cause(name, typed, cause):
    with pytest.raises(UserError, match=cause):
        parse_setting(name, typed)


def test_stepping_stays_in_range_and_skips_a_single_fold():
    assert stepped("min_samples_leaf", Settings(min_samples_leaf=1), None, -1) == 1
    assert stepped("folds", Settings(folds=2), None, -1) == 0
    assert stepped("folds", Settings(folds=0), None, 1) == 2

"""What each engine is given: the awkward studies, and one whose tree uses derived columns."""

from functools import cache

import numpy as np

from core.study.saving import work_of
from core.table.shaping.steps import Combine, GroupLevels
from tests.export_cases import AMOUNT, CASES, COUNT, PLAN, PLANS, case, case_for, draw_rows, grow

NAMES = (*CASES, "derived")


@cache
def engine_case(name):
    if name in CASES:
        return case(name)
    groups = (("d'Arc & co", PLANS[::3]), ("=other", PLANS[1::3]))
    steps = (Combine("ratio", "ratio", AMOUNT, COUNT), GroupLevels("family", PLAN, groups))
    _, result = grow(draw_rows(np.random.default_rng(0), 500), steps, prune="none", min_samples_leaf=5)
    assert {"ratio", "family"} <= {spec.name for spec in result.model.used_features}
    return case_for(work_of(result), case("cart").rows)

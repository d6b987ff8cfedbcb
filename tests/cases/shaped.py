"""Studies whose trees turn on derived columns alone, for running in each export."""

from functools import cache

import pandas as pd

from core.progress import Progress
from core.study.keeping.saving import work_of
from core.table.shaping import shape
from core.table.shaping.steps import Derive, GroupLevels
from tests.cases.exports import case_for, grow
from tests.cases.steps import REGIONS, awkward_frame, random_steps
from tests.helpers.frames import table_of

LONG_STEPS = (
    Derive("total", " + ".join(["a", "数量"] * 25)),
    Derive("band", "CASE " + "".join(f"WHEN \"loan amount\" < {6 * n} THEN 'b{n}' " for n in range(80)) + "END"),
    Derive("listed", f"a IN ({', '.join(map(str, range(-2400, 6, 2)))})"),
    GroupLevels("area", "region", (("big", (*(f"town {n}" for n in range(1200)), *REGIONS[::2])),)),
)


def _rows(frame):
    cells = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return [{name: v.to_pydatetime() if isinstance(v, pd.Timestamp) else v for name, v in row.items()} for row in cells]


@cache
def shaped_case(seed):
    """Random steps, or `LONG_STEPS` for None. The target is noise, so the tree cuts everywhere on every column."""
    frame, steps = awkward_frame(160, seed or 0), LONG_STEPS if seed is None else random_steps(seed)
    derived = tuple(name for name in shape(table_of(frame), steps, "y", Progress()).table.names if name not in frame)
    settings = {"prune": "none", "min_samples_leaf": 1, "max_features": 1, "level_handicap": False}
    _, result = grow(_rows(frame), steps, target="y", use=derived, keep=(), **settings)
    assert len(result.model.used_features) > len(derived) / 2
    new = awkward_frame(60, 1000).assign(home=lambda rows: rows.home.replace("north", "unseen"))
    return case_for(work_of(result), _rows(pd.concat([frame, new]).drop(columns="y")))

"""Dates as people write them: 2024-03-05  5/3/24  5 Mar 2024  2024年3月5日, with or without a time and a zone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.arrays import Floats, Mask
from core.progress import Progress
from core.table.columns import EPOCH_SERIAL, SECONDS_PER_DAY
from core.table.reading.values.numbers import MOST_STRAY_WORDS, whole
from core.table.reading.words import by_shape, characters

LAST_SECOND = 253_402_300_799  # Of the year 9999.
ORDERS = ("dmy", "mdy", "ymd")
_MONTH_NAMES = (
    "january januar janvier janv enero ene январь января",
    "february februar février févr febrero февраль февраля февр",
    "march märz mrz mars marzo март марта",
    "april avril abril abr апрель апреля",
    "may mai mayo май мая",
    "june juni juin junio июнь июня",
    "july juli juillet juil julio июль июля",
    "august août agosto август августа",
    "september sept septembre septiembre сентябрь сентября сент",
    "october oktober octobre octubre октябрь октября",
    "november novembre noviembre ноябрь ноября нояб",
    "december dezember décembre diciembre декабрь декабря",
)
_MONTHS = {
    spelling: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|\(?(?:星期|周|週)[一二三四五六日天]\)?|\([月火水木金土日]\))"
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}  # The year before each one's first.
_TIME = (
    r"(?:(?:[ t_:]|, | at |(?<=日)) *(?P<half>[上下]午)? ?(?P<hour>99?)[:时時点](?P<minute>99)分?"
    r"(?::?(?P<second>99)秒?(?:[.,](?P<fraction>9{1,9}))?)? ?(?P<noon>[ap]\.?m\.?)?"
    r" ?(?P<zone>z|utc|gmt|(?:utc|gmt)?(?P<side>[+-])(?P<zone_hours>99?):?(?P<zone_minutes>99)?)?)?"
)
_NAME, _DAY, _YEAR = r"(?P<name>[^\W\d]{3,10})\.?", r"(?P<d>99?)(?:st|nd|rd|th|er|\.)?", r"(?P<y>9999|99)"
_PATTERNS = [
    re.compile(rf"['`]?(?:{_WEEKDAY},? )?{date}(?: ?{_WEEKDAY}| ?г\.?)?{_TIME}")
    for date in (
        r"(?P<y>9999)(?P<gap>[-/.]) ?(?P<m>99?)(?P=gap) ?(?P<d>99?)\.?",
        r"(?P<a>99?)(?P<gap>[-/.]) ?(?P<b>99?)(?P=gap) ?(?P<c>9999|99)",
        rf"{_YEAR} ?[年년] ?(?P<m>99?) ?[月월]份?(?: ?(?P<d>99?) ?[日号號일]?)?",
        rf"(?P<era>{'|'.join(_ERAS)})(?:(?P<y>9{{1,3}})|元)年(?P<m>99?)月(?:(?P<d>99?)日)?",
        rf"{_DAY}(?:[-/ ]| de | of )?{_NAME}(?:[-/ ]|, | de )?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY}(?:[-/ ]|, ?){_YEAR}",
        rf"(?P<y>9999)[-/ ]{_NAME}[-/ ]{_DAY}",
        rf"{_NAME},?[-/ ](?P<y>9999)",
        r"(?P<y>9999)[-/](?P<m>99)",
        r"(?P<m>99)/(?P<y>9999)",
        r"(?P<y>9999)(?P<m>99)(?P<d>99)(?=[ t])",
    )
]


@lru_cache(maxsize=4096)
def date_form(shape: str) -> re.Match[str] | None:
    if len(shape) > 60 or ("99" not in shape and "年" not in shape) or len(shape.lower()) != len(shape):
        return None
    for pattern in _PATTERNS:
        if match := pattern.fullmatch(shape.lower()):
            parts = match.groupdict()
            is_version = parts.get("gap") == "." and parts.get("c") == "99" and not shape.startswith("99.99.")
            if not is_version and ("name" not in parts or parts["name"] in _MONTHS):
                return match
    return None


@dataclass(eq=False)
class Dates:
    """Each word's seconds since 1970 by each order, NaN where it has none."""

    by_order: dict[str, Floats]
    open_order: Mask  # Words such as 03/04/2026, whose spelling does not give the order.
    dotted: bool = True  # All of those are like 03.04.2026, which nobody writes month first.
    zoned: bool = False
    short_year: int | None = None  # The position of a word whose year has two digits.

    @property
    def parsed(self) -> Mask:
        return ~np.isnan(np.fmax.reduce(list(self.by_order.values())))

    def possible_orders(self) -> list[str]:
        """The orders by which most of the open words are dates."""
        valid = {order: ~np.isnan(values[self.open_order]) for order, values in self.by_order.items()}
        most = max(mask.sum() for mask in valid.values())
        orders = [order for order, mask in valid.items() if mask.sum() == most]
        if "ymd" in orders and len(orders) > 1:  # With two-digit years, the part that varies least is the year.
            first, last = (self._years(order) for order in ("ymd", orders[0]))
            orders = orders[:-1] if 2 * last <= first else ["ymd"] if 2 * first <= last else orders
        if orders != ["ymd"] and (valid["dmy"] & ~valid["mdy"]).any() and (valid["mdy"] & ~valid["dmy"]).any():
            return ["dmy", "mdy"]
        return orders

    def _years(self, order: str) -> int:
        return len(np.unique(self.by_order[order][self.open_order] // (365.25 * SECONDS_PER_DAY)))


def parse_dates(words: Sequence[str], progress: Progress, give_up: bool = False) -> Dates | None:
    """With `give_up`, None as soon as too many words are not dates."""
    dates = Dates({order: np.full(len(words), np.nan) for order in ORDERS}, np.zeros(len(words), bool))
    strays = 0
    for shape, positions in by_shape(words, progress):
        match = date_form(shape)
        if match is None:
            strays += len(positions)
            if give_up and strays > MOST_STRAY_WORDS:
                return None
            continue
        matrix, parts = characters(words, positions), match.groupdict()
        time = _time_of_day(matrix, match)
        dates.zoned |= bool(parts["side"])
        if (parts.get("c") or parts.get("y")) == "99" and "era" not in parts:
            dates.short_year = int(positions[0])
        if "a" in parts:
            dates.open_order[positions] = True
            dates.dotted &= parts["gap"] == "."
            for order in ORDERS if parts["a"] == parts["c"] else ORDERS[:2]:
                groups = dict(zip(order, "abc", strict=True))
                month, day = whole(matrix, match, groups["m"]), whole(matrix, match, groups["d"])
                dates.by_order[order][positions] = midnight(_year(matrix, match, groups["y"]), month, day) + time
        else:
            month = np.full(len(matrix), _MONTHS[parts["name"]]) if "name" in parts else whole(matrix, match, "m")
            day = whole(matrix, match, "d") if parts.get("d") else np.ones(len(matrix))
            seconds = midnight(_year(matrix, match, "y"), month, day) + time
            for values in dates.by_order.values():
                values[positions] = seconds
    for values in dates.by_order.values():
        values[values > LAST_SECOND] = np.nan
    return dates


def midnight(year: Floats, month: Floats, day: Floats) -> Floats:
    """Seconds since 1970, or NaN where there is no such day."""
    months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = (start.astype("datetime64[D]").astype(float) for start in (months, months + 1))
    valid = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1) & (first + day <= following)
    return np.where(valid, (first + day - 1) * SECONDS_PER_DAY, np.nan)


def from_numbers(values: Floats) -> Floats:
    """Dates from numbers such as 20240305, and from the days since 1900 that spreadsheets count."""
    dates = np.where((values > 366) & (values < 110_000), np.round((values - EPOCH_SERIAL) * SECONDS_PER_DAY), np.nan)
    is_packed = (values >= 18000101) & (values <= 22001231) & (values == np.floor(values))
    packed = values[is_packed]
    dates[is_packed] = midnight(packed // 10000, packed // 100 % 100, packed % 100)
    return dates


def _year(matrix: np.ndarray, match: re.Match[str], group: str) -> Floats:
    year = whole(matrix, match, group)
    if era := match.groupdict().get("era"):
        return _ERAS[era] + np.maximum(year, 1)
    return year if len(match[group]) == 4 else year + np.where(year < 40, 2000, 1900)


def _time_of_day(matrix: np.ndarray, match: re.Match[str]) -> Floats | float:
    if not match["hour"]:
        return 0.0
    hour, minute, second, fraction, zone_hours, zone_minutes = (
        whole(matrix, match, group) for group in ("hour", "minute", "second", "fraction", "zone_hours", "zone_minutes")
    )
    valid = (hour < 24) & (minute < 60) & (second <= 60)
    if half := match["noon"] or match["half"]:
        hour = hour % 12 + 12 * (half[0] in "p下")
    offset = (zone_hours * 60 + zone_minutes) * (-60 if match["side"] == "-" else 60)
    seconds = hour * 3600 + minute * 60 + second + fraction / 10 ** len(match["fraction"] or "") - offset
    return np.where(valid, seconds, np.nan)

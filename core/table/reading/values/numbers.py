"""Numbers as people write them: 1,234.50  1.234,5  (250)  12.5%  $3  3.2万元  ５  7 kg."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.arrays import Floats, Mask
from core.progress import Progress
from core.table.reading.words import by_shape, characters

MOST_STRAY_WORDS = 1000  # With more distinct words than this, a column is text, however many numbers it has.
LONG_ID = 16  # Digits from which a 64-bit float no longer tells whole numbers apart.
TRIANGLE = "▲"  # The minus sign of Japanese accounts. It counts as a unit, so that a note tells of it.
CLOCK = "h:mm"  # The unit of a time of day or a duration, whose value is in hours.

_CURRENCY = (  # Japanese Windows saves ¥ as a backslash.
    r"(?:US|HK|NT|[ACRS])?\$|[€£¥₹₩₽₺₫฿\\]|USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|HKD|TWD|INR|Rs\.?|kr\.?|zł|руб\.?|р\."
)
_UNITS = (
    r"[kmµμ]?g|[kKcmµμn]?m[²³]?|[mdc]?[lL]|[kKMG]Wh?|[KMGT]B|km/h|mph|KG|Kg|lbs?|oz|ft|mi|ms|s|secs?|mins?|h|hrs?|yrs?|t"
    r"|pcs|°[CF]?|[℃℉㎡㎏]|[元块塊圆円岁歲天日年个個件人次台辆张份户家斤吨克米升度分秒]|[美欧港日]元|公[斤里分顷]|千[克米瓦]"
    r"|[厘毫]米|毫[克升]|平方米|平米|小时|小時|分钟|个月|個月|周岁"
)
_POWERS = {"%": -2, "‰": -3, "千": 3, "k": 3, "万": 4, "萬": 4, "百万": 6, "千万": 7, "亿": 8, "億": 8}
_MONEY_POWERS = {"K": 3, "M": 6, "m": 6, "B": 9, "bn": 9}
_SAME_UNIT = {"元": "¥", "块": "¥", "圆": "¥", "cny": "¥", "rmb": "¥", "usd": "$", "us$": "$", "eur": "€", "gbp": "£"}
_NUMBER = re.compile(
    rf"['`]?(?P<before>[(+▲△-]? *(?P<currency>{_CURRENCY})? *[(+-]?) *"
    r"(?P<body>[.,]?9(?:[9.,' ]*9)?\.?)(?:,--?|(?<=\.)--|(?P<exponent>[eE][+-]?9{1,3}))? *"
    rf"(?P<power>{'|'.join(_POWERS)}|(?(currency)(?:{'|'.join(_MONEY_POWERS)})|(?!)))?? *"
    rf"(?P<unit>{_CURRENCY}|{_UNITS}|(?<= )[^\W\d]{{2,12}}(?:/\w+)?)?(?P<after> *[)-]?)(?: *(?P<last>{_CURRENCY}))?"
)
_BODIES = {
    ".": re.compile(r"(9*|9{1,3}([, '])999((?:\2)999)*|99?(,99)+,999)(\.9*)?"),
    ",": re.compile(r"(9*|9{1,3}([. '])999((?:\2)999)*)(,9+)?"),
}
_CLOCK = re.compile(r"(-?)(9{1,4}):(99)(?::(99)(?:\.9+)?)? ?([AaPp][Mm])?")
_NOT_UNITS = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|[ap]m$|plus$|以[上下内]", re.IGNORECASE)


@dataclass(frozen=True)
class NumberForm:
    body: tuple[int, int]
    exponent: tuple[int, int]
    marks: str  # The decimal marks by which the body makes sense.
    negative: bool
    power: int
    unit: str


@lru_cache(maxsize=4096)
def number_form(shape: str) -> NumberForm | None:
    match = _NUMBER.fullmatch(shape) if len(shape) < 400 else None
    if not match or ("(" in match["before"]) != (")" in match["after"]) or (match["exponent"] and match["power"]):
        return None
    marks = "".join(mark for mark, body in _BODIES.items() if body.fullmatch(match["body"]))
    signs = [sign for sign in match["before"] + match["after"] if sign in "(+-▲△"]
    unit = (match["currency"] or match["last"] or match["unit"] or "").casefold()
    is_arrow = signs in (["▲"], ["△"]) and match["power"] == "%"
    if not marks or is_arrow or len(signs) > 1 or _NOT_UNITS.match(unit):
        return None
    unit = _SAME_UNIT.get(unit, unit.removesuffix("s") if len(unit) > 2 and unit.isascii() else unit)
    power = (_POWERS | _MONEY_POWERS).get(match["power"], 0)
    unit = "%" if power < 0 else unit
    unit = unit or TRIANGLE * (signs in (["▲"], ["△"]))
    return NumberForm(match.span("body"), match.span("exponent"), marks, signs not in ([], ["+"]), power, unit)


@dataclass(frozen=True, eq=False)
class Numbers:
    """Each word's value by either decimal mark, NaN where it has none."""

    by_mark: dict[str, Floats]
    units: dict[str, Mask]  # The words with each unit.
    codes: Mask  # Digits that name something: with leading zeros, or too many for a number.

    @property
    def parsed(self) -> Mask:
        return ~np.isnan(self.by_mark["."]) | ~np.isnan(self.by_mark[","])

    @property
    def two_ways(self) -> Mask:
        return abs(self.by_mark["."] - self.by_mark[","]) > 0

    @property
    def marks_shown(self) -> set[str]:
        point, comma = np.isnan(self.by_mark["."]), np.isnan(self.by_mark[","])
        return {mark for mark, only in ((".", comma & ~point), (",", point & ~comma)) if only.any()}

    def values(self, mark: str) -> Floats:
        """A word that makes sense only by the other mark is read by that."""
        return np.where(np.isnan(self.by_mark[mark]), self.by_mark["," if mark == "." else "."], self.by_mark[mark])


def parse_numbers(words: Sequence[str], progress: Progress, give_up: bool = False) -> Numbers | None:
    """With `give_up`, None as soon as too many words are not numbers."""
    numbers = Numbers({mark: np.full(len(words), np.nan) for mark in ".,"}, {}, np.zeros(len(words), bool))
    strays = 0
    for shape, positions in by_shape(words, progress):
        unit = ""
        if form := number_form(shape):
            unit, matrix = form.unit, characters(words, positions)
            start, stop = form.body
            zero_led = matrix[:, start] == ord("0")
            for mark in form.marks:
                grouped = set(shape[start:stop]) - {"9", mark}
                numbers.by_mark[mark][positions] = np.where(
                    zero_led & bool(grouped), np.nan, _values(matrix, shape, form, mark)
                )
            if len(digits := shape.lstrip("'`")) > 1 and not digits.strip("9"):
                numbers.codes[positions] = zero_led | (len(digits) >= LONG_ID)
        elif clock := _CLOCK.fullmatch(shape):
            unit = CLOCK
            numbers.by_mark["."][positions] = numbers.by_mark[","][positions] = _hours(
                characters(words, positions), clock
            )
        elif re.fullmatch(rf"({_CURRENCY}) *-|- *({_CURRENCY})", shape):  # Zero, in the accounting format.
            numbers.by_mark["."][positions] = numbers.by_mark[","][positions] = 0
        else:
            strays += len(positions)
            if give_up and strays > MOST_STRAY_WORDS:
                return None
        if unit:
            if unit not in numbers.units:
                if len(numbers.units) > 20:  # Addresses and the like. Their words count as no numbers.
                    numbers.by_mark["."][positions] = numbers.by_mark[","][positions] = np.nan
                    continue
                numbers.units[unit] = np.zeros(len(words), bool)
            numbers.units[unit][positions] = True
    return numbers


def whole(matrix: np.ndarray, match: re.Match[str], group: int | str) -> Floats:
    """The digits that a group of the shape matched, in each word; 0 if it matched none."""
    start, stop = match.span(group)
    return (matrix[:, start:stop] - ord("0")) @ 10.0 ** np.arange(stop - start)[::-1]


def _values(matrix: np.ndarray, shape: str, form: NumberForm, mark: str) -> Floats:
    """Rewrite the words as plain text and parse that, so that 14.2% is the float nearest to 0.142."""
    kept = [place for place in range(*form.body) if shape[place] in ("9", mark)] + list(range(*form.exponent))
    power = np.frombuffer(f"e{form.power}".encode() if form.power else b"", np.uint8)
    plain = np.empty((len(matrix), len(kept) + len(power)), np.uint8)
    plain[:, : len(kept)], plain[:, len(kept) :] = matrix[:, kept], power
    plain[plain == ord(",")] = ord(".")
    values = np.array([float(text) for text in plain.view(f"S{plain.shape[1]}").ravel().tolist()])
    values[np.isinf(values)] = np.nan
    return -values if form.negative else values


def _hours(matrix: np.ndarray, clock: re.Match[str]) -> Floats:
    hours, minutes, seconds = (whole(matrix, clock, group) for group in (2, 3, 4))
    if clock[5]:
        hours = hours % 12 + 12 * (clock[5].lower() == "pm")
    values = (hours * 3600 + minutes * 60 + seconds) / (-3600 if clock[1] else 3600)
    return np.where((minutes < 60) & (seconds < 60), values, np.nan)

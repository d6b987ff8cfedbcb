"""Putting rows and levels in order."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats, Rows
from core.progress import Progress
from core.table.columns import Column, ColumnSpec, Kind

_DIGITS = re.compile(r"\d+")
_NUMBER = re.compile(r"(?:(?<![\w.])-)?\d[\d,]*(?:\.\d+)?")
_BELOW = re.compile(r"^\s*(<|≤|under|below|less|fewer|up to)|不足|以下|小于|少于|低于|以内")
_ABOVE = re.compile(r"^\s*(>|≥|over|above|more)|\+|以上|大于|超过|高于")
_MULTIPLES = {"k": 1e3, "千": 1e3, "万": 1e4, "亿": 1e8}
_CHUNK = 20_000
_SCALES = (
    "none,no,very low,low,lower,mild,medium,med,mid,middle,moderate,normal,high,upper,severe,very high,critical",
    "very poor,very bad,poor,bad,fair,average,ok,good,very good,great,excellent,premium,outstanding,ideal",
    "strongly disagree,disagree,somewhat disagree,neutral,somewhat agree,agree,strongly agree",
    "very dissatisfied,dissatisfied,neutral,satisfied,very satisfied",
    "never,rarely,seldom,occasionally,sometimes,often,frequently,usually,always",
    "xs,s,small,m,medium,l,large,xl,xxl",
    "cold,cool,mild,warm,hot",
    "basic,bronze,silver,gold,platinum,diamond",
    "monday,tuesday,wednesday,thursday,friday,saturday,sunday",
    "mon,tue,wed,thu,fri,sat,sun",
    "january,february,march,april,may,june,july,august,september,october,november,december",
    "jan,feb,mar,apr,may,jun,jul,aug,sep,oct,nov,dec",
    "无,很低,低,较低,小,轻,中,中等,较高,高,大,重,很高",
    "很差,差,较差,不及格,及格,一般,中,较好,良,良好,好,很好,非常好,优,优秀",
    "非常不满意,不满意,一般,满意,非常满意",
    "小学,初中,中专,高中,大专,专科,本科,硕士,研究生,博士",
    "少年,青年,中年,老年",
    "周一,星期一,周二,星期二,周三,星期三,周四,星期四,周五,星期五,周六,星期六,周日,星期日",
)


def sort_rows(column: Column, rows: Rows, descending: bool, progress: Progress) -> Rows:
    """Blanks come last either way, and ties keep their order."""
    keys = column.values[rows]
    if column.kind is Kind.CATEGORY and not column.spec.ordered:
        keys = np.append(_ranks(column.spec, progress), np.nan)[np.nan_to_num(keys, nan=-1).astype(np.intp)]
    progress.report("Sorting")
    return rows[np.argsort(-keys if descending else keys, kind="stable")]


def _ranks(spec: ColumnSpec, progress: Progress) -> Floats:
    # Python's own sort would hold the GIL, and so the window, for a second on a million IDs.
    keys = np.empty(len(spec.levels), np.dtypes.StringDType())
    for start in range(0, len(keys), _CHUNK):
        progress.report("Sorting", start / len(keys))
        keys[start : start + _CHUNK] = [_alphabetical(level) for level in spec.levels[start : start + _CHUNK]]
    ranks = np.empty(len(keys))
    ranks[np.argsort(keys, kind="stable")] = np.arange(len(keys))
    return ranks


def _alphabetical(level: str) -> str:
    """Whatever the case, and with "A9" before "A10"."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), level.casefold())


def suggest_order(levels: Sequence[str]) -> tuple[str, ...]:
    """Levels from least to most: by a well-known scale, by the numbers in them, or else alphabetically."""
    plain = {level: unicodedata.normalize("NFKC", level).casefold().replace("_", " ") for level in levels}
    steps = max((scale.split(",") for scale in _SCALES), key=lambda steps: len(set(steps) & set(plain.values())))
    place = {step: at for at, step in enumerate(steps)}
    if sum(text in place for text in plain.values()) > max(1, len(levels) / 2):
        return tuple(sorted(levels, key=lambda level: place.get(plain[level], len(steps))))
    return tuple(sorted(levels, key=lambda level: (*_amount_in(plain[level]), _alphabetical(level))))


def _amount_in(text: str) -> tuple[float, int]:
    """The first number of a band, and which side of it the band lies on."""
    found = _NUMBER.search(text)
    if not found:
        return np.inf, 0
    amount = float(found[0].replace(",", "")) * _MULTIPLES.get(text[found.end() : found.end() + 1], 1)
    return amount, -1 if _BELOW.search(text) else bool(_ABOVE.search(text))

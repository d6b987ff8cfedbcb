"""Finding footnotes, comments, and headings between groups of rows."""

import re

import numpy as np

from core.arrays import Rows
from core.table.reading.layout.header import RULE, Header
from core.table.reading.layout.profile import MOST_CHECKED, Profile, look
from core.table.reading.layout.totals import LABEL

FOOT_ROWS = 20
_OPENING = re.compile(
    r"#(?![\w/]+[!?]?$)|//|\*|†|```|©|\(\d+ rows?\b|page \d|第\s*\d+\s*页|共\s*\d+\s*[条行]|end of "
    r"|(notes?|sources?|generated|exported|printed|prepared|confidential|copyright|quelle|hinweis)\b"
    r"(?! (?!only|by|on)[a-z]+$)"  # Such as "Note pad" or "Printed shirt".
    r"|(备注|備註|注|註|说明|說明|(数据|资料|資料)?[来來]源|[制製填]表[人日期时间]*|审核人?|[导打][出印]\w*)\s*[:：\d]",
    re.IGNORECASE,
)


def remark_rows(profile: Profile, header: Header, rows: Rows) -> Rows:
    narrow = rows[profile.sizes[rows] <= len(profile.columns) // 2]
    foot = rows[-FOOT_ROWS:] if len(rows) > 1 else rows[:0]
    candidates = np.union1d(narrow[-MOST_CHECKED:], foot)
    profile.fetch(candidates)
    remarks, is_foot = [], True
    for row in reversed(candidates.tolist()):
        if profile.sizes[row] > 1 and LABEL.fullmatch(profile.first_word(row)):
            continue
        is_foot = is_foot and row in foot
        if _is_beside_the_table(profile, header, row) or _is_remark(profile, row, is_foot):
            remarks.append(row)
        else:
            is_foot = False
    return np.array(remarks[::-1], np.intp)


def _is_beside_the_table(profile: Profile, header: Header, row: int) -> bool:
    columns = np.flatnonzero(profile.filled[:, row])
    return bool(header.rows) and not profile.cover(row) and not any(header.names[column] for column in columns)


def _is_remark(profile: Profile, row: int, is_foot: bool) -> bool:
    first, votes, width = profile.first_word(row), profile.votes(row), len(profile.columns)
    is_lone = width > 1 and not profile.filled[profile.columns[1:], row].any()
    if RULE.fullmatch(first):
        return is_lone or not any(profile.words(row)[place].strip("-=:+_ ") for place in range(len(profile.watched)))
    if look(first) != "text" or votes.repeats:
        return False
    is_narrow, is_short = profile.sizes[row] <= width // 2, profile.is_short(row)
    if _OPENING.match(first) and (votes.misfits or is_narrow or is_short):
        return True
    is_phrase = len(first.split()) > 3 or len(first) > 30 or re.search("[:：，。]", first) is not None
    if is_short and is_lone:
        return is_phrase or not profile.is_cut_short(row)
    if profile.is_scoring and not is_phrase:  # An unseen level beside blanks is a case to score.
        return False
    is_signature = votes.misfits and not votes.values and profile.sizes[row] < width
    if is_foot and (is_narrow or is_signature) and _follows_a_break(profile, row):
        return is_phrase or is_lone or votes.is_wording
    is_heading = not is_foot and width > 2 and not {"number", "date"}.isdisjoint(profile.looks)
    return is_lone and bool(votes.misfits or (votes.novelties and (is_phrase or is_heading)))


def _follows_a_break(profile: Profile, row: int) -> bool:
    """Whether an empty row or a total comes above, with nothing but other narrow rows between."""
    for above in reversed(range(max(0, row - FOOT_ROWS), row)):
        if not profile.sizes[above] or LABEL.fullmatch(profile.first_word(above)):
            return True
        if profile.sizes[above] > len(profile.columns) // 2:
            break
    return False

"""What a column's name says about it, in English and Chinese."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|#|[^\W\d_a-zA-Z]+")
_ASIDE = re.compile(r"(?<=\S)\s*[(\[【].*?[)\]】]")  # Units and explanations: "Price (USD)".


@lru_cache(maxsize=1 << 14)
def words_of(name: str) -> tuple[str, ...]:
    """`customerID`, `Customer ID` and `customer_id` all give the same words. A run of Chinese is one word."""
    return tuple(word.lower() for word in _WORD.findall(_ASIDE.sub("", unicodedata.normalize("NFKC", name))))


class Vocabulary:
    """English terms match whole words. Chinese has no spaces, so its terms match parts of words."""

    def __init__(self, terms: str) -> None:
        self._terms = frozenset(terms.split())
        self._chinese = tuple(term for term in self._terms if not term.isascii())

    def is_all_of(self, name: str) -> bool:
        return "".join(words_of(name)) in self._terms

    def ends(self, name: str) -> bool:
        return any(word in self._terms or word.endswith(self._chinese) for word in words_of(name)[-1:])

    def is_in(self, name: str) -> bool:
        return any(
            word in self._terms or (not word.isascii() and any(term in word for term in self._chinese))
            for word in words_of(name)
        )


_ID = Vocabulary(
    "id uid uuid guid identifier 编号 編號 序号 序號 工号 学号 學號 账号 帐号 卡号 单号 證號 证号 流水号 标识"
)
_SERIAL = Vocabulary("no nr num nbr number # key code ref reference serial index idx seq 号 號 码 碼")
_ROW_NUMBER = Vocabulary(
    "row rows rowname rownames rownum rownumber rowno index idx obs observation record seq seqn sn sno srno slno no nr "
    "# unnamed0 column1 行号"
)
_PEOPLE = (
    "customer cust client user member patient person subject subj participant respondent employee emp student "
    "account acct household family driver player applicant borrower individual visitor passenger worker child "
    "客户 客戶 顾客 用户 用戶 会员 會員 患者 病人 员工 員工 学生 學生 账户 姓名 身份证 工号 学号"
)
PERSON = Vocabulary(_PEOPLE)
_THINGS = f"{_PEOPLE} order case row record item product trans transaction invoice loan policy session store firm"
_GLUED_ID = re.compile(
    rf"({'|'.join(_THINGS.split())}|p|s|c|hh|pat|sub)(id|no|nr|num|number|key|code|ref|#|号|号码|代码|编码)"
)
_CONTACT = Vocabulary("phone mobile telephone tel ssn passport 电话 電話 手机 手机号 手機 身份证")
TIME = Vocabulary(
    "age time year yr years month months week weeks day days date hour hours minute minutes second seconds quarter "
    "period t tenure duration timestamp wave step 年 月 日 周 天 时间 時間 时长 龄 齡 期 季度"
)
_AMOUNT = Vocabulary(
    "amount amt price cost income salary wage revenue sales balance value total count size area weight height length "
    "width depth distance population pop score rank rate dose temperature temp speed volume quantity qty level "
    "额 額 价 價 收入 工资 数 數 量 面积 率 度 距离 人口 分 排名"
)
EARLIER = Vocabulary("previous prev prior last lag lagged baseline 上年 去年 上月 上期 上次 同期 基线")
CODE = Vocabulary(
    "code zip zipcode postcode postal fips sku type category region district branch dept department state county "
    "channel occupation industry 码 碼 邮编 类型 類型 类别 地区 部门 渠道 行业 职业"
)


def names_an_id(name: str) -> bool:
    """Whether the name can hardly be anything but an ID's."""
    words = words_of(name)
    glued = _GLUED_ID.fullmatch("".join(words))
    return bool(glued) or _ID.ends(name) or words[:1] == ("id",) or PERSON.is_all_of(name)


def hints_at_an_id(name: str) -> bool:
    """Whether the name would suit an ID, if the values do too. "Number" may just as well be a count."""
    return names_an_id(name) or _SERIAL.ends(name) or _ROW_NUMBER.is_all_of(name) or _CONTACT.ends(name)


def names_a_person(name: str) -> bool:
    """Whether an ID of this name stands for one person or subject, rather than for a shop or a product."""
    glued = _GLUED_ID.fullmatch("".join(words_of(name)))
    return PERSON.is_in(name) or _ID.is_all_of(name) or bool(glued and PERSON.is_all_of(glued[1]))


def names_a_measure(name: str) -> bool:
    return TIME.is_in(name) or _AMOUNT.is_in(name)

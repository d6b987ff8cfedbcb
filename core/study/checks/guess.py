"""Guessing which column the user wants to predict, from names and shapes alone."""

import numpy as np

from core.arrays import Rows
from core.study.checks import names
from core.study.checks.identifiers import check_identifier
from core.study.checks.names import Vocabulary
from core.study.checks.screening import count_distinct, filled, sample_of
from core.table.columns import Column, Kind, Table

_TARGET = Vocabulary("target label class outcome y response 目标 目標 标签 標籤 因变量")
_EVENT = Vocabulary(
    "churn churned attrition exited left default defaulted fraud fraudulent survived survival died death dead deceased "
    "diagnosis spam converted conversion purchased purchase bought subscribed approved accepted admitted admit "
    "cancelled canceled readmitted clicked responded bad delinquent bankrupt success passed won win hired promoted "
    "deny denied late defective failure failed disease stroke play "
    "不良 流失 违约 違約 逾期 欺诈 离职 離職 存活 生还 死亡 诊断 患病 转化 购买 复购 续费 通过 录取 合格 好瓜 好坏"
)
_VERDICT = Vocabulary(
    "result status decision species quality risk grade rating choice satisfaction "
    "结果 結果 类别 類別 分类 状态 等级 评级 风险 品种 种类 质量 满意度"
)
_AMOUNT = Vocabulary(
    "price saleprice sales revenue profit salary wage wages earnings charges cost yield strength score mpg delay demand "
    "rent value 价格 價格 房价 售价 总价 单价 销量 销售额 利润 工资 薪资 产量 强度 成绩 得分 租金 费用"
)
_BACKGROUND = Vocabulary(
    "sex gender male female race ethnicity marital married region country state city name education weekday "
    "性别 性別 民族 婚姻 地区 省份 城市 名称 学历 备注"
)
_QUALIFIER = Vocabulary("previous prev prior past last first num number reason 上次 历史 原因 次数")


def guess_target(table: Table) -> str:
    sample = sample_of(np.arange(len(table)))
    last = len(table.columns) - 1
    promise = [
        _name_score(column.name) + (2 if position == last else 1 if position == 0 else 0)
        for position, column in enumerate(table.columns)
    ]
    # Shapes are looked at only where they can still change the answer, so a wide table costs little.
    best, best_score = last, -np.inf
    for position in sorted(range(last + 1), key=lambda at: (-promise[at], -at)):
        if promise[position] + _BEST_SHAPE <= best_score:
            break
        score = promise[position] + _shape_score(table.columns[position], sample)
        if score > best_score:
            best, best_score = position, score
    return table.columns[best].name


def _name_score(name: str) -> float:
    score = 0.0
    for vocabulary, weight in ((_TARGET, 6), (_EVENT, 5), (_AMOUNT, 3.5), (_VERDICT, 3)):
        if vocabulary.is_in(name):
            score = max(score, weight * (1 if vocabulary.is_all_of(name) else 0.7 if vocabulary.ends(name) else 0.5))
    if name.startswith("是否"):
        score += 1
    if _BACKGROUND.is_in(name) or _QUALIFIER.is_in(name) or names.TIME.ends(name) or names.hints_at_an_id(name):
        score -= 2.5
    return score


_BEST_SHAPE = 1.0


def _shape_score(column: Column, sample: Rows) -> float:
    values = filled(column.values[sample])
    distinct = count_distinct(values)
    if distinct < 2 and count_distinct(column.values) < 2:
        return -20
    if column.kind is Kind.DATE or check_identifier(column, sample, sample, is_first=False):
        return -10
    score = -4 * (1 - len(values) / len(sample))
    if distinct <= 2:
        return score + _BEST_SHAPE
    if column.kind is Kind.CATEGORY:
        return score + (0.5 if distinct <= 10 else -0.5 if distinct <= 30 else -4)
    return score

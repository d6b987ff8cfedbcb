"""Guessing which column the user wants to predict, from names and shapes alone."""

import numpy as np

from core.arrays import Rows
from core.study.checks import names
from core.study.checks.identifiers import check_identifier
from core.study.checks.names import Vocabulary
from core.study.checks.screening import count_distinct, filled, sample_of
from core.table.columns import Column, Kind, Table

_TARGET = Vocabulary("target label outcome response 目标 目標 标签 標籤 因变量")
_EVENT = Vocabulary(
    "churn churned attrition exited left default defaulted fraud fraudulent survived survive survival died death dead "
    "deceased mortality diagnosis spam converted conversion purchased purchase bought buy buys subscribed approved "
    "approve approval accepted acceptance admitted admit cancelled canceled readmitted clicked responded bad "
    "delinquent bankrupt success pass passed won win hired promoted deny denied late defective failure failed disease "
    "stroke renewed retained returned "
    "不良 流失 违约 違約 逾期 欺诈 离职 離職 存活 生还 死亡 诊断 患病 转化 购买 复购 续费 通过 批准 录取 合格 好坏"
)
_AMOUNT = Vocabulary(
    "price saleprice sales revenue profit salary wage wages earnings charges cost yield strength mpg delay demand rent "
    "价格 價格 房价 售价 总价 销量 销售额 利润 工资 薪资 产量 强度 租金 费用"
)
_VERDICT = Vocabulary(
    "result status decision species quality risk grade score choice satisfaction value "
    "结果 結果 类别 類別 分类 状态 等级 评级 风险 品种 种类 质量 满意度 成绩 得分"
)
_WEIGHTS = ((_TARGET, 6), (_EVENT, 5), (_AMOUNT, 4), (_VERDICT, 3))
_BY_CONVENTION = Vocabulary("class y")  # Only as the whole name: not "passenger class" or "y98".
_BACKGROUND = Vocabulary(
    "sex gender male female race ethnicity marital married foreign region country state city name education weekday "
    "latitude longitude notes comment comments previous prev prior past last first num number reason "
    "性别 性別 民族 婚姻 地区 省份 城市 名称 学历 备注 上次 历史 原因 次数"
)
_FUTURE = Vocabulary("next tomorrow future will 是否 次月 下月")
_OUTCOME_LEVEL = Vocabulary(
    "bad fail failed benign malignant positive died dead approved rejected denied accepted churned default chargedoff "
    "won lost fraud spam success 坏 不良 违约 流失 通过 拒绝 合格 阳性 恶性 良性 成功"
)
_BEST_SHAPE, _UNFIT = 3.5, -10


def guess_target(table: Table) -> str:
    columns, sample = table.columns, sample_of(np.arange(len(table)))
    has_coordinates = {"x", "y"} <= {name.lower() for name in table.names}
    promise = [0.0 if has_coordinates and name in ("y", "Y") else _name_score(name) for name in table.names]
    # Tables put their target last, or else first after any ID. The last of a run of flags is just another flag.
    last = next((at for at in range(len(columns))[:-5:-1] if _shape_score(columns[at], sample) > _UNFIT), -1)
    ends_in_flags = last > 1 and all(count_distinct(columns[at].values[sample]) == 2 for at in (last - 1, last))
    promise[last] += 1.1 if ends_in_flags else 2
    promise[int(len(columns) > 1 and names.hints_at_an_id(columns[0].name))] += 1.2 if len(columns) > 3 else 0

    # Shapes are looked at only where they can still change the answer.
    best, best_score = len(columns) - 1, -np.inf
    for position in sorted(range(len(columns)), key=lambda at: (-promise[at], -at)):
        if promise[position] + _BEST_SHAPE <= best_score:
            break
        score = promise[position] + _shape_score(columns[position], sample)
        if score > best_score:
            best, best_score = position, score
    return columns[best].name


def _name_score(name: str) -> float:
    if _BY_CONVENTION.is_all_of(name):
        return 6
    score = max(
        weight * (1 if terms.is_all_of(name) else 0.7 if terms.ends(name) else 0.5 * terms.is_in(name))
        for terms, weight in _WEIGHTS
    )
    if _BACKGROUND.is_in(name) or names.hints_at_an_id(name):
        return score - 2.5
    if _FUTURE.is_in(name):
        return score + 0.8
    return score - 2.5 * names.TIME.ends(name)


def _shape_score(column: Column, sample: Rows) -> float:
    values = filled(column.values[sample])
    distinct = count_distinct(values)
    if distinct < 2 and count_distinct(column.values) < 2:
        return 2 * _UNFIT
    if column.kind is Kind.DATE or check_identifier(column, sample, sample, is_first=False):
        return _UNFIT
    score = -3 * (1 - len(values) / len(sample))
    if distinct <= 4 and any(map(_OUTCOME_LEVEL.is_all_of, column.spec.levels[:4])):
        return score + (_BEST_SHAPE if distinct <= 2 else 1)
    if distinct <= 2:
        return score + 0.8
    if column.kind is Kind.CATEGORY:
        return score + (0.5 if distinct <= 10 else -0.5 if distinct <= 30 else -4)
    return score

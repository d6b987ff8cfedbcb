"""The charts of an evaluation: importance, then gains, ROC and calibration, or fit and residuals."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, PercentFormatter

from core.drawing.charts.chart import FONT_SIZE, Chart, guide_line, percent_tick, shortened
from core.drawing.style import Palette
from core.evaluation.curves import Curve
from core.evaluation.forest import TOP_COLUMNS
from core.evaluation.summary import Evaluation, Sample
from core.study.judging.forest import ForestReport
from core.wording import amount_words, percent_words

_MOST_BARS = 10


def evaluation_charts(evaluation: Evaluation, sample: Sample) -> list[Chart]:
    target = evaluation.target
    focus = "" if target.is_regression else f'"{shortened(target.classes[target.focus], 20)}"'
    kinds: dict[str, tuple[str, str, Callable[[Curve, Axes, Palette], None]]] = {
        "gains": (
            f"Gains for {focus}",
            f"Work down the rows from the likeliest: how many of the {focus} cases are caught? Dashes mark chance.",
            partial(_rising, "Rows taken"),
        ),
        "roc": (
            f"ROC for {focus}",
            "Cases caught against false alarms, at every cut-off. Dashes mark chance.",
            partial(_rising, "False alarms"),
        ),
        "calibration": (
            "Calibration",
            f"Do the probabilities of {focus} come true? Groups of rows should lie near the dashes.",
            _calibration,
        ),
        "fit": ("Predicted against actual", "Perfect answers lie on the dashes. Larger dots hold more rows.", _fit),
        "residuals": ("Residuals", "How the errors spread. The outer bars also hold the farthest 1%.", _residuals),
    }
    charts = [
        Chart(f"{title} ({sample.label.lower()})", help, partial(draw, sample.curves[name]))
        for name, (title, help, draw) in kinds.items()
        if name in sample.curves
    ]
    if evaluation.importance:
        help = "Each column's share of what the splits gain on the training rows. It does not show cause."
        bars = [(name, share, percent_words(share)) for name, share in evaluation.importance]
        charts.insert(0, _bar_chart("Column importance", help, bars))
    return charts


def chart_images(evaluation: Evaluation) -> list[tuple[str, str]]:
    """The title and SVG of each chart of the most trustworthy sample."""
    return [(chart.title, chart.svg()) for chart in evaluation_charts(evaluation, evaluation.samples[0])]


def forest_chart(report: ForestReport) -> Chart | None:
    help = "Mean importance in the forest's trees. A column that is seldom near the top may lead one tree by luck."
    bars = [(name, mean, f"top {TOP_COLUMNS} in {percent_words(top)} of trees") for name, mean, top in report.columns]
    return _bar_chart("The forest's columns", help, bars) if bars else None


def _bar_chart(title: str, help: str, bars: Sequence[tuple[str, float, str]]) -> Chart:
    """From (name, length, remark), longest first."""
    if len(bars) > _MOST_BARS:
        title += f" (top {_MOST_BARS} of {len(bars):,})"
    return Chart(title, help, partial(_bars, bars[:_MOST_BARS]), margins=(2, 2, 12, 2))


def _bars(bars: Sequence[tuple[str, float, str]], axes: Axes, palette: Palette) -> None:
    lengths = np.array([length for _, length, _ in bars])
    axes.barh(range(len(bars)), lengths / (lengths.max() or 1), 0.84, color=palette.tint(palette.accent, 0.28))
    letters = int(axes.bbox.width / axes.figure.dpi * 14.5)
    for line, (name, _, remark) in enumerate(bars):
        style = {"fontsize": FONT_SIZE, "color": palette.text, "va": "center"}
        axes.text(0.015, line, shortened(name, letters - len(remark) - 2), style)
        axes.text(0.985, line, remark, style, ha="right")
    axes.set(xlim=(0, 1), ylim=(max(len(bars), 7) - 0.5, -0.5))
    axes.set_axis_off()


def _diagonal(axes: Axes, palette: Palette, low: float, high: float, x_label: str, y_label: str) -> None:
    room = 0.03 * (high - low) or 1
    axes.plot([low, high], [low, high], **guide_line(palette))
    axes.set(xlim=(low - room, high + room), ylim=(low - room, high + room), xlabel=x_label, ylabel=y_label)


def _in_percent(axes: Axes) -> None:
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(percent_tick)


def _amount(value: float, _: float) -> str:
    is_round = abs(value) >= 1e4 and float(f"{value:.3g}") == value
    return EngFormatter(sep="")(value).replace("G", "B") if is_round else amount_words(round(value, 12), 6)


def _rising(x_label: str, curve: Curve, axes: Axes, palette: Palette) -> None:
    _diagonal(axes, palette, 0, 1, x_label, "Cases caught")
    axes.fill_between(curve.x, curve.x, curve.y, color=palette.accent, alpha=0.12, linewidth=0)
    axes.plot(curve.x, curve.y, color=palette.accent, linewidth=1.6)
    _in_percent(axes)


def _calibration(curve: Curve, axes: Axes, palette: Palette) -> None:
    _diagonal(axes, palette, 0, max(*curve.x, *curve.y), "Predicted chance", "Actual share")
    axes.plot(curve.x, curve.y, color=palette.accent, linewidth=1, marker="o", markersize=4)
    _in_percent(axes)


def _fit(curve: Curve, axes: Axes, palette: Palette) -> None:
    _diagonal(axes, palette, min(*curve.x, *curve.y), max(*curve.x, *curve.y), "Predicted", "Actual")
    shares = np.array(curve.share or 1.0)
    axes.scatter(curve.x, curve.y, 3 + 30 * shares / shares.max(), color=palette.accent, alpha=0.55, linewidths=0)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(_amount)


def _residuals(curve: Curve, axes: Axes, palette: Palette) -> None:
    axes.fill_between(curve.x, curve.y, step="mid", color=palette.tint(palette.accent, 0.6), linewidth=0)
    axes.axvline(0, **guide_line(palette))
    axes.set(xlabel="Actual minus predicted", ylabel="Share of rows", ylim=(0, None))
    axes.xaxis.set_major_formatter(_amount)
    axes.yaxis.set_major_formatter(PercentFormatter(1))

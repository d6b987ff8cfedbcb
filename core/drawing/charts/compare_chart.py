"""Score against leaves for every compared tree."""

from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator

from core.drawing.charts.chart import FONT_SIZE, Chart, guide_line, percent_tick
from core.drawing.style import Palette
from core.settings import ALGORITHMS
from core.study.judging.compare import WORSE, Comparison

Mark = tuple[str, int | None, float]  # A name, the leaves (None for a line right across) and the score.
_MARKERS = {"cart": "o", "c45": "s", "id3": "^"}


def compare_chart(comparison: Comparison, marks: Sequence[Mark]) -> Chart:
    help = "Higher and further left is better. Filled points tie with the best. Click a point to adopt its tree."
    title = f"Cross-validated {comparison.metric.word} by size"
    return Chart(title, help, partial(_draw, comparison, marks), margins=(46, 36, 12, 18))


def _draw(comparison: Comparison, marks: Sequence[Mark], axes: Axes, palette: Palette) -> None:
    for (algorithm, marker), colour in zip(_MARKERS.items(), palette.series, strict=False):
        if own := [entry for entry in comparison.entries if entry.choices.settings.algorithm == algorithm]:
            faces = ["none" if comparison.standings[entry] == WORSE else colour for entry in own]
            leaves, values = [entry.leaves for entry in own], [entry.score.value for entry in own]
            axes.scatter(leaves, values, 24, marker=marker, facecolors=faces, edgecolors=colour)
            axes.plot([], [], marker, color=colour, markersize=5, label=ALGORITHMS[algorithm])
    for name, size, value in marks:
        if size is None:
            axes.axhline(value, label=name, **guide_line(palette))
        else:
            marker = "o" if name == "now" else "+"
            axes.plot(size, value, marker, color=palette.text, markersize=10, markerfacecolor="none", label=name)
    axes.set(xscale="log", xlabel="Leaves")
    axes.margins(0.07, 0.1)
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1,) if high / low > 150 else (1, 2, 5) if high / low > 4 else "all"))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(lambda leaves, _: f"{leaves:,.0f}" if leaves >= 1 else "")
    is_share = comparison.metric.name == "accuracy"
    axes.yaxis.set_major_formatter(lambda value, _: percent_tick(value) if is_share else f"{round(value, 4):g}")
    axes.figure.legend(
        loc="upper left",
        ncols=6,
        frameon=False,
        fontsize=FONT_SIZE,
        labelcolor=palette.muted,
        borderpad=0.1,
        borderaxespad=0.1,
        handlelength=1,
        handletextpad=0.4,
        markerscale=0.8,
        columnspacing=0.7,
    )

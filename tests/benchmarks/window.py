"""The real window: a pruning click, a drag of the slider, a launch, and how it answers while a large table grows.

With no display it draws offscreen, which leaves out only the copy to the screen.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.tree import DecisionTreeClassifier, plot_tree

from core.resources import ROOT, samples
from core.table.reading import Source
from gui.application import share_the_interpreter
from gui.main_window import MainWindow
from tests.benchmarks.timing import Timing, best_of, generated
from tests.gui.driving import settle, wait_until

LEFT = Qt.MouseButton.LeftButton
OUR_LAUNCH = """
import os, sys, main
sys.modules["scipy"] = None  # It is here for the peer. The app does not ship it, and numba would load it.
from gui.main_window import MainWindow, QApplication
from PySide6.QtCore import QTimer
start = MainWindow.start
def leave(window):
    if window.session.model:
        QTimer.singleShot(0, lambda: (window.repaint(), os._exit(0)))
def watched_start(window, file):
    window.session.result_changed.connect(lambda: leave(window))
    start(window, file)
MainWindow.start = watched_start
main.main([sys.argv[1]])
"""
PEER_LAUNCH = """
import os, sys
import matplotlib.pyplot as plt, pandas as pd
from sklearn.tree import DecisionTreeClassifier, plot_tree
table = pd.read_csv(sys.argv[1])
target = table.pop(table.columns[-1])
table = pd.get_dummies(table.loc[:, (table.nunique() < 50) | (table.dtypes != "str")])
plot_tree(DecisionTreeClassifier(max_leaf_nodes=12).fit(table, target), feature_names=list(table), filled=True)
plt.gcf().canvas.draw()
os._exit(0)
"""


class Paints(QObject):
    """Counts the repaints of the picture that show a current tree."""

    def __init__(self, window):
        super().__init__(window)
        self.session, self.results = window.session, []
        window.workspace.tree.canvas.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self.session.result not in self.results[-1:]:
            self.results.append(self.session.result)
        return False

    def show_the_choices(self):
        return self.results and self.results[-1].choices == self.session.choices


@contextmanager
def new_window():
    window = MainWindow()
    share_the_interpreter(window)
    window.resize(1440, 900)
    window.show()
    window.start()
    settle(window.session)
    try:
        yield window
    finally:
        window.session.close()
        window.handover.close()
        window.hide()


def written(frame, folder):
    path = folder / f"{len(frame)}.csv"
    frame.to_csv(path, index=False, float_format="%.5f")
    return path


def refit_and_plot(frame, alpha):
    canvas = FigureCanvasAgg(Figure(figsize=(9, 4.5)))
    tree = DecisionTreeClassifier(ccp_alpha=alpha).fit(frame.drop(columns="target"), frame["target"])
    plot_tree(tree, filled=True, ax=canvas.figure.subplots())
    canvas.draw()


def pruning(rows, target, folder):
    frame = generated(rows)
    with new_window() as window:
        session, workspace = window.session, window.workspace
        session.open(Source(written(frame, folder)))
        settle(session)
        paints = Paints(window)

        def click(widget, point=None):
            start = time.perf_counter()
            QTest.mouseClick(widget, LEFT, pos=point or QPoint(30, 8))
            wait_until(paints.show_the_choices)
            seconds = time.perf_counter() - start
            settle(session)
            return seconds

        rows_of = workspace.panel.methods.rows
        methods = [click(rows_of[method]) for method in [*(name for name in rows_of if name != "ccp"), "ccp"]]
        points = [QPoint(round(workspace.chart.x_of(leaves)), 60) for leaves in (3, 40, 6, 25, 10, 60, 15)]
        sizes = [click(workspace.chart, point) for point in points]
        peer = "scikit-learn refit and plot_tree", best_of(lambda: refit_and_plot(frame, 0.002), 1), target
        for name, times in (("size", sizes), ("method", methods)):
            work = f"Click on a {name} to repaint, {rows:,} rows"
            yield Timing(work, statistics.median(times), *peer, f"median; slowest {max(times):.3f} s")
        yield drag(workspace.panel.slider, paints, rows)


def drag(slider, paints, rows, moves=120):
    """Move the handle over half of the slider at 60 moves a second."""
    slider.setSliderDown(True)
    before, start = len(paints.results), time.perf_counter()
    for move in range(moves):
        slider.setSliderPosition(slider.maximum() * move // (2 * moves))
        wait_until(lambda: time.perf_counter() > start + (move + 1) / 60)
    slider.setSliderDown(False)
    released = time.perf_counter()
    wait_until(paints.show_the_choices)
    session = paints.session
    crossed = (slider._sizes.curve.leaves <= session.model.tree.leaf_count).sum()
    remark = f"{len(paints.results) - before} trees shown over {crossed} sizes in {released - start:.1f} s"
    return Timing(f"Picture's lag at the end of a drag, {rows:,} rows", time.perf_counter() - released, remark=remark)


def launch(folder):
    # Both sides keep their bytecode, as installed programs do; the first run of each writes it.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}

    def script(code, **changes):
        command = [sys.executable, "-c", code, samples()[0].path]
        return lambda: subprocess.run(command, cwd=ROOT, env=environment | changes, check=True, capture_output=True)

    ours, peer = best_of(script(OUR_LAUNCH), 4), best_of(script(PEER_LAUNCH), 4)
    yield Timing("Second launch to first tree", ours, "script with scikit-learn", peer, 1)
    first = best_of(script(OUR_LAUNCH, NUMBA_CACHE_DIR=str(folder / "kernels")), 1)
    yield Timing(
        "First launch to first tree, compiling", first, remark="target: 20 s; the packaged app does not compile"
    )


def responsiveness(rows, folder):
    path = written(generated(rows), folder)
    with new_window() as window:
        session, beats = window.session, [time.perf_counter()]
        heart = QTimer(interval=5)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()

        def longest_stall(work):
            gaps = [later - earlier for earlier, later in zip(beats, [*beats[1:], time.perf_counter()], strict=True)]
            beats[:] = [time.perf_counter()]
            return Timing(f"Longest stall while {work}, {rows:,} rows", max(gaps), remark="target: about 0.1 s")

        def cancel_after(seconds):
            due = time.perf_counter() + seconds
            wait_until(lambda: time.perf_counter() > due)
            start = time.perf_counter()
            session.cancel()
            wait_until(lambda: not session.runner.is_running)
            return time.perf_counter() - start

        waits = []
        for seconds in (0.5, 2, 4):
            session.open(Source(path))
            waits.append(cancel_after(seconds))
        session.open(Source(path))
        wait_until(lambda: session.result and session.is_scored)
        yield longest_stall("opening and growing")
        for method in ("none", "pep", "ccp"):
            window.workspace.panel.methods.rows[method].click()
            wait_until(lambda: not session.is_stale)
        yield longest_stall("pruning")
        for seed, seconds in enumerate((0.2, 1, 2, 4), 1):
            session.change_settings("seed", seed=seed)
            waits.append(cancel_after(seconds))
        yield Timing(f"Slowest of {len(waits)} Cancels, {rows:,} rows", max(waits), remark="target: 0.5 s")


@contextmanager
def application():
    """Qt, with a scratch folder that also stands in for the user's own."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TREEWRIGHT_HOME"] = folder
        yield Path(folder)


def run():
    with application() as folder:
        yield from pruning(7_000, 10, folder)
        yield from pruning(100_000, 100, folder)
        yield from launch(folder)
        yield from responsiveness(1_000_000, folder)

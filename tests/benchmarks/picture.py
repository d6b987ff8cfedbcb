"""Drawing the tree, in the real canvas: from a change to the finished repaint."""

import os
from dataclasses import replace
from itertools import cycle

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtWidgets import QApplication
from sklearn.tree import DecisionTreeClassifier, plot_tree

from core.drawing.text import text_bitmap
from core.progress import Progress
from core.study.choices import Choices
from core.study.study import Study
from core.table.reading import Source
from gui.picture.canvas import TreePane
from gui.session import Session
from tests.benchmarks.timing import Timing, best_of, generated

SIZE = 2400, 1000  # Large enough for 60 nodes with their text.


def run():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app, session = QApplication.instance() or QApplication([]), Session()
    pane = TreePane(session)
    pane.resize(*SIZE)
    pane.show()
    app.processEvents()
    frame = generated(240_000, columns=6)
    study, canvas = Study(Source(text=frame.to_csv(index=False))), pane.canvas

    def model(leaves):
        settings = {"target": "target", "prune": "none", "folds": 0, "test_share": 0, "min_samples_leaf": 1}
        return study.result(Choices().with_settings(max_leaves=leaves, **settings), Progress()).model

    def repaint():
        canvas.draw_idle()
        canvas.repaint()

    small, large = model(30), model(25_000)
    few = frame.head(5000)
    peer = DecisionTreeClassifier(max_leaf_nodes=30).fit(few.drop(columns="target"), few.target)
    figure = FigureCanvasAgg(Figure((SIZE[0] / 100, SIZE[1] / 100), 100)).figure

    def theirs():
        figure.clear()
        plot_tree(peer, filled=True, ax=figure.add_subplot())
        figure.canvas.draw()

    def ours():
        text_bitmap.cache_clear()
        session.show_model(small, "")
        pane.unfold_all()
        repaint()

    seconds = best_of(ours, 5)
    remark = f"{len(canvas.view.layout.nodes)} nodes worded, laid out and drawn at zoom {canvas.view.camera.zoom:.2f}"
    yield Timing("Draw 60 nodes", seconds, "scikit-learn's plot_tree", best_of(theirs), 15, remark)
    remark = "the figure is already built on both sides"
    yield Timing("Redraw 60 nodes", best_of(repaint, 9), "plot_tree's figure", best_of(figure.canvas.draw), 15, remark)

    pane.resize(1200, 700)
    app.processEvents()

    def panning(shown):
        session.show_model(shown, "")
        pane.unfold_all()
        view = canvas.view
        view.zoom_by(1 / view.camera.zoom, 600, 0)
        view.reveal(len(shown.tree) // 2)  # Where the tree is widest.

        def drag():
            for step in range(40):
                view.pan(15 if step < 20 else -15, 0)
                repaint()

        return best_of(drag) / 40

    work = f"Pan {len(large.tree):,} unfolded nodes, per frame"
    yield Timing(work, panning(large), "the same with 60 nodes", panning(small), 0.67, "about the same")

    for leaves in (20, 10_000):
        models = cycle([model(leaves), model(leaves * 3 // 4)])
        session.show_model(next(models), "")

        def change(models=models):
            shown = next(models)
            canvas.view.show(replace(shown, tree=replace(shown.tree)), None)  # A copy has nothing worked out yet.
            repaint()

        yield Timing(f"From a new tree of {leaves:,} leaves to its repaint", best_of(change, 9))
    session.close()

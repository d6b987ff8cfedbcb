"""The longest stall of the window while the Data and Columns tabs work on a tall table and on a wide one."""

import time

import numpy as np
from PySide6.QtCore import QTimer

from core.study.changing.roles import Role
from gui.tables.columns_tab import ColumnsTab
from gui.tables.data_tab import DataTab
from tests.benchmarks.timing import Timing, generated
from tests.benchmarks.window import application, new_window, written
from tests.gui.driving import open_table, settle


def _actions(window):
    session, data = window.session, window.findChild(DataTab)
    bar = data.grid.verticalScrollBar()
    yield "scroll", lambda: bar.setValue(bar.maximum() // 2)
    yield "sort by an ID", lambda: data.sort_by(3)
    yield "sort by a number", lambda: data.sort_by(4)
    yield "select all", data.grid.selectAll
    yield "show a node's rows", lambda: session.select_node(len(session.model.tree) - 1)
    yield "open the Columns tab", lambda: session.show_tab("Columns")
    columns = window.findChild(ColumnsTab)
    yield "scroll the columns", columns.grid.scrollToBottom
    yield "select all columns", columns.grid.selectAll
    yield "ignore them all", lambda: columns.set_role(columns.selected(), Role.IGNORED)


def _stalls(rows, columns, folder):
    frame = generated(rows, columns)
    frame.insert(0, "customer", [f"C{number}" for number in np.random.default_rng(0).permutation(rows)])
    with new_window() as window:
        open_table(window.session, written(frame, folder), max_depth=3, folds=0, prune="none")
        beats, heart = [], QTimer(interval=5)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        for name, action in _actions(window):
            beats[:] = [time.perf_counter()]
            action()
            settle(window.session)
            window.repaint()
            beats.append(time.perf_counter())
            remark = f"done in {beats[-1] - beats[0]:.2f} s"
            yield Timing(f"Longest stall, {rows:,} x {columns:,}: {name}", np.diff(beats).max(), remark=remark)


def run():
    with application() as folder:
        yield from _stalls(1_000_000, 6, folder)
        yield from _stalls(300, 4_990, folder)

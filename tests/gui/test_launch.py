import os
import subprocess
import sys

import pytest

from core.resources import ROOT
from gui.launch import plugin_remedy

linux_only = pytest.mark.skipif(
    sys.platform != "linux", reason="Other systems always have a display and its libraries."
)


def run(code, **variables):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset} | variables
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)


START = "import sys, main; sys.exit(main.main([]))"


@linux_only
@pytest.mark.parametrize("variables", [{}, {"QT_QPA_PLATFORM": "xcb"}])
def test_no_display_gives_a_remedy_and_no_abort(variables):
    ended = run(START, **variables)
    assert ended.returncode == 2
    assert "ssh -X" in ended.stderr or "apt install" in ended.stderr
    assert "Traceback" not in ended.stderr


@linux_only
def test_a_missing_library_is_named_with_its_remedy(tmp_path):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open shared object file')")
    ended = run(START, QT_QPA_PLATFORM="offscreen", PYTHONPATH=str(tmp_path))
    assert ended.returncode == 2
    assert "libEGL.so.1" in ended.stderr and "apt install" in ended.stderr
    assert "libqxcb.so" in plugin_remedy(tmp_path)


def test_the_window_shows_before_any_heavy_library_loads():
    code = """
import sys, main
from gui.main_window import MainWindow

def start(window, file):
    print(window.isVisible(), sorted({"pandas", "matplotlib", "numba"} & set(sys.modules)))
    window.close()

MainWindow.start = start
sys.exit(main.main([]))
"""
    ended = run(code, QT_QPA_PLATFORM="offscreen")
    assert (ended.returncode, ended.stdout.strip()) == (0, "True []"), ended.stderr


def test_a_subcommand_never_imports_qt():
    code = "import sys, main; print(main.main(['inspect', 'resources/samples/penguins.csv']), 'PySide6' in sys.modules)"
    assert run(code).stdout.endswith("0 False\n")


def test_the_self_test_fails_on_a_fault_in_the_window():
    code = """
import sys, main
from gui.main_window import MainWindow
from PySide6.QtCore import QTimer

MainWindow.start = lambda window: QTimer.singleShot(0, lambda: 1 / 0)
sys.exit(main.main(["--self-test"]))
"""
    ended = run(code, QT_QPA_PLATFORM="offscreen")
    assert ended.returncode == 1
    assert "ZeroDivisionError" in ended.stderr and "passed" not in ended.stdout

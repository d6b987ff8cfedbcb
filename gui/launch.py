"""Starting the window, or saying in a few lines why this machine cannot. Imports Qt only when called."""

from __future__ import annotations

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

CANNOT_START = 2
NO_DISPLAY = (
    "Treewright found no display to open its window on.\n"
    "Start it from a desktop, or connect with ssh -X. The commands work without one: see treewright --help."
)
MISSING_LIBRARY = """Treewright's window needs a system library that is missing ({cause}).
Debian, Ubuntu: sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 \
libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
Fedora: sudo dnf install libglvnd-egl libglvnd-glx glib2 fontconfig dbus-libs libxkbcommon-x11 xcb-util-cursor \
xcb-util-keysyms xcb-util-wm"""


def launch(file: str | None) -> int:
    if not (app := _start_qt()):
        return CANNOT_START
    from gui.application import run_window

    return run_window(app, Path(file) if file else None)


def launch_self_test() -> int:
    if not _has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if not (app := _start_qt()):
        return CANNOT_START
    from gui.self_test import self_test

    return self_test(app)


def missing_library() -> str:
    """The remedy, if this Linux cannot load Qt."""
    try:
        from PySide6 import QtWidgets  # noqa: F401
    except ImportError as error:
        if sys.platform != "linux" or isinstance(error, ModuleNotFoundError):
            raise
        return MISSING_LIBRARY.format(cause=error)
    return ""


def _has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def _start_qt() -> QApplication | None:
    if obstacle := missing_library() if _has_display() else NO_DISPLAY:
        print(obstacle, file=sys.stderr)
        return None
    from PySide6 import QtCore, QtWidgets

    from gui.application import Application

    def leave_before_abort(kind: QtCore.QtMsgType, _: object, message: str) -> None:
        if kind == QtCore.QtMsgType.QtFatalMsg:  # Qt aborts the process as soon as this returns.
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            print(plugin_remedy(Path(plugins)) if sys.platform == "linux" else message, file=sys.stderr, flush=True)
            os._exit(CANNOT_START)

    usual_handler = QtCore.qInstallMessageHandler(leave_before_abort)
    app = QtWidgets.QApplication.instance() or Application()
    QtCore.qInstallMessageHandler(usual_handler)
    assert isinstance(app, QtWidgets.QApplication)
    return app


def plugin_remedy(plugins: Path) -> str:
    """Qt does not say why its X11 plugin failed, but loading it again does."""
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return MISSING_LIBRARY.format(cause=error)
    return NO_DISPLAY

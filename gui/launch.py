"""Starting the window, or saying in a few lines why this machine cannot. Imports Qt only when called."""

import ctypes
import os
import sys
from pathlib import Path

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
    on_linux = sys.platform == "linux"
    if on_linux and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        print(NO_DISPLAY, file=sys.stderr)
        return CANNOT_START
    try:
        from PySide6 import QtCore, QtWidgets
    except ImportError as error:
        if not on_linux or isinstance(error, ModuleNotFoundError):
            raise
        print(MISSING_LIBRARY.format(cause=error), file=sys.stderr)
        return CANNOT_START

    def leave_before_abort(kind: QtCore.QtMsgType, _: object, message: str) -> None:
        if kind == QtCore.QtMsgType.QtFatalMsg:  # Qt aborts the process as soon as this returns.
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            print(_remedy(Path(plugins)) if on_linux else message, file=sys.stderr, flush=True)
            os._exit(CANNOT_START)

    from gui.application import Application, run_window

    usual_handler = QtCore.qInstallMessageHandler(leave_before_abort)
    app = QtWidgets.QApplication.instance() or Application()
    QtCore.qInstallMessageHandler(usual_handler)
    assert isinstance(app, QtWidgets.QApplication)
    return run_window(app, Path(file) if file else None)


def _remedy(plugins: Path) -> str:
    """Qt does not say why its X11 plugin failed, but loading it again does."""
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return MISSING_LIBRARY.format(cause=error)
    return NO_DISPLAY

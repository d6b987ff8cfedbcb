"""`--self-test`: the main job from end to end in the real window, to show that an installation is whole."""

import csv
import io
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QFontDatabase, QImage
from PySide6.QtWidgets import QApplication

from core.cli import app as command_line
from core.drawing.style import CHINESE_FAMILY
from core.export.formats import FORMATS
from core.export.sql import DIALECTS
from core.kernel_cache import cache_folder, shipped_kernels
from core.resources import RESOURCES, SAMPLES_FOLDER
from core.settings import ALGORITHMS, PRUNING_METHODS
from core.study.keeping.reopening import same_answers
from gui.application import share_the_interpreter
from gui.help import HelpWindow
from gui.main_window import MainWindow
from gui.tabs import TABS

PATIENCE_SECONDS = 900  # For one step, which may have to compile on a slow machine.
PENGUINS = SAMPLES_FOLDER / "penguins.csv"


def self_test(app: QApplication) -> int:
    with TemporaryDirectory(prefix="Treewright 自检 ", ignore_cleanup_errors=True) as folder:
        os.environ["TREEWRIGHT_HOME"] = folder  # The user's preferences and unsaved work stay as they are.
        test = _SelfTest(Path(folder))
        try:
            for step in test.steps():
                step()
                test.settle()
                print(f"ok: {step.__name__.replace('_', ' ')}", flush=True)
        except Exception:
            print(f"{traceback.format_exc()}The self-test FAILED.", file=sys.stderr)
            return 1
        finally:
            test.close()
    print(f"The self-test passed, with Qt's {app.platformName()} platform.")
    return 0


def _expect(holds: object, fault: str) -> None:
    if not holds:
        raise RuntimeError(fault)


class _SelfTest:
    def __init__(self, folder: Path) -> None:
        self.folder, self.model_file = folder, folder / "模型.pkl"
        self.kernels = set(cache_folder().glob("*.nbc"))
        self.faults: list[str] = []
        sys.excepthook = lambda _kind, error, _trace: self.faults.append("".join(traceback.format_exception(error)))
        self.window = MainWindow()
        self.session = self.window.session
        self.session.refused.connect(lambda message, _: self.faults.append(message))
        self.tick = QTimer(self.window, interval=20)
        self.tick.timeout.connect(self._refuse_dialogs)

    def steps(self) -> list[Callable[[], None]]:
        return [
            self.open_the_window,
            self.read_a_chinese_workbook,
            self.read_a_chinese_csv,
            self.grow_for_numbers,
            self.grow_and_prune_with_each_algorithm,
            self.show_every_tab,
            self.save_and_load,
            self.score,
            self.write_every_export,
            self.find_the_kernels_compiled,
        ]

    def settle(self) -> None:
        """Twice, because panes ask for more work in answer to the first."""
        deadline = monotonic() + PATIENCE_SECONDS
        for _ in range(2):
            QApplication.processEvents()
            while self.session.runner.jobs:
                _expect(monotonic() < deadline, "The window did not finish its work.")
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        _expect(not self.faults, "\n".join(self.faults))

    def close(self) -> None:
        self.window.hide()
        self.session.close()
        self.window.handover.close()

    def open_the_window(self) -> None:
        share_the_interpreter(self.window)
        self.tick.start()
        self.window.show()
        self.window.start()
        _expect(CHINESE_FAMILY in QFontDatabase.families(), "The Chinese font is missing.")
        for picture in ("icon.png", "theme/down.svg"):
            _expect(not QImage(str(RESOURCES / picture)).isNull(), f"{picture} cannot be shown.")
        _expect(HelpWindow(self.window).page.toPlainText(), "The manual is missing.")

    def read_a_chinese_workbook(self) -> None:
        self._open(SAMPLES_FOLDER / "信用评估.xlsx")

    def read_a_chinese_csv(self) -> None:
        path = self.folder / "客户 名单.csv"
        text = "所在城市;年龄;是否流失\n" + "".join(
            f"北京市;{age};没有\n上海市;{age};已经流失\n" for age in range(20, 40)
        )
        path.write_text(text, encoding="gb18030")
        self._open(path)
        _expect(self.session.target and "已经流失" in self.session.target.classes, "Chinese text was misread.")

    def grow_for_numbers(self) -> None:
        self._open(SAMPLES_FOLDER / "concrete.csv")

    def grow_and_prune_with_each_algorithm(self) -> None:
        self._open(PENGUINS)
        for algorithm in ALGORITHMS:
            for method in PRUNING_METHODS:
                self.session.change_settings("method", target="Species", algorithm=algorithm, prune=method)
                self._expect_a_tree(f"{algorithm} with {method}")

    def show_every_tab(self) -> None:
        self.session.select_node(0)
        for title in TABS:
            self.session.show_tab(title)
            self.settle()
            self.window.grab()  # Paints it, even where no screen asks for that.

    def save_and_load(self) -> None:
        saved = self.session.model
        self.session.ask(self.window.handover.work.saver(self.model_file), lambda _: None, "save", lasting=True)
        self.settle()
        self.window.handover.open_model(self.model_file)
        self._expect_a_tree("the saved model")
        _expect(
            saved and self.session.model and same_answers(saved, self.session.model), "The model came back changed."
        )

    def score(self) -> None:
        self._command("predict", "xlsx", str(PENGUINS))
        rows = list(csv.DictReader(io.StringIO(self._command("predict", "csv", str(PENGUINS)).decode("utf-8-sig"))))
        right = sum(row["prediction"] == row["Species"] for row in rows)
        _expect(right > 0.9 * len(rows), f"Only {right} of {len(rows)} penguins were scored rightly.")

    def write_every_export(self) -> None:
        for extension in FORMATS:
            self._command("export", extension)
        for dialect in DIALECTS:
            self._command("export", "sql", "--dialect", dialect)

    def find_the_kernels_compiled(self) -> None:
        compiled = sorted(file.name for file in set(cache_folder().glob("*.nbc")) - self.kernels)
        _expect(not (compiled and shipped_kernels()), f"The package had to compile {', '.join(compiled)}.")

    def _open(self, path: Path) -> None:
        self.window.open_path(path)
        self._expect_a_tree(path.name)

    def _expect_a_tree(self, cause: str) -> None:
        self.settle()
        model = self.session.model
        _expect(model and not self.session.is_stale and len(model.tree.parent) > 1, f"No tree came of {cause}.")
        self.window.grab()

    def _command(self, command: str, extension: str, *arguments: str) -> bytes:
        output = self.folder / f"{command}.{extension}"
        with redirect_stdout(io.StringIO()):
            code = command_line.run([command, str(self.model_file), *arguments, "-o", str(output)])
        _expect(code == 0 and output.stat().st_size, f"{output.name} was not written.")
        return output.read_bytes()

    def _refuse_dialogs(self) -> None:
        """Nobody is there to answer one."""
        if dialog := QApplication.activeModalWidget():
            self.faults.append(f"A dialog opened: {type(dialog).__name__} {dialog.property('text') or ''}")
            dialog.close()

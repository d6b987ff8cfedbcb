import runpy
import shutil
import subprocess
import sys

import pytest

from core.resources import ROOT

LAUNCHER = ROOT / "scripts" / "launch.py"


@pytest.fixture
def clone(tmp_path):
    """A project that needs no library, and whose app prints its environment, folder and arguments."""
    (folder := tmp_path / "my 克隆" / "scripts").mkdir(parents=True)
    shutil.copy(LAUNCHER, folder)
    require(folder.parent, [])
    app = "import os, sys; print(ascii([sys.prefix, os.getcwd(), sys.argv[1:]])); sys.exit(2)"
    (folder.parent / "main.py").write_text(app, encoding="utf-8")
    return folder.parent


def require(clone, libraries):
    project = f"[project]\ndependencies = {libraries}\noptional-dependencies = {{}}\n"
    (clone / "pyproject.toml").write_text(project, encoding="utf-8")


def launch(clone, *arguments):
    command = [sys.executable, clone / "scripts" / "launch.py", *arguments]
    return subprocess.run(command, cwd=clone.parent, capture_output=True, text=True, errors="replace")


def test_the_app_runs_in_its_own_environment_with_the_users_folder_arguments_and_exit_code(clone):
    ended = launch(clone, "inspect", "a 表.csv")
    assert ended.returncode == 2
    assert ended.stdout.strip() == ascii([str(clone / ".venv"), str(clone.parent), ["inspect", "a 表.csv"]])


def test_a_failed_installation_is_explained_and_tried_again(clone):
    require(clone, ["!not a requirement"])
    for _ in range(2):
        ended = launch(clone)
        assert (ended.returncode, ended.stdout) == (1, "")
        assert "could not be installed" in ended.stderr


def test_an_old_python_is_told_so(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        runpy.run_path(str(LAUNCHER))

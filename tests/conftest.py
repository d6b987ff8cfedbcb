"""Tests need no display, and leave nothing in the user's own folders."""

import os

import pytest

from core.progress import Progress
from core.study.warmup import warm_up

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    warm_up(Progress())  # Or every worker would compile the kernels.


@pytest.fixture(autouse=True)
def private_user_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TREEWRIGHT_HOME", str(tmp_path_factory.mktemp("home")))

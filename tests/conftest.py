"""Tests need no display, and leave nothing in the user's own folders."""

import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def private_user_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TREEWRIGHT_HOME", str(tmp_path_factory.mktemp("home")))

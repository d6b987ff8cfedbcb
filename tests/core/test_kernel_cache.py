import os
import subprocess
import sys

import pytest

from core import kernel_cache
from core.resources import ROOT


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A packaged app's kernels, and a cache folder that is worked out afresh."""
    (folder := tmp_path / "app" / "kernels-0123").mkdir(parents=True)
    (folder / "subtree.grow_nodes-1.nbc").write_bytes(b"code")
    (folder / "subtree.grow_nodes-1.nbc").chmod(0o444)
    monkeypatch.setattr(kernel_cache, "ROOT", folder.parent)
    monkeypatch.setattr(kernel_cache, "cache_folder", kernel_cache.cache_folder.__wrapped__)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return folder


def test_shipped_kernels_are_copied_once_to_where_numba_can_write(shipped, tmp_path):
    folder = kernel_cache.cache_folder()
    assert kernel_cache.is_compiled()
    assert list((tmp_path / "cache").iterdir()) == [folder]
    (copy,) = folder.iterdir()
    assert copy.stat().st_mode & 0o200
    copy.write_bytes(b"newer")
    assert (kernel_cache.cache_folder() / copy.name).read_bytes() == b"newer"


def test_shipped_kernels_serve_a_user_who_has_no_cache_folder(shipped, tmp_path):
    (tmp_path / "cache").touch()
    assert kernel_cache.is_compiled()


def test_portable_kernels_are_found_again_after_the_app_moves(tmp_path):
    source = "from core.kernels import kernel\n\n@kernel\ndef double(x):\n    return 2 * x\n"
    code = "from moved import double; print(double(2), len(double.stats.cache_hits))"
    variables = os.environ | kernel_cache.portable_environment() | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    for place, hits in (("here", 0), ("那里 there", 1)):
        (folder := tmp_path / place).mkdir()
        (folder / "moved.py").write_text(source, encoding="utf-8")
        variables["PYTHONPATH"] = str(folder)
        assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=variables).split() == [
            b"4",
            b"%d" % hits,
        ]

import errno
import os

import pytest

from core.errors import Cancelled, UserError
from core.files import atomic_write, refuse_replacing


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "out.csv").write_bytes(b"old")
    return path


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    ("call", "stand_in", "words"),
    [
        ("fsync", failing(errno.ENOSPC), "disk is full"),
        ("replace", failing(errno.EACCES), "open in another program"),
        ("access", lambda *_: False, "read-only"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_the_old_file(old, monkeypatch, call, stand_in, words):
    monkeypatch.setattr(os, call, stand_in)
    with pytest.raises(UserError, match=words), atomic_write(old) as stream:
        stream.write(b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_cancelling_leaves_the_old_file(old):
    with pytest.raises(Cancelled), atomic_write(old) as stream:
        stream.write(b"new")
        raise Cancelled
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_new_file_keeps_the_permissions_of_the_old(old):
    old.chmod(0o600)
    mode = old.stat().st_mode
    with atomic_write(old) as stream:
        stream.write(b"new")
    assert (old.read_bytes(), old.stat().st_mode) == (b"new", mode)


@pytest.mark.parametrize(("name", "words"), [("nowhere/out.csv", "folder does not exist"), ("", "name of a folder")])
def test_a_bad_place_is_named(tmp_path, name, words):
    with pytest.raises(UserError, match=words), atomic_write(tmp_path / name):
        pass


def test_an_input_is_recognised_under_another_name(old):
    (link := old.with_name("link.csv")).hardlink_to(old)
    refuse_replacing(old.with_name("other.csv"), old, None)
    with pytest.raises(UserError, match="would replace"):
        refuse_replacing(link, old)

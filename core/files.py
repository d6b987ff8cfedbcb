"""Writing files so that a failure leaves the old one whole, and recognising a file again."""

import errno
import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from core.errors import UserError

_REMEDIES = {
    errno.ENOSPC: "the disk is full. Free some space or choose another disk",
    errno.ENOENT: "its folder does not exist. Choose another folder",
    errno.EISDIR: "that is the name of a folder. Choose another name",
    errno.EROFS: "the disk is read-only. Choose another folder",
    errno.EACCES: "it is open in another program, such as Excel, or it or its folder is read-only. "
    "Close it there, or choose another name or folder",
}


@contextmanager
def atomic_write(path: Path | str) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place only once every byte is on disk."""
    final = Path(os.path.realpath(path))  # A link keeps pointing at the file.
    draft = final.parent / f".{uuid.uuid4().hex[:12]}.part"
    try:
        if final.exists() and not (final.is_file() and os.access(final, os.W_OK)):
            raise OSError(errno.EISDIR if final.is_dir() else errno.EACCES, "")
        with draft.open("xb") as stream:
            with suppress(OSError):  # A private file stays private.
                shutil.copymode(final, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(final)
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, f"{error.strerror or error}. Choose another name or folder")
        raise UserError(f'Could not write "{path}": {remedy}.') from error
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_replacing(output: Path, *inputs: Path | None) -> None:
    """Stop an output from taking the place of a file that it is made from, under any spelling of its path."""
    for source in filter(None, inputs):
        with suppress(OSError):
            if output.samefile(source):
                raise UserError(f'Writing "{output}" would replace a file that it is made from. Choose another name.')


def fingerprint(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()

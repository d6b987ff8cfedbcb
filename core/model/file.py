"""The model file: a pickle of plain data with a format version and a checksum. Reading it runs nothing."""

import hashlib
import io
import pickle
import pickletools
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
import numpy as np

from core import VERSION
from core.errors import UserError
from core.files import atomic_write

MODEL_SUFFIX = ".pkl"
FORMAT = "Treewright model"
FORMAT_VERSION = 2
MOST_BYTES = 1 << 30

# Nothing here names a class, calls anything or refers to an earlier object, so a file is no larger than it looks.
_CONTAINERS = {"PROTO", "FRAME", "STOP", "MARK", "EMPTY_DICT", "SETITEM", "SETITEMS", "EMPTY_LIST", "APPEND", "APPENDS"}
_SCALARS = {"NONE", "NEWTRUE", "NEWFALSE", "BININT", "BININT1", "BININT2", "LONG1", "BINFLOAT"}
_STRINGS = {"SHORT_BINUNICODE", "BINUNICODE", "SHORT_BINBYTES", "BINBYTES"}
_PLAIN_OPCODES = _CONTAINERS | _SCALARS | _STRINGS

Content = TypeVar("Content")


class Damaged(UserError):
    def __init__(self, path: Path, fault: object) -> None:
        super().__init__(
            f'The model "{path.name}" is damaged ({str(fault)[:200]}). Use another copy, or grow and save it again.'
        )


def write_model_file(content: object, path: Path) -> None:
    """Save dataclasses, arrays and plain values."""
    packed = msgspec.msgpack.encode(content, enc_hook=_from_numpy)
    if len(packed) > MOST_BYTES // 2:
        raise UserError("This tree is too large to save. Prune it or limit its leaves.")
    document = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "checksum": hashlib.sha256(packed).hexdigest(),
        "content": msgspec.msgpack.decode(packed),
    }
    with atomic_write(path) as stream:
        pickler = pickle.Pickler(stream, protocol=4)
        pickler.fast = True  # No memo.
        pickler.dump(document)


def read_model_file(path: Path, content_type: type[Content]) -> tuple[Content, int]:
    """The content and its format. Every value has its annotated type; the caller checks that they fit together."""
    try:
        with path.open("rb") as stream:
            version = _version(stream.read(200), path)
            if stream.seek(0, io.SEEK_END) > MOST_BYTES:
                raise Damaged(path, "it is larger than any model")
            stream.seek(0)
            data = stream.read()
    except OSError as error:
        raise UserError(f'Could not open the model "{path}": {error.strerror}. Check its name and folder.') from error
    try:
        if any(opcode.name not in _PLAIN_OPCODES for opcode, _, _ in pickletools.genops(data)):
            raise ValueError("it holds more than plain data")
        document = pickle.loads(data)
        packed = msgspec.msgpack.encode(document["content"])
        if hashlib.sha256(packed).hexdigest() != document["checksum"]:
            raise ValueError("it has changed since it was saved")
        return msgspec.msgpack.decode(packed, type=content_type, dec_hook=_to_numpy), version
    except Exception as error:  # Pickle does not limit what it raises on bad input.
        raise Damaged(path, error) from error


def _version(start: bytes, path: Path) -> int:
    """Read the first two entries without unpickling, so that any later format can still be told apart."""
    values = (value for opcode, value, _ in pickletools.genops(start) if opcode.name in _SCALARS | _STRINGS)
    try:
        *labels, version = islice(values, 4)
    except ValueError:
        labels, version = [], None
    if labels != ["format", FORMAT, "version"] or not isinstance(version, int) or version < 1:
        raise UserError(f'"{path.name}" is not a Treewright model, or it is damaged. Choose a file saved by this app.')
    if version > FORMAT_VERSION:
        raise UserError(
            f'"{path.name}" has a newer format ({version}) than Treewright {VERSION} reads ({FORMAT_VERSION}). '
            "Update Treewright to open it."
        )
    return version


def _from_numpy(value: np.ndarray | np.generic) -> object:
    if isinstance(value, np.generic):
        return value.item()
    return {"dtype": value.dtype.str, "shape": value.shape, "bytes": value.tobytes()}


def _to_numpy(annotation: type, plain: dict[str, Any]) -> np.ndarray:
    (wanted,) = get_args(get_args(annotation)[-1])
    stored = np.frombuffer(plain["bytes"], np.dtype(str(plain["dtype"]))).reshape(plain["shape"])
    return stored != 0 if wanted is np.bool_ else stored.astype(wanted, casting="same_kind")

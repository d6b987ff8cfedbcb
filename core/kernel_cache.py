"""Where compiled kernels are kept between launches. The packaged app comes with them already compiled."""

import atexit
import hashlib
import os
import platform
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType

import platformdirs

from core.resources import APP_NAME, ROOT

_CORE = Path(__file__).parent
_HOLD_CONSTANTS = ("layout.py", "tree.py")


def user_cache() -> Path:
    return platformdirs.user_cache_path(APP_NAME, appauthor=False)


def shipped_kernels() -> Path | None:
    return next(ROOT.glob("kernels-*"), None)


@cache
def cache_folder() -> Path:
    base = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache())
    if not (shipped := shipped_kernels()):
        return base / f"kernels-{_digest_of_sources()}"
    try:
        return _writable_copy(shipped, base)
    except OSError:  # An account with no home folder, such as a scheduled job's.
        base = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, base, ignore_errors=True)
        return _writable_copy(shipped, base)


def is_compiled() -> bool:
    return any(cache_folder().rglob("*grow_nodes*.nbc"))


def portable_environment() -> dict[str, str]:
    """Makes numba's code fit every machine of this kind, wherever the app is put. NumPy needs the same processor."""
    return {
        "NUMBA_CPU_NAME": "x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_LOCATOR_CLASSES": f"{__name__}.{PortableLocator.__name__}",
    }


class PortableLocator:
    """numba's own locators go by the app's path, which changes when it is moved, and on macOS at each launch."""

    def __init__(self, function: FunctionType) -> None:
        self._line = function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: FunctionType, _file: str) -> "PortableLocator":
        return cls(function)

    def ensure_cache_path(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> None:
        """The folder's name already stands for the sources."""

    def get_disambiguator(self) -> str:
        return str(self._line)


def _digest_of_sources() -> str:
    """Of all the kernels: numba does not notice when a callee in another file changes."""
    digest = hashlib.sha256((_CORE / "kernels.py").read_bytes())
    for file in sorted(file for layer in ("tree", "growing", "pruning") for file in (_CORE / layer).glob("*.py")):
        text = file.read_bytes()
        if b"core.kernels" in text or file.name in _HOLD_CONSTANTS:
            digest.update(text)
    return digest.hexdigest()[:12]


def _writable_copy(shipped: Path, base: Path) -> Path:
    """numba writes beside the kernels that it reads, and the app's own folder may be read-only."""
    folder = base / shipped.name
    if not folder.is_dir():
        base.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=base))
        for file in shipped.iterdir():
            shutil.copyfile(file, draft / file.name)
        with suppress(OSError):  # Another launch got there first.
            draft.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
    return folder

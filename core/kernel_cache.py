"""Where compiled kernels are kept between launches."""

import hashlib
import os
from functools import cache
from pathlib import Path

import platformdirs

from core.resources import APP_NAME

_CORE = Path(__file__).parent
_HOLD_CONSTANTS = ("layout.py", "tree.py")


@cache
def cache_folder() -> Path:
    """Named after the text of all the kernels: numba does not notice when a callee in another file changes."""
    digest = hashlib.sha256((_CORE / "kernels.py").read_bytes())
    for file in sorted(file for layer in ("tree", "growing", "pruning") for file in (_CORE / layer).glob("*.py")):
        text = file.read_bytes()
        if b"core.kernels" in text or file.name in _HOLD_CONSTANTS:
            digest.update(text)
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path(APP_NAME, appauthor=False)
    return Path(base) / f"kernels-{digest.hexdigest()[:12]}"


def is_compiled() -> bool:
    return any(cache_folder().rglob("*grow_nodes*.nbc"))

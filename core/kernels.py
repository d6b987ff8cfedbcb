"""How every compiled kernel is built."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from core.kernel_cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(cache_folder())  # type: ignore[attr-defined]
numba.config.LOOP_VECTORIZE = 0  # type: ignore[attr-defined]  # Our loops are gathers or a few classes long.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_INNER_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True, "_nrt": False}

# Inside a kernel this is a plain int. Casting to it also spares a callee a second compilation for a literal.
int64 = cast(type[int], np.int64)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Compile a function that only kernels call and that allocates nothing. It is inlined, without a wrapper or
    reference counts, as passing a dozen arrays would cost more than a small node's work."""
    return cast(Function, numba.njit(**_INNER_OPTIONS)(function))

"""How every compiled kernel is built."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from core.kernel_cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(cache_folder())  # type: ignore[attr-defined]
numba.config.LOOP_VECTORIZE = 0  # type: ignore[attr-defined]  # Our loops are gathers or a few classes long.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Compile a function that only kernels call and that allocates nothing. Skipping the wrappers and the reference
    counts makes it quicker both to compile and to call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, _nrt=False, **_OPTIONS)(function))

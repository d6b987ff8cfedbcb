"""Running GIL-free work on every core."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Each busy thread holds its own copy of the rows, so memory, not cores, sets the ceiling.
CORES = min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
_LEAST_ROWS_FOR_THREADS = 5_000


def threads_for(rows: int, most: int = CORES) -> int:
    """On few rows, starting threads costs more than it saves."""
    return most if rows >= _LEAST_ROWS_FOR_THREADS else 1


def in_parallel(work: Callable[[Item], Outcome], items: Iterable[Item], threads: int = CORES) -> list[Outcome]:
    """Apply `work` to each item, keeping their order."""
    if threads <= 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))

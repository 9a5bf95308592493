"""Threads. They gain only over kernels and NumPy calls that release the GIL."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> list[Result]:
    """`function` of each item, in the items' order, on up to `jobs` threads."""
    if jobs <= 1 or len(items) <= 1:
        return [function(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor  # small runs are spared its import

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(function, items))


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """`range(count)` cut into (start, stop) pieces of at most `size`."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]

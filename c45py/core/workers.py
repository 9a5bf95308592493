"""Threads. They gain only over kernels and NumPy calls that release the GIL."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_JOBS = 256
SECONDS_BEFORE_THREADS = 0.03


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> list[Result]:
    """`function` of each item, in the items' order, on up to `jobs` threads."""
    if jobs <= 1 or len(items) <= 1:
        return [function(item) for item in items]
    from concurrent.futures import ThreadPoolExecutor  # small runs are spared its import

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(function, items))


def streamed_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int, long: bool = False
) -> Iterator[Result]:
    """The same, but only a few results ahead of the reader, and with no threads until the work is or proves `long`."""
    rest = iter(items)
    started = time.monotonic()
    for item in rest:
        yield function(item)
        if jobs > 1 and (long or time.monotonic() - started > SECONDS_BEFORE_THREADS):
            break
    else:
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(jobs)
    ahead: deque[Future[Result]] = deque()
    try:
        for item in rest:
            ahead.append(pool.submit(function, item))
            if len(ahead) > 2 * jobs:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def in_background(function: Callable[[], Result]) -> Callable[[], Result]:
    """Start a function on a thread. Calling what is returned waits for its result."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(1)
    future = pool.submit(function)
    pool.shutdown(wait=False)
    return future.result


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """`range(count)` cut into (start, stop) pieces of at most `size`."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def slices(count: int, size: int) -> list[slice]:
    return [slice(*span) for span in spans(count, size)]

"""Worker processes, for learners that spend their time in Python, where threads would only take turns."""

import os
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from c45py.core.errors import InputError

Result = TypeVar("Result")

_task: Callable[[int], Any]
"""Set only in a worker."""


def forked_map(task: Callable[[int], Result], count: int, jobs: int) -> Iterator[Result]:
    """`task` of each number below `count`, in order. Workers inherit its data, so only the results are copied."""
    if jobs <= 1:
        yield from map(task, range(count))
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        with ProcessPoolExecutor(min(jobs, count), get_context("fork"), _start_worker, (task,)) as pool:
            yield from pool.map(_run, range(count))
    except BrokenProcessPool:
        raise InputError("c45py: a worker was killed, perhaps for want of memory; try fewer --jobs") from None


def _start_worker(task: Callable[[int], Any]) -> None:
    global _task
    _task = task
    try:
        threading.Thread(target=_end_with_parent, daemon=True).start()
    except RuntimeError:  # no memory for a thread; the parent says so, where the pool would print a traceback
        os._exit(1)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(number: int) -> Any:
    return _task(number)

"""The one way to run independent tasks. Threads gain only over kernels and NumPy calls that release the GIL."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from c45py.core.errors import InputError, setting
from c45py.core.run import Pause, Run

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")
Shared = TypeVar("Shared")

SECONDS_BEFORE_WORKERS = 0.03
# The system still lists a thread for a moment after it has been joined.
SECONDS_FOR_THREADS_TO_END = 0.02

_inherited: Callable[[Any], Any]
"""Set only in a forked worker."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def streamed_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int,
    *,
    long: bool = False,
    ahead: int = 0,
    forked: Pause | None = None,
) -> Iterator[Result]:
    """`function` of each item, in order, working only a few results `ahead` of the reader.

    No worker starts until the work is, or proves, `long`. For work that spends its time in Python, the workers can be
    processes, `forked` during that pause if it is safe. They inherit the function's data, so only the items and the
    results are copied.
    """
    rest = iter(items)
    started = time.monotonic()
    while jobs <= 1 or not (long or time.monotonic() - started > SECONDS_BEFORE_WORKERS):
        for item in rest:
            yield function(item)
            break
        else:
            return
    from concurrent.futures import BrokenExecutor, ThreadPoolExecutor  # small runs are spared the import

    processes = _forked_pool(function, jobs, forked) if forked else None
    pool = processes or ThreadPoolExecutor(jobs)
    pending: deque[Future[Result]] = deque()
    try:
        for item in rest:
            pending.append(pool.submit(_call_inherited if processes else function, item))
            if len(pending) > max(ahead, 2 * jobs):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise InputError(f"a worker was killed, perhaps for want of memory; try fewer {setting('jobs')}") from None
    finally:
        pool.shutdown(wait=not pending, cancel_futures=True)


def parallel_map(function: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> list[Result]:
    """The same for a list of tasks that are known to be worth threads."""
    return list(streamed_map(function, items, min(jobs, len(items)), long=True, ahead=len(items)))


def prepared_map(
    prepare: Callable[[Shared, int], Callable[[Item], Result]],
    shared: Shared,
    items: Sequence[Item],
    run: Run,
    *,
    long: bool = False,
    ahead: int = 0,
    forked: bool = False,
) -> Iterator[Result]:
    """The same for tasks that may go to the run's executor, and so must pickle.

    Each process that takes part calls `prepare` once, with what the tasks share and the threads that it may use.
    """
    if run.executor and len(items) > 1:
        return run.executor(prepare, shared, items)
    function, jobs = prepare(shared, run.jobs), min(run.jobs, len(items))
    return streamed_map(function, items, jobs, long=long, ahead=ahead, forked=run.pause if forked else None)


def in_background(function: Callable[[], Result]) -> Callable[[], Result]:
    """Start one task on a thread. Calling what is returned waits for its result."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(1)
    future = pool.submit(function)
    pool.shutdown(wait=False)
    return future.result


def _forked_pool(function: Callable[[Any], Any], jobs: int, pause: Pause) -> "Executor | None":
    """None unless this is the only thread: a lock that another one held would never be released in the fork."""
    with pause():
        if not _is_only_thread():
            return None
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        pool = ProcessPoolExecutor(jobs, get_context("fork"), _start_worker, (function,))
        pool.submit(int)  # forks every worker now, and only then starts the pool's own threads
        return pool


def _is_only_thread() -> bool:
    """Libraries start threads that Python does not know of, and only Linux lists them."""
    threads, deadline = "/proc/self/task", time.monotonic() + SECONDS_FOR_THREADS_TO_END
    if sys.platform != "linux" or not os.path.isdir(threads):
        return False
    while len(os.listdir(threads)) > 1:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.001)
    return True


def _start_worker(function: Callable[[Any], Any]) -> None:
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _inherited
    _inherited = function
    try:
        threading.Thread(target=end_with_parent, daemon=True).start()
    except RuntimeError:  # no memory for a thread; the parent says so, where the pool would print a traceback
        os._exit(1)


def _call_inherited(item: Any) -> Any:
    return _inherited(item)


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """`range(count)` cut into (start, stop) pieces of at most `size`."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def slices(count: int, size: int) -> list[slice]:
    return [slice(*span) for span in spans(count, size)]

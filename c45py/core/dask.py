"""The tasks of `workers.prepared_map`, on a Dask cluster.

Dask sees only pickles and the standard library. So the scheduler needs no c45py, and a worker that lacks it fails a
task, where it would otherwise die of a message that it cannot read.
"""

import pickle
import pkgutil
import re
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import zip_longest
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from c45py import __version__
from c45py.core.errors import InputError
from c45py.core.run import NoteObserver, Run
from c45py.core.text import shown

Loader: TypeAlias = Callable[[], Any]

SECONDS_TO_CONNECT = 5
SECONDS_TO_ANSWER = 30
SECONDS_BETWEEN_CHECKS = 3

# On a worker: each job's function, for as long as Dask keeps the job there.
_prepared: WeakKeyDictionary[Loader, dict[Loader, Callable[[Any], Any]]] = WeakKeyDictionary()
_preparing = threading.Lock()


@contextmanager
def on_dask(run: Run, cluster: Any) -> Iterator[Run]:
    """The run with an executor. `cluster` is a scheduler's address, or a client, which is left open."""
    try:
        from distributed import Client
    except ModuleNotFoundError:
        raise InputError("a Dask cluster needs an extra; install it with: pip install 'c45py[dask]'") from None
    if not isinstance(cluster, str | Client):
        raise TypeError(f"executor= takes a Dask client or a scheduler's address, not a {type(cluster).__name__}")
    with ExitStack() as stack:
        client = stack.enter_context(_connection(Client, cluster)) if isinstance(cluster, str) else cluster
        executor = DaskExecutor(client, run.note)
        stack.callback(executor.release)
        yield run._replace(executor=executor)
        if not executor.sent:
            run.note("the Dask cluster was not used: it takes only several folds, or a forest's trees")


def _connection(connect: Callable[..., Any], address: str) -> Any:
    if not re.fullmatch(r"(\w+://)?(\[.+\]|[^\s:/]+):\d{1,5}", address):  # Dask would fill in what is missing
        raise InputError(f"{shown(address)} is not a Dask scheduler's address, which is like tcp://HOST:PORT")
    # Dask would wait for ever on a scheduler that is suspended, since its port still accepts the connection.
    client = _on_daemon_thread(partial(connect, address, timeout=SECONDS_TO_CONNECT, set_as_default=False))
    try:
        return client.result(2 * SECONDS_TO_CONNECT)
    except OSError:
        raise InputError(f"{address}: no Dask scheduler answers; start one, or check the address") from None
    except (ValueError, TypeError, RuntimeError) as error:  # an unknown protocol, or no certificates for it
        raise InputError(f"{address}: Dask cannot connect: {error}") from None


def _on_daemon_thread(call: Callable[[], Any]) -> Future[Any]:
    """For a call that may never return, and must not keep the process alive."""
    outcome: Future[Any] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return outcome


class DaskExecutor:
    def __init__(self, client: Any, note: NoteObserver) -> None:
        self.client, self.note = client, note
        self.address = client.scheduler.address if client.scheduler else "the client"
        self.sent: dict[int, tuple[object, Any]] = {}
        """By its `id`: each thing that was sent, and its future."""
        self.has_waited = False
        with self._explained():
            self._check_workers()

    def __call__(self, prepare: Callable[..., Any], shared: Any, items: Sequence[Any]) -> Iterator[Any]:
        futures: deque[Any] = deque()
        try:
            with self._explained():
                task, inputs = _portable_task(), (self._send(prepare), self._send(shared))
                # Dask would begin with all the tasks on the one worker that has the inputs.
                threads = [worker for worker, count in self._threads().items() for _ in range(count)]
                for item, worker in zip_longest(items, threads[: len(items)]):
                    place = {"workers": worker, "allow_other_workers": True} if worker else {}
                    futures.append(self.client.submit(task, *inputs, item, pure=False, **place))
            while futures:
                with self._explained():
                    result = self._result(futures[0])
                futures.popleft().release()
                yield pickle.loads(result)
        finally:
            for future in futures:
                future.release()

    def release(self) -> None:
        for _, future in self.sent.values():
            future.release()

    def _send(self, value: object) -> Any:
        """As a task, which the scheduler keeps. What is scattered instead is lost with the workers that have it."""
        if id(value) not in self.sent:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                loader = self.client.submit(partial, pickle.loads, pickle.dumps(value, 5), pure=False)
            self.sent[id(value)] = value, loader
        return self.sent[id(value)][1]

    def _result(self, future: Any) -> Any:
        fetched = _on_daemon_thread(future.result)  # even a finished task's result can be lost with its worker
        while not wait([fetched], SECONDS_BETWEEN_CHECKS).done:
            if not self._threads() and not self.has_waited:
                self.has_waited = True
                self.note(f"the Dask scheduler at {self.address} has no workers; waiting for one")
        return fetched.result()

    def _threads(self) -> dict[str, int]:
        if self.client.status != "running":
            raise ConnectionError
        return dict(self.client.sync(self.client.scheduler.ncores_running, callback_timeout=SECONDS_TO_ANSWER))

    def _check_workers(self) -> None:
        self._threads()
        for worker, found in self._on_workers("sys:hexversion").items():
            if found >> 16 != sys.hexversion >> 16:
                theirs, ours = (f"{each >> 24}.{each >> 16 & 255}" for each in (found, sys.hexversion))
                raise InputError(f"the Dask worker {worker} runs Python {theirs}, and this is {ours}; use the same")
        for worker, found in self._on_workers("c45py:__version__").items():
            if found != __version__:
                has = f"has c45py {found}" if isinstance(found, str) else "lacks c45py"
                raise InputError(f"the Dask worker {worker} {has}; install c45py {__version__} there, and restart it")
        if others := {str(each) for each in self._on_workers("numpy:__version__").values()} - {np.__version__}:
            self.note(f"a Dask worker has NumPy {min(others)}, and this is {np.__version__}, so results may differ")

    def _on_workers(self, name: str) -> dict[str, Any]:
        """What each has under that name, or the error. One that has just died is left out."""
        found = self.client.run(pkgutil.resolve_name, name, on_error="return", callback_timeout=SECONDS_TO_ANSWER)
        return {worker: each for worker, each in sorted(found.items()) if not isinstance(each, OSError)}

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            try:
                yield
            except ImportError as error:
                self._check_workers()  # one may have joined since
                raise InputError(f"a Dask worker cannot do its task: {error}") from None
        except KilledWorker:
            raise InputError("each Dask worker that took one of the tasks died, perhaps for want of memory") from None
        except Exception as error:
            if self.client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise InputError(f"{self.address}: the connection to the Dask scheduler is lost") from None


def _portable_task() -> Callable[[Loader, Loader, Any], Any]:
    """A nested function travels as its code, so that it can run before c45py is known to be there."""
    version, runner = __version__, f"{__name__}:{run_task.__name__}"

    def c45py_task(prepare: Loader, shared: Loader, item: Any) -> Any:
        if pkgutil.resolve_name("c45py:__version__") != version:
            raise ImportError(f"it does not have c45py {version}")
        return pkgutil.resolve_name(runner)(prepare, shared, item)

    return c45py_task


def run_task(prepare: Loader, shared: Loader, item: Any) -> bytes:
    """On a worker, whose own threads take a task each."""
    with _preparing:
        functions = _prepared.setdefault(prepare, {})
        if shared not in functions:
            functions[shared] = prepare()(shared(), 1)
    return pickle.dumps(functions[shared](item), 5)

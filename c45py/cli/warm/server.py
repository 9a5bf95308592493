"""The process that has c45py loaded. It forks ahead of each client, and tells the client how the fork ended."""

import ctypes
import gc
import os
import pkgutil
import select
import signal
import socket
import tempfile
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

import c45py
from c45py.cli.warm.client import as_bytes
from c45py.cli.warm.fork import LIBC, close_all_but, serve
from c45py.core.workers import available_cores

# These need an extra, take long to load, or run when imported.
NOT_LOADED = ("__main__", "api", "estimators", "frames", "binary", "plot", "canvas")
LIBRARIES = (
    *("concurrent.futures.process", "concurrent.futures.thread", "difflib", "encodings.cp437"),
    *("multiprocessing.popen_fork", "multiprocessing.synchronize", "numpy.ma", "numpy.random"),
)
PIDFD_OPEN = 434
# Python rewrites a function's code once it has run so often, and that is better not done in every fork.
REHEARSALS = 8
LARGEST_REUSED = 30 << 20


def start_server(installation: str) -> str:
    """Start one that lasts as long as this process, whatever it goes on to execute. Return its address.

    The socket's file is deleted at once, and is reached through the server's descriptor of it. So nothing can be left
    behind, and only the same user can connect.
    """
    with socket.socket(socket.AF_UNIX) as listener, tempfile.TemporaryDirectory() as folder:
        place = os.open(folder, os.O_PATH)
        listener.bind(f"/proc/self/fd/{place}/socket")  # the folder's own path may be too long for a socket
        listener.listen(socket.SOMAXCONN)
        file, command = os.open("socket", os.O_PATH, dir_fd=place), _process_descriptor(os.getpid())
        reading, writing = os.pipe()
        if not (parent := os.fork()):
            try:
                # A grandchild, since the command may wait for all of its children.
                if pid := os.fork():
                    os.write(writing, b"%d" % pid)
                else:
                    _detach({listener.fileno(), file, command})
                    _serve(listener, command, installation)
            finally:
                os._exit(0)
        os.close(writing)
        address = f"/proc/{os.read(reading, 20).decode()}/fd/{file}"
        with suppress(ChildProcessError):  # if SIGCHLD is ignored
            os.waitpid(parent, 0)
    return address


def _process_descriptor(pid: int) -> int:
    """It becomes readable when the process ends. conda-forge's Pythons are built without `os.pidfd_open`."""
    descriptor: int = LIBC.syscall(PIDFD_OPEN, pid, 0)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), "pidfd_open")
    return descriptor


def _detach(kept: set[int]) -> None:
    """Hold no pipe or folder open, and take no signal that is meant for the command."""
    os.setpgid(0, 0)
    os.chdir("/")
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    close_all_but(kept)


class _Fork(NamedTuple):
    pid: int
    process: int
    """A descriptor of it."""
    connection: socket.socket
    """To its client; or to itself, while it waits for one."""


def _serve(listener: socket.socket, command: int, installation: str) -> None:
    """Runs that the command leaves in the background are seen to their end."""
    _load()
    spare: _Fork | None = None
    forks: dict[int, _Fork] = {}  # each by a descriptor of its process, and by that of its connection
    watched = select.poll()
    for descriptor in (listener.fileno(), command):
        watched.register(descriptor, select.POLLIN)
    while forks or listener.fileno() >= 0:
        ready, _ = watched.poll()[0]
        if ready == listener.fileno():
            if fork := _hand_over(listener, spare, installation):
                for descriptor, events in ((fork.process, select.POLLIN), (fork.connection.fileno(), select.POLLHUP)):
                    forks[descriptor] = fork
                    watched.register(descriptor, events)
            spare = None
            continue
        watched.unregister(ready)
        if ready == command:
            watched.unregister(listener)
            listener.close()
        elif ready == (fork := forks.pop(ready)).connection.fileno():
            os.kill(fork.pid, signal.SIGKILL)  # as its client has been
        else:
            if forks.pop(fork.connection.fileno(), None):
                watched.unregister(fork.connection)
            with fork.connection, suppress(OSError):
                fork.connection.send(as_bytes(_status_of(fork)))
            # The next client is starting now, and unless other runs are in hand, that leaves a core idle.
            spare = spare or _fork_ahead(installation, not forks and available_cores() > 1)


def _fork_ahead(installation: str, rehearses: bool) -> _Fork | None:
    """None if processes or descriptors are short."""
    with suppress(OSError):
        ours, theirs = socket.socketpair()
        with theirs:  # closing it makes room for the descriptor of the process
            pid = os.fork() or serve(theirs, installation, _rehearse if rehearses else None)
        return _Fork(pid, _process_descriptor(pid), ours)
    return None


def _hand_over(listener: socket.socket, fork: _Fork | None, installation: str) -> _Fork | None:
    """Give a fork the next client. Failing that, hang up: the client then runs cold, and the other runs go on."""
    with suppress(OSError):
        connection = listener.accept()[0]  # first, since a new fork could take the last descriptor at every try
        if fork := fork or _fork_ahead(installation, False):
            with fork.connection:
                socket.send_fds(fork.connection, [b"!"], [connection.fileno()])
            return fork._replace(connection=connection)
    if fork:
        fork.connection.close()  # which ends it
        _status_of(fork)
    return None


def _status_of(fork: _Fork) -> int:
    os.close(fork.process)
    return os.waitstatus_to_exitcode(os.waitpid(fork.pid, 0)[1])


def _rehearse() -> None:
    from c45py.cli.warm.rehearsal import rehearse  # the command does not wait for the imports

    rehearse()


def _load() -> None:
    ours = [module.name for module in pkgutil.walk_packages(c45py.__path__, "c45py.")]
    for name in (*LIBRARIES, *(name for name in ours if not any(word in name for word in NOT_LOADED))):
        import_module(name)
    bytes(LARGEST_REUSED)  # once glibc has freed such a block, it reuses smaller ones, and does not map each anew
    for _ in range(REHEARSALS):
        _rehearse()
    gc.collect()
    gc.freeze()  # so that no collection in a fork copies these pages

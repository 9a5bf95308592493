"""The process that has c45py loaded. It forks for each client, and tells the client how the fork ended."""

import ctypes
import gc
import os
import pkgutil
import select
import signal
import socket
import tempfile
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import NamedTuple

import c45py
from c45py.cli.warm.client import as_bytes
from c45py.cli.warm.fork import close_all_but, serve

# These need an extra, take long to load, or run when imported.
NOT_LOADED = ("__main__", "api", "estimators", "frames", "binary", "plot", "canvas")
LIBRARIES = ("concurrent.futures.thread", "difflib", "encodings.cp437", "numpy.ma", "numpy.random")
PIDFD_OPEN = 434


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
    descriptor: int = ctypes.CDLL(None, use_errno=True).syscall(PIDFD_OPEN, pid, 0)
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
    connection: socket.socket


def _serve(listener: socket.socket, command: int, installation: str) -> None:
    """Runs that the command leaves in the background are seen to their end."""
    _load()
    forks: dict[int, _Fork] = {}  # each by a descriptor of its process, and by that of its connection
    watched = select.poll()
    for descriptor in (listener.fileno(), command):
        watched.register(descriptor, select.POLLIN)
    while forks or listener.fileno() >= 0:
        ready, _ = watched.poll()[0]
        if ready == listener.fileno():
            if started := _start_fork(listener, installation):
                process, fork = started
                for descriptor, events in ((process, select.POLLIN), (fork.connection.fileno(), select.POLLHUP)):
                    forks[descriptor] = fork
                    watched.register(descriptor, events)
            continue
        watched.unregister(ready)
        if ready == command:
            watched.unregister(listener)
            listener.close()
        elif ready == (fork := forks.pop(ready)).connection.fileno():
            os.kill(fork.pid, signal.SIGKILL)  # as its client has been
        else:
            os.close(ready)
            if forks.pop(fork.connection.fileno(), None):
                watched.unregister(fork.connection)
            status = os.waitstatus_to_exitcode(os.waitpid(fork.pid, 0)[1])
            with fork.connection, suppress(OSError):
                fork.connection.send(as_bytes(status))


def _start_fork(listener: socket.socket, installation: str) -> tuple[int, _Fork] | None:
    """Short of processes or descriptors, hang up. The client then runs cold, and the other runs go on."""
    with suppress(OSError), ExitStack() as failure:
        connection = failure.enter_context(listener.accept()[0])
        os.close(os.dup(connection.fileno()))  # once there is a fork, there must be room for its descriptor
        pid = os.fork() or serve(connection, installation)
        failure.pop_all()
        return _process_descriptor(pid), _Fork(pid, connection)
    return None


def _load() -> None:
    ours = [module.name for module in pkgutil.walk_packages(c45py.__path__, "c45py.")]
    for name in (*LIBRARIES, *(name for name in ours if not any(word in name for word in NOT_LOADED))):
        import_module(name)
    gc.collect()
    gc.freeze()  # so that no collection in a fork copies these pages

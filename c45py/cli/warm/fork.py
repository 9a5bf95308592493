"""A fork of the server takes on all that its client's process has, and runs the client's command line."""

import ctypes
import fcntl
import marshal
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TextIO

from c45py.cli.main import run_as_process
from c45py.cli.warm.client import NUMBER_SIZE, as_bytes, peer

LIBC = ctypes.CDLL(None, use_errno=True)
PR_SET_PDEATHSIG = 1
MOST_DESCRIPTORS = 253
USUAL_DESCRIPTORS = 1024
# What a process cannot simply take on from another. If any of it differs, the client runs cold.
SAME_STATUS = ("Uid", "Gid", "Groups", "Cpus_allowed", "CapEff", "NoNewPrivs", "Seccomp")
SAME_FILES = ("limits", "cgroup")
SAME_PLACES = ("root", "ns/mnt")


def serve(server: socket.socket, installation: str, rehearse: Callable[[], None] | None) -> NoReturn:
    """Wait to be given a client. A fork that ends before it has sent its pid leaves the client to run cold."""
    try:
        LIBC.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # without the server, nothing would end it with its client
        close_all_but({server.fileno()})
        confinement = _confinement(os.getpid(), _status(os.getpid()))
        if rehearse:
            rehearse()
        with server:
            connection = socket.socket(fileno=socket.recv_fds(server, 1, 1)[1][0])
        line, arguments = _take_over(connection, installation, confinement)
    except BaseException:
        os._exit(0)
    status = 1
    try:
        sys.argv = ["c45py", *arguments]
        status = run_as_process()
        # The client need not wait while the system takes this process apart.
        with suppress(OSError):
            os.closerange(0, line)
            os.write(line, as_bytes(status))
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        sys.stderr.flush()
    finally:
        os._exit(status)


def _take_over(connection: socket.socket, installation: str, confinement: list[object]) -> tuple[int, list[str]]:
    """Return the descriptor that now leads to the client, and the client's arguments."""
    client, user = peer(connection)
    status = _status(client)
    if user != os.geteuid() or _confinement(client, status) != confinement:
        raise PermissionError
    size, received, _, _ = socket.recv_fds(connection, NUMBER_SIZE, MOST_DESCRIPTORS)
    request = connection.recv(int.from_bytes(size, sys.byteorder), socket.MSG_WAITALL)
    theirs, arguments, environment, numbers = marshal.loads(request)
    if theirs != installation:
        raise PermissionError
    _join_job(client)
    _take_signals(int(status["SigIgn"], 16), int(status["SigBlk"], 16))
    os.chdir(f"/proc/{client}/cwd")
    os.umask(int(status["Umask"], 8))
    for name in os.environb.keys() - environment.keys():
        del os.environb[name]
    os.environb.update(environment.items() - os.environb.items())
    time.tzset()
    tempfile.tempdir = None  # it was the server's TMPDIR
    line = _take_descriptors(dict(zip(numbers, received, strict=True)), connection.detach())
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        setattr(sys, name, _stream(number) if number in numbers else None)
    os.write(line, as_bytes(os.getpid()))
    if not os.read(line, 1):  # the client has gone
        raise EOFError
    return line, list(arguments)


def _status(pid: int) -> dict[str, str]:
    return dict(line.partition(":")[::2] for line in _text(pid, "status").splitlines())


def _text(pid: int, name: str) -> str:
    with open(f"/proc/{pid}/{name}", "rb", 0) as file:
        return file.read().decode("latin-1")


def _confinement(pid: int, status: dict[str, str]) -> list[object]:
    return [
        os.getpriority(os.PRIO_PROCESS, pid),
        *map(status.get, SAME_STATUS),
        *(_text(pid, name) for name in SAME_FILES),
        *(os.stat(f"/proc/{pid}/{name}")[1:3] for name in SAME_PLACES),
    ]


def _join_job(client: int) -> None:
    """So that the terminal's keys, and the rules for reading from it, apply as they do to the client."""
    if os.getsid(client) == os.getsid(0):
        os.setpgid(0, os.getpgid(client))
    elif _text(client, "stat").rpartition(")")[2].split()[4] == "0":  # it has no terminal
        os.setsid()
    else:
        raise PermissionError


def _take_signals(ignored: int, blocked: int) -> None:
    numbers = range(1, signal.SIGSYS + 1)
    for number in {*numbers} - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.SIG_IGN if ignored >> (number - 1) & 1 else signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [number for number in numbers if blocked >> (number - 1) & 1])


def _take_descriptors(received: dict[int, int], spare: int) -> int:
    """Give each the number that the client has for it, and close the server's own. Return `spare`'s new number."""
    top = max(spare, *received, *received.values()) + 1
    moved = {number: fcntl.fcntl(descriptor, fcntl.F_DUPFD, top) for number, descriptor in received.items()}
    # It stays open, so it is put where no mistaken /dev/fd/N will find it.
    spare = fcntl.fcntl(spare, fcntl.F_DUPFD_CLOEXEC, max(top, min(os.sysconf("SC_OPEN_MAX"), USUAL_DESCRIPTORS) - 1))
    for number, descriptor in moved.items():
        os.dup2(descriptor, number)
    close_all_but({*moved, spare})
    return spare


def close_all_but(kept: set[int]) -> None:
    for descriptor in set(map(int, os.listdir("/proc/self/fd"))) - kept:
        with suppress(OSError):  # the listing's own is closed already
            os.close(descriptor)


def _stream(number: int) -> TextIO:
    """Buffered as Python's own would be."""
    by_line = number == 2 or os.isatty(number) or "PYTHONUNBUFFERED" in os.environ
    return open(number, "w" if number else "r", 1 if by_line else -1, "utf-8", newline="\n", closefd=False)

"""Handing a run to the server. Imports are most of a client's time, so it takes the standard library's bare modules."""

import _signal  # type: ignore[import-not-found]
import _socket
import marshal
import os
import sys

FORWARDED = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGPIPE", "SIGCONT")
# These act as Python or NumPy starts, so a fork cannot take them on.
START_UP_VARIABLES = (b"PYTHON", b"LD_", b"NPY_", b"OPENBLAS_", b"OMP_")
NUMBER_SIZE = 4


def installation(environment: dict[bytes, bytes]) -> str:
    """Equal for two processes only if one may stand in for the other."""
    variables = sorted(pair for pair in environment.items() if pair[0].startswith(START_UP_VARIABLES))
    return repr((__file__, sys.prefix, sys.version, sys.getfilesystemencoding(), variables))


def peer(connection: _socket.socket) -> tuple[int, int]:
    """The process and the user at the other end."""
    pid, user, _ = memoryview(connection.getsockopt(_socket.SOL_SOCKET, _socket.SO_PEERCRED, 12)).cast("I")
    return pid, user


def run_warm(address: str, arguments: list[str]) -> None:
    """End this process as the run ends. Return, with nothing done, if no server takes it."""
    if sys.platform != "linux" or not os.path.exists(address):  # it leads through /proc
        return
    # The listing's own descriptor has been closed by the time that it is looked for.
    descriptors = [int(name) for name in os.listdir("/proc/self/fd") if os.path.exists(f"/proc/self/fd/{name}")]
    connection = _socket.socket(_socket.AF_UNIX)
    try:
        connection.connect(address)
        if peer(connection)[1] != os.geteuid():
            return
        environment = dict(os.environb)
        request = marshal.dumps((installation(environment), arguments, environment, descriptors))
        packed = b"".join(map(as_bytes, descriptors))
        connection.sendmsg([as_bytes(len(request))], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)])
        connection.sendall(request)
        if (pid := _received(connection, 0)) > 0:
            _follow(connection, pid)
    except OSError:
        pass
    finally:
        connection.close()


def as_bytes(number: int) -> bytes:
    return number.to_bytes(NUMBER_SIZE, sys.byteorder, signed=True)


def _received(connection: _socket.socket, otherwise: int) -> int:
    data = connection.recv(NUMBER_SIZE, _socket.MSG_WAITALL)
    return int.from_bytes(data, sys.byteorder, signed=True) if data else otherwise


def _follow(connection: _socket.socket, pid: int) -> None:
    """Let the fork begin. From then on there is no going back to run cold."""

    def forward(number: int, frame: object = None) -> None:
        try:  # noqa: SIM105 (contextlib takes long to import)
            os.kill(pid, number)
        except ProcessLookupError:
            pass

    status = -_signal.SIGKILL  # unless the server lives to say otherwise
    try:
        for name in FORWARDED:
            _signal.signal(getattr(_signal, name), forward)
        connection.send(b"!")
        status = _received(connection, status)
    finally:
        if status == -_signal.SIGKILL:
            forward(_signal.SIGKILL)
        elif status < 0:
            _signal.signal(-status, _signal.SIG_DFL)
        if status < 0:
            _signal.raise_signal(-status)
        os._exit(status)

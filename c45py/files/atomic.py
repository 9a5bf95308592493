"""Writing files so that a reader, such as `make`, never sees half of one."""

import errno
import fcntl
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from c45py.core.errors import InputError

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# The user's own `flock` may hold the folder for as long as the run lasts.
MOST_TRIES_TO_LOCK = 250


def write_files(contents: Mapping[str, Iterable[bytes | memoryview]]) -> None:
    """Write each file's chunks under a temporary name, and rename them all once all are whole."""
    drafts: dict[str, str] = {}

    def discard() -> None:
        for draft in filter(os.path.exists, drafts):
            os.unlink(draft)

    def publish() -> None:
        for draft in filter(os.path.exists, drafts):
            with _writing(name := drafts[draft], draft):
                if os.path.exists(name):
                    os.chmod(draft, os.stat(name).st_mode)  # a private model stays private
                os.replace(draft, os.path.realpath(name))

    last_act = discard
    with _before_ending(lambda: last_act()):
        try:
            for name, chunks in contents.items():
                draft = _draft_name(name)
                if draft != name:
                    drafts[draft] = name
                number = _descriptor_number(name) if draft == name else ""
                with _writing(name, draft), open(os.dup(int(number)) if number.isdecimal() else draft, "wb") as file:
                    file.writelines(chunks)
            with _taking_turns(drafts):
                last_act = publish  # the files belong together, so it is too late to stop
                publish()
        finally:
            last_act = discard
            discard()


def _draft_name(name: str) -> str:
    if os.path.exists(name):
        if not os.path.isfile(name) or _descriptor_number(name):  # it is written to, and never replaced
            return name
        if not os.access(name, os.W_OK):  # a rename would not ask
            raise InputError(f"{name}: cannot be written: {os.strerror(errno.EACCES)}")
    return os.path.join(os.path.dirname(os.path.realpath(name)), f".c45py-{os.urandom(8).hex()}.tmp")


def _descriptor_number(name: str) -> str:
    """The open file that a name such as /dev/stdout stands for, if any. Opening it anew would empty it."""
    while os.path.realpath(os.path.dirname(name)) != os.path.realpath("/dev/fd"):
        if not (os.path.islink(name) and os.path.exists(name)):
            return ""
        name = os.path.join(os.path.dirname(name), os.readlink(name))
    return os.path.basename(name)


@contextmanager
def _taking_turns(drafts: Collection[str]) -> Iterator[None]:
    """Lock the folder, where it can be, so that two runs do not leave some files each."""
    with ExitStack() as stack:
        if len(drafts) > 1:
            with suppress(OSError):
                folder = os.open(os.path.dirname(next(iter(drafts))), os.O_RDONLY)
                stack.callback(os.close, folder)
                for _ in range(MOST_TRIES_TO_LOCK):
                    with suppress(BlockingIOError):
                        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    time.sleep(0.002)
        yield


@contextmanager
def _writing(name: str, draft: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.filename not in (None, name, draft):  # chunks may be made as they are written, from another file
            raise
        raise InputError(f"{name}: cannot be written: {error.strerror}") from error


@contextmanager
def _before_ending(last_act: Callable[[], None]) -> Iterator[None]:
    """Do something first, if a signal is about to end the process at once."""

    def end(number: int, _: object) -> None:
        try:
            last_act()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    numbers = ENDING_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)

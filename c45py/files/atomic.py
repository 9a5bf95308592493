"""Writing files so that a reader, such as `make`, never sees half of one."""

import errno
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from c45py.core.errors import InputError

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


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

    try:
        with _before_ending(discard):
            for name, chunks in contents.items():
                draft = _draft_name(name)
                if draft != name:
                    drafts[draft] = name
                with _writing(name, draft), open(draft, "wb") as file:
                    file.writelines(chunks)
        with _before_ending(publish):  # the files belong together, so it is too late to stop
            publish()
    finally:
        discard()


def _draft_name(name: str) -> str:
    if os.path.exists(name):
        if not os.path.isfile(name):  # a device or a pipe, such as /dev/stdout, is written to and never replaced
            return name
        if not os.access(name, os.W_OK):  # a rename would not ask
            raise InputError(f"{name}: cannot be written: {os.strerror(errno.EACCES)}")
    return os.path.join(os.path.dirname(os.path.realpath(name)), f".c45py-{os.urandom(8).hex()}.tmp")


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

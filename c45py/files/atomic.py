"""Writing files so that a reader, such as `make`, never sees half of one."""

import os
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from c45py.core.errors import InputError
from c45py.core.text import as_bytes as as_bytes


def write_files(contents: Mapping[str, Iterable[bytes | memoryview]]) -> None:
    """Write each file's chunks under a temporary name, and rename them all once all are whole."""
    drafts: dict[str, str] = {}
    with interruptible():
        try:
            for name, chunks in contents.items():
                draft = name
                # A device or a pipe, such as /dev/stdout, is written to and never replaced.
                if os.path.isfile(name) or not os.path.exists(name):
                    draft = os.path.join(os.path.dirname(os.path.realpath(name)), f".c45py-{os.urandom(8).hex()}.tmp")
                    drafts[draft] = name
                with open(draft, "wb") as file:
                    file.writelines(chunks)
            for draft, name in drafts.items():
                if os.path.exists(name):
                    os.chmod(draft, os.stat(name).st_mode)  # a private model stays private
                os.replace(draft, os.path.realpath(name))
        except OSError as error:
            raise InputError(f"{name}: cannot be written: {error.strerror}") from error
        finally:
            for draft in filter(os.path.exists, drafts):
                os.unlink(draft)


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C unwind and tidy up, where it would otherwise end the process at once."""
    if threading.current_thread() is threading.main_thread() and not signal.getsignal(signal.SIGINT):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
    else:
        yield

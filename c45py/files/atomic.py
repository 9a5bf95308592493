"""Writing files so that a reader, such as `make`, never sees half of one."""

import os
import signal
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from c45py.core.errors import InputError


def write_files(contents: Mapping[str, Iterable[bytes | memoryview]]) -> None:
    """Write each file's chunks under a temporary name, and rename them all once all are whole."""
    drafts: dict[Path, Path] = {}
    with interruptible():
        try:
            for name, chunks in contents.items():
                draft = Path(name)
                # A device or a pipe, such as /dev/stdout, is written to and never replaced.
                if draft.is_file() or not draft.exists():
                    target = draft.resolve()
                    draft = target.with_name(f".c45py-{os.urandom(8).hex()}.tmp")
                    drafts[draft] = target
                with draft.open("wb") as file:
                    file.writelines(chunks)
            for draft, target in drafts.items():
                name = str(target)
                draft.replace(target)
        except OSError as error:
            raise InputError(f"{name}: cannot be written: {error.strerror}") from error
        finally:
            for draft in filter(os.path.exists, drafts):
                draft.unlink()


def as_bytes(text: str) -> bytes:
    """Text is UTF-8, and bytes that were not pass through unchanged."""
    return text.encode("utf-8", "surrogateescape")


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

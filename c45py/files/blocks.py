"""A file of cases as UTF-8 bytes: its first lines to look at, and then blocks of whole rows."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO, cast

from c45py.core.errors import InputError, setting
from c45py.core.text import as_bytes, as_text
from c45py.files.scanner import END_OF_FILE, NOT_TEXT, SNIFFED
from c45py.files.source import GZIP_SUFFIX, STANDARD_INPUT, display_name
from c45py.files.tokenizer import PADDING

# Small enough to stay in a core's cache together with the values that come of it.
BLOCK_SIZE = 1 << 19
HEAD_SIZE = 1 << 16


class BlockReader:
    def __init__(
        self, name: str, read: Callable[[int], bytes], seek: Callable[[int], object], size: int | None
    ) -> None:
        self.name = name
        self.size = size
        """About how many bytes there are, if that is known."""
        self.first_line = 1
        self._read, self._seek = read, seek
        self._start()
        if b"\0" in self._pending[:SNIFFED]:
            raise InputError(f"{name}:1: {NOT_TEXT}")

    def _start(self) -> None:
        self._ended = self._used = False
        self._pending = b""
        self._holds_more_than(HEAD_SIZE)
        self._pending = self._pending.removeprefix(as_bytes("\ufeff"))

    def lines(self) -> Iterator[str]:
        """The lines that have not been skipped, with their ends. Looking at them uses none up."""
        start, size = 0, 1 << 9
        while True:
            last = not self._holds_more_than(start + size)
            lines = self._pending[start : start + size].splitlines(keepends=True)
            for line in lines if last else lines[:-1]:
                yield as_text(line)
                start += len(line)
            if last:
                return
            size *= 2

    def skip_lines(self, count: int) -> None:
        length = sum(len(as_bytes(line)) for _, line in zip(range(count), self.lines(), strict=False))
        self._pending = self._pending[length:]
        self.first_line += count

    def skip_past(self, word: bytes) -> None:
        """Skip the start of the next line, which has this word in some letter case."""
        self._pending = self._pending[self._pending.lower().index(word) + len(word) :]

    def head(self) -> bytes:
        """The first lines as a block, which may end inside a row."""
        lines, size = [], 0
        for line in self.lines():
            lines.append(line)
            size += len(line)
            if size > HEAD_SIZE and len(lines) > 20:
                break
        return as_bytes("".join(lines)) + PADDING

    def blocks(self, rows_end: Callable[[bytes, int], int]) -> Iterator[bytes]:
        """From the first line not skipped. `rows_end` says where the last whole row ends, in some whole lines."""
        if self._used:
            skipped, self.first_line = self.first_line - 1, 1
            self._seek(0)
            self._start()
            self.skip_lines(skipped)
        self._used, size = True, BLOCK_SIZE
        while self._holds_more_than(size):
            text = self._pending
            # A CR at the very end may be half of a CRLF.
            line_end = text.rfind(b"\n", 0, size) + 1 or text.rfind(b"\r", 0, size - 1) + 1
            if cut := line_end and rows_end(text, line_end):
                self._pending = text[cut:]
                yield b"".join((memoryview(text)[:cut], PADDING))
            size = BLOCK_SIZE if cut else 2 * size
        yield self._pending + PADDING

    def _holds_more_than(self, size: int) -> bool:
        """Read on until that many bytes are pending, or the file ends."""
        wanted = size + 1 - len(self._pending)
        if wanted > 0 and not self._ended:
            try:
                more = self._read(wanted)
            except UnicodeError as error:
                raise InputError(f"{self.name}: {error}; check {setting('encoding')}") from None
            self._pending += more
            if len(more) < wanted:
                self._ended = True
                self._pending = _ended(self._pending)
        return len(self._pending) > size


def _ended(text: bytes) -> bytes:
    """The last of a file, with no Ctrl-Z and with a line end. Blank lines stay: in one column they are empty cells."""
    if (lines := text.rstrip(b"\r\n")).endswith(as_bytes(END_OF_FILE)):
        text = lines.rstrip(as_bytes(END_OF_FILE))
    return text if text.endswith((b"\n", b"\r")) or not text else text + b"\n"


@contextmanager
def _decompressed(file: BinaryIO, name: str) -> Iterator[BinaryIO]:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as content:
            yield cast(BinaryIO, content)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: this is not a whole gzip file: {error}") from None


@contextmanager
def opened(path: str, encoding: str | None, twice: bool = False) -> Iterator[BlockReader]:
    """If the blocks may be wanted `twice`, a pipe is copied to a temporary file."""
    with ExitStack() as stack:
        file: BinaryIO = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(open(path, "rb"))
        if twice and not file.seekable():
            import shutil
            import tempfile

            pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, file)
            file.seek(0)
        name, size = display_name(path), None if path == STANDARD_INPUT else os.fstat(file.fileno()).st_size or None
        if path.lower().endswith(GZIP_SUFFIX):
            file, size = stack.enter_context(_decompressed(file, name)), None
        if encoding in (None, "utf-8"):
            yield BlockReader(name, file.read, file.seek, size)
        else:
            text = io.TextIOWrapper(file, encoding, newline="")
            stack.callback(text.detach)
            yield BlockReader(name, lambda size: as_bytes(text.read(size)), text.seek, size)

"""A file of cases as UTF-8 bytes: its first lines to look at, and then blocks of whole rows."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO

from c45py.core.errors import InputError
from c45py.core.text import as_bytes, as_text
from c45py.files.cutter import PADDING
from c45py.files.scanner import END_OF_FILE, NOT_TEXT, SNIFFED
from c45py.files.source import STANDARD_INPUT, display_name

# Small enough to stay in a core's cache together with the values that come of it.
BLOCK_SIZE = 1 << 19
HEAD_SIZE = 1 << 16


class Feed:
    def __init__(self, name: str, read: Callable[[int], bytes], size: int | None) -> None:
        self.name = name
        self.size = size
        """About how many bytes there are, if that is known."""
        self.first_line = 1
        self._read = read
        self._ended = False
        self._pending = b""
        self._holds_more_than(HEAD_SIZE)
        self._pending = self._pending.removeprefix(as_bytes("\ufeff"))
        if b"\0" in self._pending[:SNIFFED]:
            raise InputError(f"{name}:1: {NOT_TEXT}")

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
        """Use up the file. `rows_end` says where the last whole row ends, in some text up to a line's end."""
        size = BLOCK_SIZE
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
                raise InputError(f"{self.name}: {error}; check --encoding") from None
            self._pending += more
            if len(more) < wanted:
                self._ended = True
                self._pending = self._pending.rstrip(as_bytes(END_OF_FILE + "\r\n")) + b"\n"
        return len(self._pending) > size


@contextmanager
def opened(path: str, encoding: str | None) -> Iterator[Feed]:
    with ExitStack() as stack:
        file: BinaryIO = sys.stdin.buffer
        name, size = display_name(path), None
        if path != STANDARD_INPUT:
            file = stack.enter_context(open(path, "rb"))
            size = os.fstat(file.fileno()).st_size or None
        if encoding in (None, "utf-8"):
            yield Feed(name, file.read, size)
        else:
            text = io.TextIOWrapper(file, encoding, newline="")
            stack.callback(text.detach)
            yield Feed(name, lambda size: as_bytes(text.read(size)), size)

"""A file of cases as UTF-8 bytes: its first lines to look at, and then blocks of whole rows."""

import codecs
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BufferedIOBase
from typing import cast

from c45py.core.errors import InputError, setting
from c45py.core.read_options import ReadOptions
from c45py.core.run import NoteObserver, ignore
from c45py.core.text import as_bytes, as_text
from c45py.files.scanner import END_OF_FILE, NOT_TEXT, SNIFFED
from c45py.files.source import BINARY_SUFFIXES, GZIP_SUFFIX, STANDARD_INPUT, display_name, has_suffix
from c45py.files.tokenizer import PADDING

# Small enough to stay in a core's cache together with the values that come of it.
BLOCK_SIZE = 1 << 18
HEAD_SIZE = 1 << 16
# A pipe has paused if it is silent for the first of these, or takes the second over one block.
SECONDS_OF_SILENCE = 0.01
SECONDS_FOR_BLOCK = 0.2


class BlockReader:
    def __init__(
        self, name: str, file: BufferedIOBase, encoding: str | None, size: int | None, live: bool = False
    ) -> None:
        """If the file is `live`, the rows that have arrived are not held back for those that have not."""
        self.name = name
        self.size = size
        """About how many bytes there are, if that is known."""
        self.first_line = 1
        self._file, self._encoding, self._live = file, encoding, live
        self._skipped_word = b""
        self._start()
        if b"\0" in self._pending[:SNIFFED]:
            raise InputError(f"{name}:1: {NOT_TEXT}")

    def _start(self) -> None:
        self._ended = self._used = False
        self._pending = b""
        self._decoder = None if self._encoding in (None, "utf-8") else codecs.getincrementaldecoder(self._encoding)()
        # The layout is judged on the first rows, so they are given longer.
        while not (self._holds_more_than(HEAD_SIZE, SECONDS_FOR_BLOCK) or self._ended or b"\n" in self._pending):
            self._wait(HEAD_SIZE)
        self._pending = self._pending.removeprefix(as_bytes("\ufeff"))

    def lines(self, enough: float = math.inf) -> Iterator[str]:
        """The lines that have not been skipped, with their ends. Looking at them uses none up.

        A pipe that pauses is not waited for once there have been `enough` that are not blank.
        """
        start, size = 0, 1 << 9
        while True:
            more = self._holds_more_than(start + size)
            ended = self._ended and not more
            lines = self._pending[start : start + size].splitlines(keepends=True)
            for line in lines if ended or (not more and self._pending.endswith(b"\n")) else lines[:-1]:
                yield as_text(line)
                start += len(line)
                enough -= not line.isspace()
            if more:
                size *= 2
            elif ended or enough <= 0:
                return
            else:
                self._wait(size)

    def skip_lines(self, count: int) -> None:
        length = sum(len(as_bytes(line)) for _, line in zip(range(count), self.lines(), strict=False))
        self._pending = self._pending[length:]
        self.first_line += count

    def skip_past(self, word: bytes) -> None:
        """Skip the start of the next line, which has this word in some letter case."""
        self._pending = self._pending[self._pending.lower().index(word) + len(word) :]
        self._skipped_word = word

    def head(self) -> bytes:
        """The first lines as a block, which may end inside a row."""
        lines, size = [], 0
        for line in self.lines(enough=1):
            lines.append(line)
            size += len(line)
            if size > HEAD_SIZE and len(lines) > 20:
                break
        return as_bytes("".join(lines)) + PADDING

    def blocks(self, rows_end: Callable[[bytes, int], int]) -> Iterator[bytes]:
        """From the first line not skipped. `rows_end` says where the last whole row ends, in some whole lines.

        An empty block, of only PADDING, comes before each wait for a live pipe.
        """
        if self._used:
            self._rewind()
        self._used, size = True, BLOCK_SIZE
        while (full := self._holds_more_than(size)) or not self._ended:
            text = self._pending
            # A CR at the very end may be half of a CRLF.
            line_end = text.rfind(b"\n", 0, size) + 1 or text.rfind(b"\r", 0, min(size, len(text)) - 1) + 1
            if cut := line_end and rows_end(text, line_end):
                self._pending = text[cut:]
                yield b"".join((memoryview(text)[:cut], PADDING))
            if not full:
                yield PADDING
                self._wait(size)
            size = BLOCK_SIZE if cut else 2 * size if full else size
        yield self._pending + PADDING

    def _rewind(self) -> None:
        skipped, self.first_line = self.first_line - 1, 1
        self._file.seek(0)
        self._start()
        self.skip_lines(skipped)
        self.skip_past(self._skipped_word)

    def _holds_more_than(self, size: int, silence: float = SECONDS_OF_SILENCE) -> bool:
        """Read on until that many bytes are pending, the file ends, or a live pipe pauses."""
        parts, wanted = [self._pending], size + 1 - len(self._pending)
        deadline = time.monotonic() + SECONDS_FOR_BLOCK
        while wanted > 0 and not self._ended and self._has_more(min(silence, deadline - time.monotonic())):
            parts.append(self._read(wanted))
            wanted -= len(parts[-1])
        if parts[1:]:
            self._pending = _ended(b"".join(parts)) if self._ended else b"".join(parts)
        return len(self._pending) > size

    def _wait(self, most: int) -> None:
        text = self._pending + self._read(most)
        self._pending = _ended(text) if self._ended else text

    def _has_more(self, seconds: float) -> bool:
        if not self._live:
            return True
        from select import select

        return bool(select([self._file], [], [], max(0, seconds))[0])

    def _read(self, most: int) -> bytes:
        content = self._file.read1(most) if self._live else self._file.read(most)
        self._ended = not content if self._live else len(content) < most
        try:
            return as_bytes(self._decoder.decode(content, self._ended)) if self._decoder else content
        except UnicodeError as error:
            raise InputError(f"{self.name}: {error}; check {setting('encoding')}") from None


def _ended(text: bytes) -> bytes:
    """The last of a file, with no Ctrl-Z and with a line end. Blank lines stay: in one column they are empty cells."""
    if (lines := text.rstrip(b"\r\n")).endswith(as_bytes(END_OF_FILE)):
        text = lines.rstrip(as_bytes(END_OF_FILE))
    return text if text.endswith((b"\n", b"\r")) or not text else text + b"\n"


@contextmanager
def _decompressed(file: BufferedIOBase, name: str) -> Iterator[BufferedIOBase]:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as content:
            yield content
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name}: this is not a whole gzip file: {error}") from None


@contextmanager
def _spooled(write: Callable[[BufferedIOBase], object]) -> Iterator[BufferedIOBase]:
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        write(file)
        file.seek(0)
        yield file


@contextmanager
def opened(
    path: str, options: ReadOptions, note: NoteObserver = ignore, *, twice: bool = False, live: bool = False
) -> Iterator[BlockReader]:
    """If the blocks may be wanted `twice`, a pipe is copied to a temporary file. So is a binary table, as CSV."""
    name, encoding, is_binary = display_name(path), options.encoding, has_suffix(path, *BINARY_SUFFIXES)
    with ExitStack() as stack:
        file = (
            cast(BufferedIOBase, sys.stdin.buffer) if path == STANDARD_INPUT else stack.enter_context(open(path, "rb"))
        )
        if (twice or is_binary) and not file.seekable():
            from shutil import copyfileobj

            file = stack.enter_context(_spooled(partial(copyfileobj, file)))
        live = live and not file.seekable()
        size = None if path == STANDARD_INPUT else os.fstat(file.fileno()).st_size or None
        if path.lower().endswith(GZIP_SUFFIX):
            file, size, live = stack.enter_context(_decompressed(file, name)), None, False
        if is_binary:
            from c45py.files.tables.binary import write_as_csv

            file = stack.enter_context(_spooled(partial(write_as_csv, file, name, options.decimal or ".", note)))
            size, encoding = os.fstat(file.fileno()).st_size, None
        yield BlockReader(name, file, encoding, size, live)

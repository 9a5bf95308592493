"""A file's bytes, read as they are asked for. A tree in release 8's format can be far larger than it is in memory."""

import os
import zlib
from typing import BinaryIO

BLOCK_BYTES = 1 << 20
USUAL_NAME_BYTES = 256


class FileBytes:
    """It serves for as long as the file is open."""

    def __init__(self, file: BinaryIO) -> None:
        self.descriptor = file.fileno()
        self.size = os.fstat(self.descriptor).st_size

    def read(self, start: int, stop: int) -> bytes:
        return os.pread(self.descriptor, max(min(stop, self.size) - start, 0), start)

    def has(self, expected: bytes, at: int = 0) -> bool:
        return self.read(at, at + len(expected)) == expected

    def last_nul(self, stop: int) -> int:
        """Before this place, or -1."""
        for end in range(stop, 0, -USUAL_NAME_BYTES):
            start = max(end - USUAL_NAME_BYTES, 0)
            if (found := self.read(start, end).rfind(b"\0")) >= 0:
                return start + found
        return -1

    def checksum(self) -> int:
        checksum = 0
        for start in range(0, self.size, BLOCK_BYTES):
            checksum = zlib.crc32(self.read(start, start + BLOCK_BYTES), checksum)
        return checksum

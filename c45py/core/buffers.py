"""Memory for kernels that must start without NumPy, whose import outlasts many a whole job."""

import mmap
from contextlib import suppress
from struct import calcsize
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    Buffer: TypeAlias = memoryview[Any]
else:
    Buffer = memoryview

MOST_CELLS = 2**31 - 1  # a position has to fit in an int32
MAPPED_BYTES = 1 << 21


def zeros(count: int, code: Literal["B", "i", "q", "Q", "d"]) -> Buffer:
    """`count` cells of a `struct` type. The pages of a large buffer cost nothing until they are touched."""
    if count > MOST_CELLS:
        raise MemoryError
    size = max(count, 1) * calcsize(code)
    memory = bytearray(size) if size < MAPPED_BYTES else _mapped(size)
    return memoryview(memory).cast(code)[:count]


def _mapped(size: int) -> mmap.mmap:
    memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    with suppress(AttributeError, OSError):  # where there are huge pages, they spare hash tables many a miss
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def grown(buffer: Buffer, count: int) -> Buffer:
    """A copy with at least `count` cells, and enough to spare that growing stays rare."""
    old: Any = memoryview(buffer)
    new = zeros(max(count, min(4 * len(old), MOST_CELLS)), old.format)
    new[: len(old)] = old
    return new

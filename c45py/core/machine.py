"""The machine's types and instructions, as ordinary Python sees them.

Compiled kernels take the same names from machine.pxd. Arrays reach a kernel as `memoryview(array)`,
which yields Python numbers, so an uncompiled kernel rounds only where it says `f32`.
"""

from ctypes import c_float
from math import exp, fabs, floor, isnan, log, sqrt, trunc
from typing import TypeAlias

__all__ = ["exp", "fabs", "floor", "isnan", "log", "sqrt", "trunc"]

Int: TypeAlias = int
Word: TypeAlias = int
Single: TypeAlias = float
Double: TypeAlias = float
Flag: TypeAlias = bool

Text: TypeAlias = "memoryview[int]"  # read-only bytes
Bytes: TypeAlias = "memoryview[int]"  # uint8
Shorts: TypeAlias = "memoryview[int]"  # uint16
Ints: TypeAlias = "memoryview[int]"  # int32
Longs: TypeAlias = "memoryview[int]"  # int64
Words: TypeAlias = "memoryview[int]"  # uint64
Singles: TypeAlias = "memoryview[float]"  # float32
Doubles: TypeAlias = "memoryview[float]"  # float64

ByteTable: TypeAlias = "memoryview[int]"
IntTable: TypeAlias = "memoryview[int]"
LongTable: TypeAlias = "memoryview[int]"
WordTable: TypeAlias = "memoryview[int]"
SingleTable: TypeAlias = "memoryview[float]"
DoubleTable: TypeAlias = "memoryview[float]"


def f32(x: float) -> float:
    """Round to float32, as release 8 does whenever it stores a figure."""
    return c_float(x).value


def count_ones(word: int) -> int:
    return word.bit_count()


def trailing_zeros(word: int) -> int:
    return (word & -word).bit_length() - 1


def put_word(text: Bytes, at: int, word: int) -> None:
    """Store eight bytes at once, the lowest first."""
    text[at : at + 8] = word.to_bytes(8, "little")


def get_word(text: Text, at: int) -> int:
    """Load eight bytes at once, the first as the lowest."""
    return int.from_bytes(text[at : at + 8], "little")


def prefetch(table: SingleTable, row: int, column: int) -> None:
    """Ask for a cell that will soon be needed, without waiting for it."""


def prefetch_word(words: Words, at: int) -> None:
    """The same, for a hash table."""

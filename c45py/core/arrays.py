"""NumPy's array types by short names, and the views of them that kernels take."""

import math
import mmap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

LEAST_SPARSE = 1 << 20
CELLS_AT_ONCE = 1 << 18

SingleArray: TypeAlias = np.ndarray[Any, np.dtype[np.float32]]
DoubleArray: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
IntArray: TypeAlias = np.ndarray[Any, np.dtype[np.int32]]
LongArray: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
WordArray: TypeAlias = np.ndarray[Any, np.dtype[np.uint64]]
FlagArray: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
AnyArray: TypeAlias = np.ndarray[Any, np.dtype[Any]]


def view(array: AnyArray) -> "memoryview[Any]":
    """A contiguous array as a kernel takes it."""
    return array.data


def scratch(shape: int | tuple[int, ...], dtype: "DTypeLike") -> "memoryview[Any]":
    """Zeroed working memory for a kernel."""
    return np.zeros(shape, dtype).data


def rows_at_once(columns: int) -> int:
    """So many rows of a table take little memory."""
    return 1 + CELLS_AT_ONCE // columns


def in_ranges(starts: AnyArray, sizes: AnyArray) -> LongArray:
    """The positions in each of these ranges, one range after another."""
    positions: LongArray = np.arange(sizes.sum()) + (starts + sizes - sizes.cumsum()).repeat(sizes)
    return positions


def with_room(array: AnyArray, room: int) -> AnyArray:
    """An array of so many rows that starts as this one does. The rest is not set."""
    result = np.empty((room, *array.shape[1:]), array.dtype)
    result[: len(array)] = array[:room]
    return result


def sparse_zeros(shape: int | tuple[int, ...], dtype: "DTypeLike") -> AnyArray:
    """Zeros of which only the pages that are touched cost memory, and that give it back when they go."""
    size = shape if isinstance(shape, int) else math.prod(shape)
    length = size * np.dtype(dtype).itemsize
    if length < LEAST_SPARSE:
        return np.zeros(shape, dtype)
    try:
        return np.frombuffer(mmap.mmap(-1, length, mmap.MAP_PRIVATE), dtype).reshape(shape)
    except OSError as error:
        raise MemoryError from error


def concatenated(arrays: Sequence[AnyArray]) -> AnyArray:
    """Arrays of one dimension, joined in memory that is given back when it goes."""
    return np.concatenate(arrays, out=sparse_zeros(sum(map(len, arrays)), arrays[0].dtype))


def sparse_scratch(size: int, dtype: "DTypeLike") -> "memoryview[Any]":
    """Scratch sized for the worst case, of which a kernel mostly touches little."""
    return sparse_zeros(size, dtype).data


def unset_scratch(size: int, dtype: "DTypeLike") -> "memoryview[Any]":
    """The same for a kernel that writes before it reads. Zeroing a small array would touch all of its pages."""
    return np.empty(size, dtype).data if size * np.dtype(dtype).itemsize < LEAST_SPARSE else sparse_scratch(size, dtype)

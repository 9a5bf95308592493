"""NumPy's array types by short names, and the views of them that kernels take."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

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
    """Zeroed working memory for a kernel. Pages that it never touches cost nothing."""
    return np.zeros(shape, dtype).data


def with_room(array: AnyArray, room: int) -> AnyArray:
    """An array of so many rows that starts as this one does. The rest is not set."""
    result = np.empty((room, *array.shape[1:]), array.dtype)
    result[: len(array)] = array[:room]
    return result

"""Lines of shares between fixed pieces of text, made as fast as cases can be read."""

from collections.abc import Sequence

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Double, DoubleTable, Int, Ints, Longs, Text, trunc
else:
    from c45py.core.machine import Bytes, Double, DoubleTable, Int, Ints, Longs, Text, trunc


ZERO = cython.declare(Int, ord("0"))
POINT = cython.declare(Int, ord("."))
LONGEST_SHARE = len("0.123456")


@cython.final
@cython.cclass
class Pieces:
    text: Text
    starts: Longs

    def __init__(self, pieces: Sequence[bytes]) -> None:
        self.text = memoryview(b"".join(pieces))
        self.starts = view(np.cumsum([0, *map(len, pieces)], dtype=np.int64))

    def size_of(self, chosen: IntArray) -> int:
        return int(np.diff(self.starts)[chosen].sum())

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, piece: Int, out: Bytes, at: Int) -> Int:
        start: Int = self.starts[piece]
        size: Int = self.starts[piece + 1] - start
        i: Int
        for i in range(size):
            out[at + i] = self.text[start + i]
        return at + size


def join_lines(
    heads: Pieces,
    head_array: IntArray,
    separators: Sequence[bytes],
    share_array: DoubleArray,
    missing: bytes,
    tails: Pieces,
    tail_array: IntArray,
) -> memoryview:
    """For each row: its head, each column's separator and share (`missing` for NaN), and its tail."""
    between: Pieces = Pieces([*separators, missing])
    columns: Int = len(separators)
    middle = sum(map(len, separators)) + len(separators) * max(LONGEST_SHARE, len(missing))
    buffer = np.empty(heads.size_of(head_array) + middle * len(share_array) + tails.size_of(tail_array), np.uint8)
    out: Bytes = view(buffer)
    head_of: Ints = view(head_array)
    tail_of: Ints = view(tail_array)
    shares: DoubleTable = view(share_array)
    at: Int = 0
    row: Int
    column: Int
    with cython.nogil:
        for row in range(len(head_of)):
            at = heads.put(head_of[row], out, at)
            for column in range(columns):
                at = between.put(column, out, at)
                share: Double = shares[row, column]
                at = _put_share(share, out, at) if share == share else between.put(columns, out, at)
            at = tails.put(tail_of[row], out, at)
    return view(buffer[:at])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_share(share: Double, out: Bytes, at: Int) -> Int:
    """A number from 0 to 1, to six places, with no zeros at the end."""
    rest: Int = trunc(max(0.0, min(share, 1.0)) * 1_000_000 + 0.5)
    out[at] = ZERO + rest // 1_000_000
    at += 1
    rest %= 1_000_000
    if rest:
        out[at] = POINT
        at += 1
    while rest:
        rest *= 10
        out[at] = ZERO + rest // 1_000_000
        at += 1
        rest %= 1_000_000
    return at

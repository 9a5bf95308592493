"""Comparing many vectors with many: one lies above another if it is at least as great in every place."""

import cython
import numpy as np

from c45py.core.arrays import AnyArray, FlagArray, IntArray, WordArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Flag, Int, IntTable, Word, Words
else:
    from c45py.core.machine import Bytes, Flag, Int, IntTable, Word, Words


def has_above(rows: AnyArray, others: AnyArray) -> FlagArray:
    """For each row, whether one of the others lies above it."""
    return _search(rows, others, False)


def has_below(rows: AnyArray, others: AnyArray) -> FlagArray:
    return _search(-rows, -others, False)


def maximal(rows: IntArray) -> IntArray:
    """The rows that no other lies above, once each."""
    ordered = rows[np.argsort(-rows.sum(1), kind="stable")]
    return ordered[np.flatnonzero(~_search(ordered, ordered, True))]


def _search(row_array: AnyArray, other_array: AnyArray, earlier_only: Flag) -> FlagArray:
    result = np.zeros(len(row_array), np.uint8)
    if len(row_array) and len(other_array):
        peak = other_array.max(0)
        rows: IntTable = view(np.ascontiguousarray(row_array, np.int32))
        others: IntTable = view(np.ascontiguousarray(other_array, np.int32))
        row_lacks: Words = view(_shortfalls(row_array, peak))
        other_lacks: Words = view(_shortfalls(other_array, peak))
        found: Bytes = view(result)
        width: Int = len(peak)
        i: Int
        other: Int
        for i in range(len(rows)):
            reached: Word = ~row_lacks[i]
            for other in range(i if earlier_only else len(others)):
                if not other_lacks[other] & reached:
                    place: Int = 0
                    while place < width and others[other, place] >= rows[i, place]:
                        place += 1
                    if place == width:
                        found[i] = 1
                        break
    return result.view(np.bool_)


def _shortfalls(rows: AnyArray, peak: AnyArray) -> WordArray:
    """A bit for the places where a row falls short of the peak. It cannot lie above a row that does not."""
    short = np.zeros((len(rows), (len(peak) // 64 + 1) * 64), np.bool_)
    short[:, : len(peak)] = rows < peak
    return np.asarray(np.bitwise_or.reduce(np.packbits(short, axis=1).view(np.uint64), axis=1))

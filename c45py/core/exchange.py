"""Release 8's two ways of moving cases: gathering some to the front, and sorting.

Once weights are fractional, the order of equal cases decides the last bits of every sum. So these give
exactly the order that release 8's exchanges leave, and not just any valid one.
"""

import cython
import numpy as np

from c45py.core.arrays import FlagArray, IntArray, SingleArray, WordArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, make_entry, sort_key
    from cython.cimports.c45py.core.machine import Flag, Int, Longs, Singles, Word, Words
else:
    from c45py.core.entries import key_of, make_entry, sort_key
    from c45py.core.machine import Flag, Int, Longs, Singles, Word, Words

# The smaller side of a pivot is sorted first, so no more parts wait than a position has bits.
MOST_WAITING = 64


@cython.final
@cython.cclass
class Exchanger:
    """Moves entries (see `make_entry`) by their keys."""

    def __init__(self, entries: Words) -> None:
        self.entries = entries
        self.unsorted: Longs = scratch(2 * MOST_WAITING, np.int64)
        self.unsorted_count = self.part_start = self.part_stop = self.below_stop = self.above_start = 0

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def gather(self, start: Int, stop: Int, key: Word) -> Int:
        """Exchange each entry up to `key` with the first that is not one, and return where they end."""
        limit: Word = make_entry(key + 1, 0)
        front: Int = start
        i: Int
        for i in range(start, stop):
            entry: Word = self.entries[i]
            wanted: Int = entry < limit
            # An unwanted entry is exchanged with itself: a branch here could not be predicted.
            other: Int = i + ((front - i) & -wanted)
            self.entries[i] = self.entries[other]
            self.entries[other] = entry
            front += wanted
        return front

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def sort(self, start: Int, stop: Int) -> cython.void:
        self.begin_sort(start, stop)
        self.next_part(0, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin_sort(self, start: Int, stop: Int) -> cython.void:
        self.unsorted_count = 0
        self._keep(start, stop)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def next_part(self, least: Int, most: Int) -> Flag:
        """Sort on until a part of such a size comes up. It is left to the caller, who may pass it on."""
        while self.unsorted_count:
            self.unsorted_count -= 2
            start: Int = self.unsorted[self.unsorted_count]
            stop: Int = self.unsorted[self.unsorted_count + 1]
            if least <= stop - start <= most:
                self.part_start, self.part_stop = start, stop
                return True
            self._partition(start, stop)
            if self.below_stop - start > stop - self.above_start:
                self._keep(start, self.below_stop)
                self._keep(self.above_start, stop)
            else:
                self._keep(self.above_start, stop)
                self._keep(start, self.below_stop)
        return False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _partition(self, start: Int, stop: Int) -> cython.void:
        pivot: Word = self.entries[stop - 1]
        front: Int = self.gather(start, stop - 1, key_of(pivot))
        back: Int = front - 1
        i: Int
        for i in range(front - 1, start - 1, -1):
            if key_of(self.entries[i]) == key_of(pivot):
                self.entries[i], self.entries[back] = self.entries[back], self.entries[i]
                back -= 1
        self.entries[stop - 1] = self.entries[front]
        self.entries[front] = pivot
        self.below_stop, self.above_start = back + 1, front + 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _keep(self, start: Int, stop: Int) -> cython.void:
        self.unsorted[self.unsorted_count] = start
        self.unsorted[self.unsorted_count + 1] = stop
        self.unsorted_count += 2 * (stop - start > 1)


def gathered(order: IntArray, wanted: FlagArray) -> IntArray:
    """`order` after gathering the positions that are marked as wanted."""
    entries = _entries(order, (~wanted).astype(np.float32))
    Exchanger(view(entries)).gather(0, len(order), sort_key(0.0))
    return entries.astype(np.int32)


def sorted_by(order: IntArray, values: SingleArray) -> IntArray:
    """`order` after sorting it by a value for each position."""
    entries = _entries(order, values)
    Exchanger(view(entries)).sort(0, len(order))
    return entries.astype(np.int32)


def _entries(order: IntArray, keys: SingleArray) -> WordArray:
    array = order.astype(np.uint64)
    entries: Words = view(array)
    values: Singles = view(np.ascontiguousarray(keys, np.float32))
    i: Int
    for i in range(len(entries)):
        entries[i] |= make_entry(sort_key(values[i]), 0)
    return array

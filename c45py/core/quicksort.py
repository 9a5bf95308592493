"""Release 8's two ways of moving cases: gathering some to the front, and sorting.

Once weights are fractional, the order of equal cases decides the last bits of every sum. So these give
exactly the order that release 8's exchanges leave, and not just any valid one.
"""

import cython
import numpy as np

from c45py.core.arrays import FlagArray, IntArray, SingleArray, WordArray, scratch, unset_scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, make_entry, number_of, sort_key
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Longs, Singles, Word, Words
    from cython.cimports.c45py.core.skips import SkipIndex
else:
    from c45py.core.entries import key_of, make_entry, number_of, sort_key
    from c45py.core.machine import Flag, Int, Ints, Longs, Singles, Word, Words
    from c45py.core.skips import SkipIndex

# Of a long part the smaller side is sorted first, so few parts wait.
MOST_WAITING = 128

# The pivot is the last case, so nearly sorted cases split very unevenly, and scanning each part would take
# quadratic time. After so many such splits in a row, the part gets a SkipIndex.
LOPSIDED_STREAK = cython.declare(Int, 5)
LEAST_INDEXED = cython.declare(Int, 96)

# Where up to six entries end depends only on their ranks. This remembers it for the ranks met so far, as three
# bits for each position's source. Threads may share it, since all would write the same.
PLANS = np.zeros(6**6, np.int32)


@cython.final
@cython.cclass
class Quicksort:
    """Moves entries (see `make_entry`) by their keys, in ranges no longer than `longest`."""

    def __init__(self, entries: Words, longest: int) -> None:
        self.entries = entries
        self.index = SkipIndex(entries)
        self.places: Ints = unset_scratch(longest + 1, np.int32)  # of the entries found, from the range's start
        self.unsorted: Longs = scratch(2 * MOST_WAITING, np.int64)
        self.plans: Ints = view(PLANS)
        self.held: Words = scratch(8, np.uint64)
        self.keys: Ints = scratch(8, np.int32)
        self.unsorted_count = self.part_start = self.part_stop = self.below_stop = self.above_start = 0
        self.equal_count = self.streak = self.indexed_start = self.indexed_stop = 0

    def gather(self, start: Int, stop: Int, key: Word, indexed: Flag) -> Int:
        """Exchange each entry up to `key` with the first that is not one, and return where they end.

        If the range is `indexed`, it stays so.
        """
        count: Int = self._find_by_index(start, stop, key) if indexed else self._find(start, stop, key)
        least_equal: Word = make_entry(key, 0)
        equal_count: Int = 0
        i: Int
        for i in range(count):
            place: Int = start + self.places[i]
            entry: Word = self.entries[place]
            self.entries[place] = self.entries[start + i]
            self.entries[start + i] = entry
            if indexed and (i + 1 == count or (start + self.places[i + 1]) >> 4 != place >> 4):
                self.index.refresh(place, place + 1)
            equal_count += entry >= least_equal
        if indexed and count:
            self.index.refresh(start, start + count)
        self.equal_count = equal_count
        return start + count

    def sort(self, start: Int, stop: Int) -> cython.void:
        self.begin_sort(start, stop)
        self.next_part(0, 0)

    def begin_sort(self, start: Int, stop: Int) -> cython.void:
        self.unsorted_count = self.streak = self.indexed_start = self.indexed_stop = 0
        self._keep(start, stop)

    def next_part(self, least: Int, most: Int) -> Flag:
        """Sort on until a part of such a size comes up. It is left to the caller, who may pass it on."""
        while self.unsorted_count:
            self.unsorted_count -= 2
            start: Int = self.unsorted[self.unsorted_count]
            stop: Int = self.unsorted[self.unsorted_count + 1]
            if stop - start <= 6:
                self._sort_few(start, stop - start)
            elif least <= stop - start <= most:
                self.part_start, self.part_stop = start, stop
                return True
            elif stop - start < LEAST_INDEXED:
                self._partition(start, stop, False)
                self._keep(self.above_start, stop)
                self._keep(start, self.below_stop)
            else:
                self._divide_long(start, stop)
        return False

    def _find(self, start: Int, stop: Int, key: Word) -> Int:
        """Every place is written, and only the wanted ones are kept: a branch could not be predicted."""
        limit: Word = make_entry(key + 1, 0)
        count: Int = 0
        i: Int
        for i in range(stop - start):
            self.places[count] = i
            count += self.entries[start + i] < limit
        return count

    def _find_by_index(self, start: Int, stop: Int, key: Word) -> Int:
        count: Int = 0
        place: Int = self.index.skip_above(start, stop, key)
        while place < stop:
            self.places[count] = place - start
            count += 1
            place += 1
            if place < stop and key_of(self.entries[place]) > key:
                place = self.index.skip_above(place, stop, key)
        return count

    def _partition(self, start: Int, stop: Int, indexed: Flag) -> cython.void:
        """Gather the entries up to the last one's key, those equal to it at their end, and then it."""
        pivot: Word = self.entries[stop - 1]
        # Entries before the first that is above the pivot would only be exchanged with themselves.
        first: Int = self.index.skip_below(start, stop - 1, key_of(pivot) + 1) if indexed else start
        front: Int = self.gather(first, stop - 1, key_of(pivot), indexed)
        if indexed:
            self._move_equals_back_by_index(start, front, key_of(pivot))
        elif self.equal_count:
            self._move_equals_back(front, key_of(pivot))
        self.entries[stop - 1] = self.entries[front]
        self.entries[front] = pivot
        self.below_stop, self.above_start = front - self.equal_count, front + 1
        if indexed and front < stop - 1:
            self.index.refresh(stop - 1, stop)

    def _move_equals_back(self, stop: Int, key: Word) -> cython.void:
        """Gather from right to left those of the entries just gathered that equal the key."""
        least_equal: Word = make_entry(key, 0)
        last: Int = stop - 1
        found: Int = 0
        i: Int = 0
        while found < self.equal_count:
            self.places[found] = i
            found += self.entries[last - i] >= least_equal
            i += 1
        for i in range(found):
            place: Int = last - self.places[i]
            self.entries[place], self.entries[last - i] = self.entries[last - i], self.entries[place]

    def _move_equals_back_by_index(self, start: Int, stop: Int, key: Word) -> cython.void:
        self.equal_count = 0
        place: Int = self.index.skip_below(start, stop, key)
        while place < stop:
            self.places[self.equal_count] = place - start
            self.equal_count += 1
            place = self.index.skip_below(place + 1, stop, key)
        i: Int
        for i in range(1, self.equal_count + 1):
            place = start + self.places[self.equal_count - i]
            if place != stop - i:
                self.entries[place], self.entries[stop - i] = self.entries[stop - i], self.entries[place]
                self.index.refresh(place, place + 1)

    def _divide_long(self, start: Int, stop: Int) -> cython.void:
        indexed: Flag = self.indexed_start <= start and stop <= self.indexed_stop
        if not indexed and self.streak >= LOPSIDED_STREAK:
            self.index.refresh(start, stop)
            self.indexed_start, self.indexed_stop, indexed = start, stop, True
        self._partition(start, stop, indexed)
        below: Int = self.below_stop - start
        above: Int = stop - self.above_start
        self.streak = self.streak + 1 if 16 * max(below, above) > 15 * (stop - start) else 0
        if below > above:
            self._keep(start, self.below_stop)
        self._keep(self.above_start, stop)
        if below <= above:
            self._keep(start, self.below_stop)

    def _keep(self, start: Int, stop: Int) -> cython.void:
        self.unsorted[self.unsorted_count] = start
        self.unsorted[self.unsorted_count + 1] = stop
        self.unsorted_count += 2 * (stop - start > 1)

    def _sort_few(self, start: Int, count: Int) -> cython.void:
        """Fewer than six are padded with rising keys above all others, which a sort leaves where they are."""
        i: Int
        j: Int
        for i in range(6):
            self.held[i] = self.entries[start + min(i, count - 1)]
            key: Int = key_of(self.held[i])
            self.keys[i] = key - (1 << 30) - (1 << 30) if i < count else 0x7FFFFFF0 + i
        ranks: Int = 0
        for i in range(6):
            ranks *= 6
            for j in range(6):
                ranks += self.keys[j] < self.keys[i]
        plan: Int = self.plans[ranks]
        if not plan:
            plan = self.plans[ranks] = self._make_plan(start, count)
        for i in range(5, -1, -1):
            self.entries[start + min(i, count - 1)] = self.held[plan >> 3 * i & 7]

    def _make_plan(self, start: Int, count: Int) -> Int:
        i: Int
        for i in range(count):
            self.entries[start + i] = make_entry(key_of(self.held[i]), i)
        self._sort_plainly(start, start + count)
        plan: Int = 0
        for i in range(6):
            plan |= (number_of(self.entries[start + i]) if i < count else i) << 3 * i
        return plan

    def _sort_plainly(self, start: Int, stop: Int) -> cython.void:
        if stop - start > 1:
            self._partition(start, stop, False)
            above_start: Int = self.above_start
            self._sort_plainly(start, self.below_stop)
            self._sort_plainly(above_start, stop)


def gathered(order: IntArray, wanted: FlagArray) -> IntArray:
    """`order` after gathering the positions that are marked as wanted."""
    entries = _entries(order, (~wanted).astype(np.float32))
    Quicksort(view(entries), len(order)).gather(0, len(order), sort_key(0.0), False)
    return entries.astype(np.int32)


def sorted_by(order: IntArray, values: SingleArray) -> IntArray:
    """`order` after sorting it by a value for each position."""
    entries = _entries(order, values)
    Quicksort(view(entries), len(order)).sort(0, len(order))
    return entries.astype(np.int32)


def _entries(order: IntArray, keys: SingleArray) -> WordArray:
    array = order.astype(np.uint64)
    entries: Words = view(array)
    values: Singles = view(np.ascontiguousarray(keys, np.float32))
    i: Int
    for i in range(len(entries)):
        entries[i] |= make_entry(sort_key(values[i]), 0)
    return array

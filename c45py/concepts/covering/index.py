"""Finding the cases that satisfy a selector, or lie near a case, without reading every case's values."""

import cython
import numpy as np

from c45py.concepts.covering.slots import Selector, Slots
from c45py.core.arrays import AnyArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.concepts.covering.case_sets import CaseSet
    from cython.cimports.c45py.core.machine import (
        ByteTable,
        Int,
        Ints,
        IntTable,
        Longs,
        Shorts,
        Word,
        Words,
        WordTable,
    )
else:
    from c45py.concepts.covering.case_sets import CaseSet
    from c45py.core.machine import ByteTable, Int, Ints, IntTable, Longs, Shorts, Word, Words, WordTable

MARKS_PER_COLUMN = 128
# The distance between two nominal values, and between the ends of a continuous attribute.
FAR = cython.declare(cython.uchar, 32)
# A distance is held in 16 bits, so that many are added at once. An unknown value is twice as far.
MOST_COLUMNS_IN_DISTANCE = cython.declare(Int, 1023)


@cython.final
@cython.cclass
class CaseIndex:
    """Lists the cases slot by slot, and keeps, at marks along that list, the set of those listed so far.

    Listing a case toggles it, so a range of slots holds the difference between the sets at its two ends.
    The set at a slot between two marks is the earlier mark's, with the few cases since then toggled.
    """

    def __init__(self, slots: Slots) -> None:
        self.slots = slots
        self.remembered: dict[Selector, CaseSet] = {}
        self.case_count: Int = len(slots.by_case)
        self.first: Ints = view(slots.first)
        self.nominal: Ints = view(slots.nominal)
        self.by_case: IntTable = view(slots.by_case)
        self.order: Ints = view(np.argsort(slots.by_column).astype(np.int32).ravel())
        sizes = np.bincount(slots.by_column.ravel(), minlength=slots.count)
        position = np.concatenate([[0], np.cumsum(sizes)])
        self.position: Longs = view(position)
        self.places: ByteTable = view(_places(slots, position))
        self.selected: Words = scratch((self.case_count + 63) // 64, np.uint64)
        self._set_marks(_slots_to_mark(slots, position), position)

    def _set_marks(self, is_marked: AnyArray, position: LongArray) -> None:
        self.mark_of: Ints = view(np.cumsum(is_marked, dtype=np.int32) - 1)
        self.mark_position: Longs = view(position[is_marked])
        self.marked: WordTable = scratch((len(self.mark_position), len(self.selected)), np.uint64)
        mark: Int
        i: Int
        for mark in range(1, len(self.mark_position)):
            self._toggle(self.mark_position[mark - 1], self.mark_position[mark])
            for i in range(len(self.selected)):
                self.marked[mark, i], self.selected[i] = self.marked[mark - 1, i] ^ self.selected[i], 0

    @cython.ccall
    def select(self, selector: Selector) -> CaseSet:
        cases: CaseSet | None = self.remembered.get(selector)
        if cases is None:
            cases = CaseSet(len(self.selected))
            self._toggle_range(selector.start, selector.stop)
            column: Int = selector.column
            if selector.negated:
                self._toggle_range(self.first[column], self.first[column + 1] - 1)
            i: Int
            for i in range(len(self.selected)):
                cases.words[i], self.selected[i] = self.selected[i], 0
            if self.first[column + 1] - self.first[column] <= MARKS_PER_COLUMN:
                self.remembered[selector] = cases
        return cases

    @cython.cfunc
    @cython.exceptval(check=False)
    def narrow(self, cases: CaseSet, start: Int, stop: Int) -> cython.void:
        """Take out of a set that is still being built the cases outside these slots."""
        self._toggle_range(start, stop)
        words: Words = cases.words
        selected: Words = self.selected
        i: Int
        for i in range(len(words)):
            words[i], selected[i] = words[i] & selected[i], 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _toggle_range(self, start: Int, stop: Int) -> cython.void:
        """Toggle these slots' cases in `selected`, which is left empty between uses."""
        lower: Int = self.mark_of[start]
        upper: Int = self.mark_of[stop]
        selected: Words = self.selected
        marked: WordTable = self.marked
        i: Int
        for i in range(len(selected)):
            selected[i] ^= marked[lower, i] ^ marked[upper, i]
        self._toggle(self.mark_position[lower], self.position[start])
        self._toggle(self.mark_position[upper], self.position[stop])

    @cython.cfunc
    @cython.exceptval(check=False)
    def _toggle(self, start: Int, stop: Int) -> cython.void:
        one: Word = 1
        i: Int
        for i in range(start, stop):
            self.selected[self.order[i] >> 6] ^= one << (self.order[i] & 63)

    def distances(self, seed: Int) -> AnyArray:
        """Roughly how far each case is from the seed, over the values that the seed has."""
        result = np.zeros(self.case_count, np.uint16)
        sums: Shorts = view(result)
        places: ByteTable = self.places
        column: Int
        i: Int
        for column in range(min(len(self.nominal), MOST_COLUMNS_IN_DISTANCE)):
            own: cython.uchar = places[column, seed]
            if self.by_case[seed, column] == self.first[column + 1] - 1:
                continue
            if self.nominal[column]:
                for i in range(len(sums)):
                    sums[i] += FAR * (places[column, i] != own)
            else:
                for i in range(len(sums)):
                    sums[i] += max(places[column, i], own) - min(places[column, i], own)
        return result


def _slots_to_mark(slots: Slots, position: LongArray) -> AnyArray:
    """Every slot of a column that has few, and otherwise the first in each equal share of the cases."""
    share = position * MARKS_PER_COLUMN // len(slots.by_case)
    sizes = np.diff(slots.first)
    in_small_column = np.append(np.repeat(sizes <= MARKS_PER_COLUMN, sizes), True)
    return np.asarray(in_small_column | (np.diff(share, prepend=-1) > 0))


def _places(slots: Slots, position: LongArray) -> AnyArray:
    """A byte for each value: a nominal one's number, or how far up its attribute a continuous one stands."""
    sizes = np.diff(slots.first)
    middles = (position[: slots.count] + position[1:]) // 2 % len(slots.by_case)
    heights = middles * FAR // len(slots.by_case)
    heights[slots.first[1:] - 1] = 2 * FAR
    places = np.where(np.repeat(slots.nominal, sizes), np.arange(len(heights)), heights).astype(np.uint8)
    return places[slots.by_column]

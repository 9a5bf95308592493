"""Finding the cases that satisfy a selector, or lie near a case, without reading every case's values."""

import cython
import numpy as np

from c45py.concepts.covering.bins import Selector, ValueBins
from c45py.core.arrays import AnyArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.bitsets import CaseSet
    from cython.cimports.c45py.core.case_index import CaseIndex
    from cython.cimports.c45py.core.machine import (
        ByteTable,
        Int,
        Ints,
        IntTable,
        Shorts,
        Words,
        WordTable,
    )
else:
    from c45py.core.bitsets import CaseSet
    from c45py.core.case_index import CaseIndex
    from c45py.core.machine import ByteTable, Int, Ints, IntTable, Shorts, Words, WordTable

PREFIXES_PER_COLUMN = 128
# The distance between two nominal values, and between the ends of a continuous attribute.
FAR = cython.declare(cython.uchar, 32)
# A distance is held in 16 bits, so that many are added at once. An unknown value is twice as far.
MOST_COLUMNS_IN_DISTANCE = cython.declare(Int, 1023)


@cython.final
@cython.cclass
class BinnedCases:
    """Finds the cases in any range of an attribute's bins."""

    def __init__(self, bins: ValueBins) -> None:
        self.bins = bins
        self.remembered: dict[Selector, CaseSet] = {}
        self.case_count: Int = len(bins.by_case)
        self.first: Ints = view(bins.first)
        self.nominal: Ints = view(bins.nominal)
        self.by_case: IntTable = view(bins.by_case)
        sizes = np.bincount(bins.by_column.ravel(), minlength=bins.count)
        position = np.concatenate([[0], np.cumsum(sizes)])
        self.index = CaseIndex(_sorted_cases(bins), position, PREFIXES_PER_COLUMN)
        self.places: ByteTable = view(_places(bins, position))
        self.selected: WordTable = scratch((1, self.index.width), np.uint64)  # left empty between uses

    def select(self, selector: Selector) -> CaseSet:
        cases: CaseSet | None = self.remembered.get(selector)
        if cases is None:
            cases = CaseSet(self.index.width)
            self.index.toggle(self.selected, 0, selector.start, selector.stop)
            column: Int = selector.column
            if selector.negated:
                self.index.toggle(self.selected, 0, self.first[column], self.first[column + 1] - 1)
            i: Int
            for i in range(self.index.width):
                cases.words[i], self.selected[0, i] = self.selected[0, i], 0
            if self.first[column + 1] - self.first[column] <= PREFIXES_PER_COLUMN:
                self.remembered[selector] = cases
        return cases

    def narrow(self, cases: CaseSet, start: Int, stop: Int) -> cython.void:
        """Take out of a set that is still being built the cases outside these bins."""
        self.index.toggle(self.selected, 0, start, stop)
        words: Words = cases.words
        selected: WordTable = self.selected
        i: Int
        for i in range(len(words)):
            words[i], selected[0, i] = words[i] & selected[0, i], 0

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


def _sorted_cases(bins: ValueBins) -> AnyArray:
    """For each column. Sorting a bin with its case is thrice as fast as `argsort`."""
    entries = bins.by_column.astype(np.int64) << 32 | np.arange(len(bins.by_case))
    entries.sort()
    return entries.astype(np.int32)


def _places(bins: ValueBins, position: LongArray) -> AnyArray:
    """A byte for each value: a nominal one's number, or how far up its attribute a continuous one stands."""
    sizes = np.diff(bins.first)
    middles = (position[: bins.count] + position[1:]) // 2 % len(bins.by_case)
    heights = middles * FAR // len(bins.by_case)
    heights[bins.first[1:] - 1] = 2 * FAR
    places = np.where(np.repeat(bins.nominal, sizes), np.arange(len(heights)), heights).astype(np.uint8)
    return places[bins.by_column]

"""Trying some neighbouring rules of a ruleset on many cases."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.model.rule_bins import RuleBins

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Int,
        Ints,
        IntTable,
        Single,
        Singles,
        SingleTable,
        Word,
        Words,
        isnan,
        trailing_zeros,
    )
else:
    from c45py.core.machine import (
        Int,
        Ints,
        IntTable,
        Single,
        Singles,
        SingleTable,
        Word,
        Words,
        isnan,
        trailing_zeros,
    )

# So many cases are looked up side by side, and no search waits for another.
BATCH = cython.declare(Int, 64)


@cython.final
@cython.cclass
class RuleSearch:
    first: Int
    none: Int
    live: Words
    attributes: Ints
    starts: Ints
    tops: Singles
    allowed: Words

    def __init__(self, bins: RuleBins, first: int, none: int) -> None:
        """`first` is the position of its first rule, and `none` stands for no rule."""
        self.first, self.none = first, none
        self.live, self.attributes, self.starts = view(bins.live), view(bins.attributes), view(bins.starts)
        self.tops, self.allowed = view(bins.tops), view(bins.allowed)

    def drop(self, place: Int) -> None:
        bit: Word = 1
        self.live[place >> 6] &= ~(bit << (place & 63))

    def search(self, values: SingleTable, rows: Ints, found: IntTable, last: Int) -> None:
        """Add this search's rules to the rows of `found` whose `last` column is still free."""
        batch: Ints = scratch(BATCH, np.int32)
        bins: Ints = scratch(BATCH, np.int32)
        cells: Singles = scratch(BATCH, np.float32)
        fired: Words = scratch(BATCH * 8, np.uint64)
        row: Int = 0
        i: Int
        word: Int
        test: Int
        with cython.nogil:
            while row < len(rows):
                size: Int = 0
                while size < BATCH and row < len(rows):
                    batch[size] = row
                    size += found[row, last] == self.none
                    row += 1
                for i in range(size):
                    for word in range(8):
                        fired[8 * i + word] = self.live[word]
                for test in range(len(self.attributes)):
                    for i in range(size):
                        cells[i] = values[rows[batch[i]], self.attributes[test]]
                    self._find_bins(test, cells, size, bins)
                    for i in range(size):
                        start: Int = 8 * bins[i]
                        for word in range(8):
                            fired[8 * i + word] &= self.allowed[start + word]
                for i in range(size):
                    self._record(fired, 8 * i, found, batch[i], last)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _find_bins(self, test: Int, cells: Singles, size: Int, bins: Ints) -> cython.void:
        unknown: Int = self.starts[test + 1] - 1
        span: Int = unknown - self.starts[test]
        i: Int
        for i in range(size):
            bins[i] = self.starts[test]
        while span > 1:
            half: Int = span >> 1
            for i in range(size):
                bins[i] += half * (self.tops[bins[i] + half - 1] < cells[i])
            span -= half
        for i in range(size):
            cell: Single = cells[i]
            bins[i] = unknown if isnan(cell) else bins[i]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def _record(self, fired: Words, start: Int, found: IntTable, row: Int, last: Int) -> cython.void:
        filled: Int = 0
        while found[row, filled] != self.none:
            filled += 1
        word: Int
        for word in range(8):
            rest: Word = fired[start + word]
            while rest:
                found[row, filled] = self.first + 64 * word + trailing_zeros(rest)
                if filled == last:
                    return
                filled += 1
                rest &= rest - 1

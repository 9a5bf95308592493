"""The set of cases whose value lies in a range, made without looking at most of them."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Ints, Longs, Word, WordTable
else:
    from c45py.core.machine import Int, Ints, Longs, Word, WordTable


@cython.final
@cython.cclass
class CaseIndex:
    """Lists the cases sorted by one attribute after another, and keeps some prefixes of that list as bitsets.

    Listing a case toggles its bit. So a range is the difference of two prefixes, put right by a few cases at each end.
    """

    def __init__(self, sorted_cases: IntArray, ends: LongArray, prefixes_per_attribute: int) -> None:
        """`sorted_cases` has a row for each attribute. `ends` are the places in it where a range starts or stops."""
        case_count = sorted_cases.shape[1]
        self.width: Int = (case_count + 63) // 64
        self.cases: Ints = view(sorted_cases.reshape(-1))
        self.ends: Longs = view(ends)
        ascending = np.sort(np.append(ends, 0))
        lengths = ascending[np.diff(ascending * prefixes_per_attribute // case_count, prepend=-1) > 0]
        self.lengths: Longs = view(lengths)
        self.nearest: Longs = view(np.searchsorted((lengths[: len(lengths) - 1] + lengths[1:]) // 2, ends))
        self.prefixes: WordTable = scratch((len(lengths), self.width), np.uint64)
        row: Int
        for row in range(1, len(lengths)):
            self._toggle_cases(self.prefixes, row, self.lengths[row - 1], self.lengths[row])
        np.bitwise_xor.accumulate(np.asarray(self.prefixes), out=np.asarray(self.prefixes))

    def toggle(self, sets: WordTable, row: Int, first: Int, second: Int) -> cython.void:
        """In one of `sets`, toggle the cases between two of the `ends`."""
        start: Int = self.ends[first]
        stop: Int = self.ends[second]
        width: Int = self.width
        if stop - start <= width:
            self._toggle_cases(sets, row, start, stop)
            return
        before: Int = self.nearest[first]
        through: Int = self.nearest[second]
        place: Int
        for place in range(width):
            sets[row, place] ^= self.prefixes[before, place] ^ self.prefixes[through, place]
        self._toggle_cases(sets, row, start, self.lengths[before])
        self._toggle_cases(sets, row, stop, self.lengths[through])

    def _toggle_cases(self, sets: WordTable, row: Int, one_end: Int, other_end: Int) -> cython.void:
        bit: Word = 1
        place: Int
        for place in range(min(one_end, other_end), max(one_end, other_end)):
            sets[row, self.cases[place] >> 6] ^= bit << (self.cases[place] & 63)

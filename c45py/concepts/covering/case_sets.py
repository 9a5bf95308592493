"""Sets of cases, a bit for each."""

import cython
import numpy as np

from c45py.core.arrays import FlagArray, IntArray, WordArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Word, Words, count_ones, trailing_zeros
else:
    from c45py.core.machine import Flag, Int, Word, Words, count_ones, trailing_zeros


@cython.final
@cython.cclass
class CaseSet:
    """Case i is bit `i % 64` of word `i // 64`. A set is not changed once it has been handed out."""

    def __init__(self, words: WordArray) -> None:
        self.words: Words = view(words)

    @staticmethod
    def of(members: FlagArray) -> "CaseSet":
        padded = np.zeros((len(members) + 63) // 64 * 64, np.bool_)
        padded[: len(members)] = members
        return CaseSet(np.packbits(padded, bitorder="little").view(np.uint64))

    def cases(self) -> IntArray:
        members = np.unpackbits(np.asarray(self.words).view(np.uint8), bitorder="little")
        return np.flatnonzero(members.view(np.bool_)).astype(np.int32)

    def __len__(self) -> int:
        return self.count_common(self)

    def __bool__(self) -> bool:
        return self.meets(self)

    def __and__(self, other: "CaseSet") -> "CaseSet":
        result: CaseSet = CaseSet(np.empty(len(self.words), np.uint64))
        i: Int
        for i in range(len(self.words)):
            result.words[i] = self.words[i] & other.words[i]
        return result

    def __sub__(self, other: "CaseSet") -> "CaseSet":
        return CaseSet(np.asarray(self.words) & ~np.asarray(other.words))

    def __or__(self, other: "CaseSet") -> "CaseSet":
        return CaseSet(np.asarray(self.words) | np.asarray(other.words))

    @cython.ccall
    def count_common(self, other: "CaseSet") -> Int:
        count: Int = 0
        i: Int
        for i in range(len(self.words)):
            common: Word = self.words[i] & other.words[i]
            if common:
                count += count_ones(common)
        return count

    @cython.ccall
    def meets(self, other: "CaseSet") -> Flag:
        i: Int
        for i in range(len(self.words)):  # noqa: SIM110 (a generator would not be compiled)
            if self.words[i] & other.words[i]:
                return True
        return False

    @cython.ccall
    def within(self, other: "CaseSet") -> Flag:
        i: Int
        for i in range(len(self.words)):  # noqa: SIM110
            if self.words[i] & ~other.words[i]:
                return False
        return True

    @cython.ccall
    def next_from(self, case: Int) -> Int:
        """The first member from this case on, or -1."""
        i: Int = case >> 6
        if i < len(self.words) and self.words[i] >> (case & 63):
            return case + trailing_zeros(self.words[i] >> (case & 63))
        for i in range((case >> 6) + 1, len(self.words)):
            if self.words[i]:
                return 64 * i + trailing_zeros(self.words[i])
        return -1

    @cython.cfunc
    @cython.exceptval(check=False)
    def holds(self, case: Int) -> Flag:
        return self.words[case >> 6] >> (case & 63) & 1 != 0

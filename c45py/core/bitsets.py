"""Sets of cases, in which case i is bit `i % 64` of word `i // 64`."""

from __future__ import annotations

import cython
import numpy as np

from c45py.core.arrays import FlagArray, IntArray, LongArray, WordArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Word, Words, count_ones, trailing_zeros
else:
    from c45py.core.machine import Flag, Int, Ints, Word, Words, count_ones, trailing_zeros

ALL = cython.declare(Word, 0xFFFFFFFFFFFFFFFF)


def packed(members: FlagArray) -> WordArray:
    """The words of a set."""
    padded = np.zeros((len(members) + 63) // 64 * 64, np.bool_)
    padded[: len(members)] = members
    return np.packbits(padded, bitorder="little").view("<u8").astype(np.uint64, copy=False)


def sizes_of(words: WordArray) -> LongArray:
    """Of each set, where the last axis holds its words."""
    return np.asarray(np.bitwise_count(words).sum(axis=-1, dtype=np.int64))


@cython.final
@cython.cclass
class CaseSet:
    """A set is not changed once it has been handed out."""

    def __init__(self, word_count: Int) -> None:
        """The empty set. Searches make millions, and a bytearray is made sooner than a NumPy array."""
        self.words: Words = memoryview(bytearray(8 * word_count)).cast("Q")

    @staticmethod
    def of(members: FlagArray) -> CaseSet:
        result: CaseSet = CaseSet(0)
        result.words = view(packed(members))
        return result

    def cases(self) -> IntArray:
        members = np.empty(len(self), np.int32)
        self.list_into(view(members))
        return members

    def __len__(self) -> int:
        return self.count_common(self)

    def __bool__(self) -> bool:
        return self.meets(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CaseSet) and self.within(other) and other.within(self)

    def __hash__(self) -> int:
        folded: Word = 0
        i: Int
        for i in range(len(self.words)):
            folded ^= self.words[i]
        return folded >> 1

    def __and__(self, other: CaseSet) -> CaseSet:
        return self._combined(other, 0, 0)

    def __sub__(self, other: CaseSet) -> CaseSet:
        return self._combined(other, ALL, 0)

    def __or__(self, other: CaseSet) -> CaseSet:
        return self._combined(other, ALL, ALL)

    def _combined(self, other: CaseSet, invert_other: Word, invert_rest: Word) -> CaseSet:
        """An intersection, which complements make into a difference or a union."""
        result: CaseSet = CaseSet(len(self.words))
        own: Words = self.words
        others: Words = other.words
        words: Words = result.words
        i: Int
        for i in range(len(words)):
            words[i] = ((own[i] ^ invert_rest) & (others[i] ^ invert_other)) ^ invert_rest
        return result

    def count_common(self, other: CaseSet) -> Int:
        count: Int = 0
        i: Int
        for i in range(len(self.words)):
            common: Word = self.words[i] & other.words[i]
            if common:
                count += count_ones(common)
        return count

    def meets(self, other: CaseSet) -> Flag:
        i: Int
        for i in range(len(self.words)):  # noqa: SIM110 (a generator would not be compiled)
            if self.words[i] & other.words[i]:
                return True
        return False

    def within(self, other: CaseSet) -> Flag:
        i: Int
        for i in range(len(self.words)):  # noqa: SIM110
            if self.words[i] & ~other.words[i]:
                return False
        return True

    def list_into(self, members: Ints) -> Int:
        """Write the members in order, and return their number."""
        count: Int = 0
        i: Int
        for i in range(len(self.words)):
            word: Word = self.words[i]
            while word:
                members[count] = 64 * i + trailing_zeros(word)
                count += 1
                word &= word - 1
        return count

    def first(self) -> Int:
        i: Int = 0
        while not self.words[i]:
            i += 1
        return 64 * i + trailing_zeros(self.words[i])

    def holds(self, case: Int) -> Flag:
        return self.words[case >> 6] >> (case & 63) & 1 != 0

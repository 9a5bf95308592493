"""The cases on which rules fire, as bitsets without their empty words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import IntArray, LongArray, WordArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Ints, Longs, Words
else:
    from c45py.core.machine import Int, Ints, Longs, Words


class Cover(NamedTuple):
    """The cases on which a rule fires: only the words that hold any, and where those words stand."""

    places: IntArray
    words: WordArray


class Covers(NamedTuple):
    """Several covers, one after another. Each runs from its start to the next."""

    starts: LongArray
    places: IntArray
    words: WordArray

    @staticmethod
    def joined(covers: Sequence[Cover]) -> "Covers":
        starts = np.cumsum([0, *(len(cover.places) for cover in covers)], dtype=np.int64)
        return Covers(starts, *map(np.concatenate, zip(*covers, strict=True)))

    def each(self) -> Iterator[Cover]:
        for start, stop in pairwise(self.starts.tolist()):
            yield Cover(self.places[start:stop], self.words[start:stop])


def transposed(covers: Covers, width: int) -> Covers:
    """For each of `width` words of cases: the covers that hold some of them, the broadest first, and which."""
    result = Covers(np.zeros(width + 1, np.int64), np.empty_like(covers.places), np.empty_like(covers.words))
    starts: Longs = view(covers.starts)
    places: Ints = view(covers.places)
    words: Words = view(covers.words)
    free: Longs = view(result.starts)
    rules: Ints = view(result.places)
    rule_words: Words = view(result.words)
    narrowest_first: Longs = view(np.argsort(np.diff(covers.starts)))
    n: Int
    i: Int
    with cython.nogil:
        for i in range(len(places)):
            free[places[i]] += 1
        for i in range(1, len(free)):
            free[i] += free[i - 1]
        for n in range(len(starts) - 1):  # each word's run fills from its end, and so `free` ends as its start
            rule: Int = narrowest_first[n]
            for i in range(starts[rule], starts[rule + 1]):
                free[places[i]] -= 1
                rules[free[places[i]]] = rule
                rule_words[free[places[i]]] = words[i]
    return result

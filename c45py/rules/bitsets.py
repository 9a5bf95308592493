"""Sets of training cases, in which case i is bit `i % 64` of word `i // 64`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from c45py.core.arrays import FlagArray, IntArray, LongArray, WordArray


def packed(members: FlagArray) -> WordArray:
    padded = np.zeros((len(members) + 63) // 64 * 64, np.bool_)
    padded[: len(members)] = members
    return np.packbits(padded, bitorder="little").view("<u8").astype(np.uint64, copy=False)


def size_of(words: WordArray) -> int:
    return int(np.bitwise_count(words).sum())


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

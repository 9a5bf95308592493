"""Finding the few entries that matter in a long range, without looking at the others."""

import cython
import numpy as np

from c45py.core.arrays import sparse_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of
    from cython.cimports.c45py.core.machine import Flag, Int, Longs, Word, Words
else:
    from c45py.core.entries import key_of
    from c45py.core.machine import Flag, Int, Longs, Word, Words

BLOCK_BITS = cython.declare(Int, 4)


@cython.final
@cython.cclass
class SkipIndex:
    """A binary heap of the least and greatest keys in blocks of entries. It is right wherever it is refreshed."""

    def __init__(self, entries: Words) -> None:
        self.entries = entries
        self.leaves = 1 << (len(entries) >> BLOCK_BITS).bit_length()
        self.least: Longs = sparse_scratch(2 * self.leaves, np.int64)
        self.greatest: Longs = sparse_scratch(2 * self.leaves, np.int64)

    def refresh(self, start: Int, stop: Int) -> cython.void:
        first: Int = start >> BLOCK_BITS
        last: Int = (stop - 1) >> BLOCK_BITS
        node: Int
        i: Int
        for node in range(first, last + 1):
            least: Word = self.entries[node << BLOCK_BITS]
            greatest: Word = least
            for i in range(node << BLOCK_BITS, min((node + 1) << BLOCK_BITS, len(self.entries))):
                least, greatest = min(least, self.entries[i]), max(greatest, self.entries[i])
            self.least[self.leaves + node], self.greatest[self.leaves + node] = key_of(least), key_of(greatest)
        first, last = (self.leaves + first) >> 1, (self.leaves + last) >> 1
        changed: Flag = True
        while first and changed:
            changed = False
            for node in range(first, last + 1):
                low: Int = min(self.least[2 * node], self.least[2 * node + 1])
                high: Int = max(self.greatest[2 * node], self.greatest[2 * node + 1])
                changed = changed or low != self.least[node] or high != self.greatest[node]
                self.least[node], self.greatest[node] = low, high
            first, last = first >> 1, last >> 1

    def skip_above(self, start: Int, stop: Int, key: Word) -> Int:
        """The first position whose key is not above this one, or `stop`."""
        return self._skip(start, stop, key, True)

    def skip_below(self, start: Int, stop: Int, key: Word) -> Int:
        return self._skip(start, stop, key, False)

    def _skip(self, start: Int, stop: Int, key: Int, above: Flag) -> Int:
        i: Int
        while start < stop:
            node: Int = start >> BLOCK_BITS
            for i in range(start, min((node + 1) << BLOCK_BITS, stop)):
                found: Int = key_of(self.entries[i])
                if found <= key if above else found >= key:
                    return i
            # Climb until a subtree on the right holds such a key, and then go down to its first block that does.
            node += self.leaves
            while node > 1 and (node & 1 or self._is_skipped(node + 1, key, above)):
                node >>= 1
            if node <= 1:
                break
            node += 1
            while node < self.leaves:
                node = 2 * node + self._is_skipped(2 * node, key, above)
            start = (node - self.leaves) << BLOCK_BITS
        return stop

    def _is_skipped(self, node: Int, key: Int, above: Flag) -> Flag:
        return self.least[node] > key if above else self.greatest[node] < key

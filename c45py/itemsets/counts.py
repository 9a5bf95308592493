"""Looking up the count of a frequent itemset."""

from random import Random

import cython

from c45py.core.buffers import zeros
from c45py.itemsets.frequent import Itemsets

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Word, Words, prefetch_word
    from cython.cimports.c45py.itemsets.rows import COUNT, ITEMS, SIZE
else:
    from c45py.core.machine import Flag, Int, Ints, Word, Words, prefetch_word
    from c45py.itemsets.rows import COUNT, ITEMS, SIZE


@cython.final
@cython.cclass
class Counts:
    """Each item has a random key, and an itemset's key is the exclusive-or of its items'.

    The table holds keys and no items, yet is exact: only sets that are in it are looked up, and
    if two of those turn out to share a key, it is built again with other keys.
    """

    def __init__(self, itemsets: Itemsets, item_count: int, random: Random) -> None:
        self.slot_count: Word = 2 * itemsets.found + 1
        while True:
            self.keys: Words = memoryview(bytearray(random.randbytes(8 * item_count))).cast("Q")
            self.slots: Words = zeros(2 * self.slot_count, "Q")  # a key, then a count
            if all(self._add(batch.cells) for batch in itemsets.batches()):
                break

    def _add(self, cells: Ints) -> Flag:
        """Add these rows, unless a key is taken."""
        row: Int = 0
        while row < len(cells):
            key: Word = self.key_of(cells, row)
            slot: Int = self._slot(key)
            if self.slots[slot + 1]:
                return False
            self.slots[slot], self.slots[slot + 1] = key, cells[row + COUNT]
            row += ITEMS + cells[row + SIZE]
        return True

    def key_of(self, cells: Ints, row: Int) -> Word:
        key: Word = 0
        i: Int
        for i in range(row + ITEMS, row + ITEMS + cells[row + SIZE]):
            key ^= self.keys[cells[i]]
        return key

    def expect(self, key: Word) -> cython.void:
        """Start fetching a count that will soon be wanted."""
        prefetch_word(self.slots, self._home(key))

    def count_of(self, key: Word) -> Int:
        return self.slots[self._slot(key) + 1]

    def _slot(self, key: Word) -> Int:
        slot: Int = self._home(key)
        while self.slots[slot] != key and self.slots[slot + 1]:
            slot = slot + 2 if slot + 2 < len(self.slots) else 0
        return slot

    def _home(self, key: Word) -> Int:
        return 2 * ((key >> 32) * self.slot_count >> 32)

"""Spelling out the prefixes in a search's log, with their perfect extensions, as rows, a batch at a time."""

from array import array

import cython

from c45py.core.buffers import grown, zeros
from c45py.itemsets.rows import ItemsetBatch
from c45py.itemsets.settings import ItemsetSearch, Listing

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints
    from cython.cimports.c45py.itemsets.prefix import END_COUNT, ENTRY_SIZE, PARENT, STEP
    from cython.cimports.c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE
else:
    from c45py.core.machine import Flag, Int, Ints
    from c45py.itemsets.prefix import END_COUNT, ENTRY_SIZE, PARENT, STEP
    from c45py.itemsets.rows import COUNT, ITEMS, LEFT_COUNT, LEFT_SIZE, RIGHT_COUNT, SIZE

CELLS_PER_BATCH = cython.declare(Int, 1 << 16)


@cython.final
@cython.cclass
class Lister:
    numbers: Ints
    max_length: Int
    expands: Flag
    log: Ints
    next_entry: Int
    path: Ints  # the entries from the root on
    depth: Int
    itemset: Ints  # in order: the path's required items, and the chosen optional ones
    size: Int
    optional: Ints
    optional_count: Int
    chosen: Ints  # rising positions in `optional`
    chosen_count: Int
    cells: Ints
    filled: Int

    def __init__(self, numbers: list[int], search: ItemsetSearch) -> None:
        self.numbers = memoryview(array("i", numbers))
        self.max_length = search.max_length
        self.expands = search.listing is Listing.ALL
        self.path = zeros(len(numbers) + 1, "i")
        self.itemset = zeros(len(numbers), "i")
        self.optional = zeros(len(numbers), "i")
        self.chosen = zeros(len(numbers), "i")

    def start(self, log: Ints) -> None:
        self.log, self.next_entry = log, ENTRY_SIZE
        self.depth = self.size = self.optional_count = self.chosen_count = 0

    def batch(self, most_rows: Int) -> ItemsetBatch:
        """The next rows of the log; none once it is done."""
        self.cells, self.filled = zeros(min(CELLS_PER_BATCH, 64 * most_rows), "i"), 0
        rows: Int = 0
        with cython.nogil:
            while rows < most_rows and self.filled < CELLS_PER_BATCH - 256:
                if not (self._next_choice() or self._next_prefix()):
                    break
                self._write()
                rows += 1
        return ItemsetBatch(memoryview(self.cells)[: self.filled], rows)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _next_choice(self) -> Flag:
        """Move to the next choice of the prefix's perfect extensions, if it has another."""
        position: Int = self.chosen[self.chosen_count - 1] + 1 if self.chosen_count else 0
        while position == self.optional_count or self.size >= self.max_length:
            if not self.chosen_count:
                return False
            self.chosen_count -= 1
            self._remove(self.optional[self.chosen[self.chosen_count]])
            position = self.chosen[self.chosen_count] + 1
        self.chosen[self.chosen_count] = position
        self.chosen_count += 1
        self._insert(self.optional[position])
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _next_prefix(self) -> Flag:
        step: Int
        while self.next_entry < len(self.log):
            entry: Int = self.next_entry
            self.next_entry += ENTRY_SIZE
            while self.path[self.depth] != self.log[entry + PARENT]:
                step = self.log[self.path[self.depth] + STEP]
                self.depth -= 1
                if step & self.expands:
                    self.optional_count -= 1
                else:
                    self._remove(self.numbers[step >> 1])
            step = self.log[entry + STEP]
            self.depth += 1
            self.path[self.depth] = entry
            if step & self.expands:
                self.optional[self.optional_count] = self.numbers[step >> 1]
                self.optional_count += 1
            else:
                self._insert(self.numbers[step >> 1])
            if self.log[entry + END_COUNT] and self.size <= self.max_length:
                return True
        self.optional_count = 0
        return False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _insert(self, item: Int) -> cython.void:
        at: Int = self.size
        while at and self.itemset[at - 1] > item:
            self.itemset[at] = self.itemset[at - 1]
            at -= 1
        self.itemset[at] = item
        self.size += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _remove(self, item: Int) -> cython.void:
        self.size -= 1
        at: Int = self.size
        moving: Int = self.itemset[at]
        while moving != item:
            at -= 1
            self.itemset[at], moving = moving, self.itemset[at]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _write(self) -> Int:
        row: Int = self.filled
        self.filled += ITEMS + self.size
        if self.filled > len(self.cells):
            with cython.gil:
                self.cells = grown(self.cells, self.filled)
        count: Int = self.log[self.path[self.depth] + END_COUNT]
        self.cells[row + COUNT] = self.cells[row + LEFT_COUNT] = self.cells[row + RIGHT_COUNT] = count
        self.cells[row + LEFT_SIZE] = self.cells[row + SIZE] = self.size
        i: Int
        for i in range(self.size):
            self.cells[row + ITEMS + i] = self.itemset[i]
        return 0

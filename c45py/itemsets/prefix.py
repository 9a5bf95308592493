"""The path of a depth-first search for itemsets, and the log of those that it has found.

An item that is in every basket of the path, a perfect extension, changes no count, so the search never branches
on it. It joins the path as an optional step, and one path stands for its required items with any of its
optional ones. That is how forty items in one basket are counted, and refused, in no time.

A tally is a sum over baskets: their count in the low 32 bits, and the sum of their tags above.
"""

import cython

from c45py.core.buffers import Buffer, grown, zeros
from c45py.itemsets.settings import ItemsetSearch, Listing, TooManyItemsetsError

if cython.compiled:
    from cython.cimports.c45py.core.machine import Bytes, Double, Flag, Int, Ints, Word, Words, prefetch_word
else:
    from c45py.core.machine import Bytes, Double, Flag, Int, Ints, Word, Words, prefetch_word

# The log is a tree of steps. A step is twice an item, plus 1 if it is optional. Where a prefix ends,
# its entry has a count. The first entry is the root, so that its position can mean "none".
NONE = 0
PARENT, STEP, END_COUNT, ENTRY_SIZE = 0, 1, 2, 3

LOW_32_BITS = cython.declare(Word, 0xFFFFFFFF)


@cython.final
@cython.cclass
class PrefixStack:
    def __init__(self, search: ItemsetSearch, item_count: int) -> None:
        self.search = search
        self.closed: Flag = search.listing is Listing.CLOSED
        self.maximal: Flag = search.listing is Listing.MAXIMAL
        self.max_length: Int = search.max_length
        # Only its supersets can show whether a set is closed or maximal.
        self.deepest: Int = search.max_length + (search.listing is not Listing.ALL)
        self.steps: Ints = zeros(item_count, "i")
        self.on_path: Bytes = zeros(item_count, "B")
        self.length = self.required = 0
        self.cut_short = self.absorbed = False
        self.entries: Ints = zeros(item_count + 1, "i")  # the root's, and those of the first `written` steps
        self.written = 0
        self.log: Ints = zeros(1024, "i")
        self.size: Int = ENTRY_SIZE
        self.found: Double = 0
        self.limit: Int = search.limit
        self.longest: Int = 0
        self.closed_sets: Words = zeros(16, "Q")  # a hash table: the sum of the tags, then the entry
        self.closed_count = 0

    def entries_so_far(self) -> Buffer:
        return memoryview(self.log)[: self.size]

    def enter(self, item: Int, tally: Word) -> Flag:
        """Add a required step, and say whether anything that starts with the path can be worth finding."""
        self._push(2 * item)
        self.required += 1
        self.cut_short |= self.required == self.deepest
        self.absorbed = self.closed and self._is_absorbed(tally)
        # What starts with an absorbed path was found with the absorbing set, unless that search was cut short.
        return self.cut_short or not self.absorbed

    def expect(self, tally: Word) -> cython.void:
        """Start fetching what entering a step with this tally will need."""
        prefetch_word(self.closed_sets, (tally >> 32) & (len(self.closed_sets) - 1))

    def add_optional(self, item: Int) -> cython.void:
        self._push(2 * item + 1)

    def _push(self, step: Int) -> cython.void:
        self.steps[self.length] = step
        self.on_path[step >> 1] = 1
        self.length += 1

    def back_to(self, length: Int) -> cython.void:
        """Undo one required step and the optional ones after it."""
        while self.length > length:
            self.length -= 1
            self.on_path[self.steps[self.length] >> 1] = 0
        self.required -= 1
        self.written = min(self.written, length)

    def record(self, tally: Word) -> Int:
        """Log the path as found, unless it is absorbed."""
        if self.absorbed:
            return 0
        self.found += self._itemsets_of_prefix()
        self.longest = max(self.longest, self.length)
        needed: Int = self.size + ENTRY_SIZE * self.length
        if self.found > self.limit or needed > len(self.log):
            with cython.gil:
                self._make_room(needed)
        while self.written < self.length:
            self.log[self.size + PARENT] = self.entries[self.written]
            self.log[self.size + STEP] = self.steps[self.written]
            self.written += 1
            self.entries[self.written] = self.size
            self.size += ENTRY_SIZE
        self.log[self.entries[self.length] + END_COUNT] = tally & LOW_32_BITS
        return self._remember(tally, self.entries[self.length]) if self.closed else 0

    def _make_room(self, needed: Int) -> None:
        if self.found > self.limit:
            raise TooManyItemsetsError(self.search)
        self.log = grown(self.log, needed)

    def _itemsets_of_prefix(self) -> Double:
        if self.closed or self.maximal:
            return 1
        optional: Int = self.length - self.required
        size: Double = 1
        ways: Double = 1
        taken: Int
        for taken in range(min(optional, self.max_length - self.required)):
            ways = ways * (optional - taken) / (taken + 1)
            size += ways
        return size

    def is_within(self, entry: Int) -> Flag:
        """Whether the set that ends at this entry holds the whole path."""
        shared: Int = 0
        while entry != NONE:
            shared += self.on_path[self.log[entry + STEP] >> 1]
            entry = self.log[entry + PARENT]
        return shared == self.length

    def _is_absorbed(self, tally: Word) -> Flag:
        """Whether a set already found holds the path and has its count, so that the path is not closed.

        The tags, which are random, say where to look: such a set is in the same baskets, so has the same tally.
        """
        count: Int = tally & LOW_32_BITS
        slot: Int = (tally >> 32) & (len(self.closed_sets) - 1)
        while self.closed_sets[slot]:
            entry: Int = self.closed_sets[slot] & LOW_32_BITS
            same_tags: Flag = self.closed_sets[slot] >> 32 == tally >> 32
            if same_tags and self.log[entry + END_COUNT] == count and self.is_within(entry):
                return True
            slot = (slot + 1) & (len(self.closed_sets) - 1)
        return False

    def _remember(self, tally: Word, entry: Int) -> Int:
        self._file(tally >> 32 << 32 | entry)
        self.closed_count += 1
        if 2 * self.closed_count > len(self.closed_sets):
            with cython.gil:
                self._grow_closed_sets()
        return 0

    def _grow_closed_sets(self) -> None:
        old: Words = self.closed_sets
        self.closed_sets = zeros(4 * len(old), "Q")
        slot: Int
        for slot in range(len(old)):
            if old[slot]:
                self._file(old[slot])

    def _file(self, closed_set: Word) -> cython.void:
        slot: Int = (closed_set >> 32) & (len(self.closed_sets) - 1)
        while self.closed_sets[slot]:
            slot = (slot + 1) & (len(self.closed_sets) - 1)
        self.closed_sets[slot] = closed_set

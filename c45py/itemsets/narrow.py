"""The search for itemsets once at most 64 items can extend the path, so that a basket is one word.

Baskets that no longer differ are merged into a weighted row, as in Uno's LCM, so a step with k items left
has at most 2^k rows however many baskets there are. The *tail* is the items that can still extend the path.
"""

import cython

from c45py.core.buffers import grown, zeros

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Word, Words, WordTable, trailing_zeros
    from cython.cimports.c45py.itemsets.prefix import PrefixStack
else:
    from c45py.core.machine import Flag, Int, Ints, Word, Words, WordTable, trailing_zeros
    from c45py.itemsets.prefix import PrefixStack

WIDTH = 64
ONE = cython.declare(Word, 1)
ALL_BITS = cython.declare(Word, 0xFFFFFFFFFFFFFFFF)
LOW_32_BITS = cython.declare(Word, 0xFFFFFFFF)
MIXER = cython.declare(Word, 0x9E3779B97F4A7C15)
SLOTS_PER_ROW = cython.declare(Int, 4)
FEWEST_ROWS_TO_MERGE = cython.declare(Int, 8)


@cython.final
@cython.cclass
class NarrowSearch:
    """The caller fills in `items`, their `tallies` at depth 0, the rows and the known sets, then searches."""

    def __init__(self, prefix: PrefixStack, field: Word, floor: Word) -> None:
        self.prefix = prefix
        self.field, self.floor = field, floor
        self.items: Ints = zeros(WIDTH, "i")
        self.tallies: WordTable = zeros(8 * (WIDTH + 1) * WIDTH, "B").cast("Q", (WIDTH + 1, WIDTH))
        # Each depth's rows follow those of the depth before.
        self.masks: Words = zeros(16, "Q")
        self.weights: Words = zeros(16, "Q")
        self.slots: Ints = zeros(16 * SLOTS_PER_ROW, "i")
        # Likewise the maximal sets found so far that hold the path (GenMax's progressive focusing).
        self.known: Words = zeros(16, "Q")
        self.known_count = 0

    def reserve(self, rows: Int) -> Int:
        if rows > len(self.masks):
            with cython.gil:
                self.masks, self.weights = grown(self.masks, rows), grown(self.weights, rows)
                self.slots = zeros(SLOTS_PER_ROW * len(self.masks), "i")
        return 0

    def add_known(self, mask: Word) -> Int:
        self._reserve_known(1)
        self.known[self.known_count] = mask
        self.known_count += 1
        return 0

    def _reserve_known(self, more: Int) -> Int:
        if self.known_count + more > len(self.known):
            with cython.gil:
                self.known = grown(self.known, self.known_count + more)
        return 0

    def search(self, rows: Int, item_count: Int) -> Int:
        tail: Word = ALL_BITS >> (WIDTH - item_count)
        self._branch(0, 0, self._merge(0, rows, tail), tail, 0, 0)
        self.known_count = 0
        return 0

    def _branch(self, depth: Int, start: Int, stop: Int, tail: Word, held: Word, known_start: Int) -> Int:
        """Extend the path, whose bits are `held`, by each item of the tail."""
        while tail and not self._is_known(known_start, tail):
            bit: Int = self._rarest(depth, tail)
            tail ^= ONE << bit
            length: Int = self.prefix.length
            if self.prefix.enter(self.items[bit], self.tallies[depth, bit]):
                self._visit(depth, start, stop, bit, tail, held | ONE << bit, known_start)
            self.prefix.back_to(length)
        return 0

    def _visit(self, depth: Int, start: Int, stop: Int, bit: Int, tail: Word, held: Word, known_start: Int) -> Int:
        """Find all that starts with the path, which `bit` has just joined."""
        tally: Word = self.tallies[depth, bit]
        frequent: Word = 0
        end: Int = stop
        if tail and self.prefix.required < self.prefix.deepest:
            self.reserve(2 * stop - start)
            end = self._select(start, stop, bit)
            while tail:
                other: Int = trailing_zeros(tail)
                tail &= tail - 1
                shared: Word = self._tally(stop, end, other)
                self.tallies[depth + 1, other] = shared
                if shared == tally:
                    self.prefix.add_optional(self.items[other])
                    held |= ONE << other
                elif shared & self.field >= self.floor:
                    frequent |= ONE << other
                    self.prefix.expect(shared)
            if frequent & (frequent - 1):
                end = self._merge(stop, end, frequent)
        if not self.prefix.maximal:
            self.prefix.record(tally)
            return self._branch(depth + 1, stop, end, frequent, held, 0)

        known_stop: Int = self.known_count
        self._reserve_known(known_stop - known_start)
        i: Int
        for i in range(known_start, known_stop):
            self.known[self.known_count] = self.known[i]
            self.known_count += self.known[i] & held == held
        first_new: Int = self.known_count
        if frequent:
            self._branch(depth + 1, stop, end, frequent, held, known_stop)
        elif first_new == known_stop:
            self.prefix.record(tally)
            self.add_known(held)
        for i in range(first_new, self.known_count):
            self.known[known_stop + i - first_new] = self.known[i]
        self.known_count -= first_new - known_stop
        return 0

    def _rarest(self, depth: Int, tail: Word) -> Int:
        """Taking the rarest item first gives the longest tails the fewest baskets."""
        least: Word = ALL_BITS
        while tail:
            bit: Int = trailing_zeros(tail)
            least = min(least, (self.tallies[depth, bit] & LOW_32_BITS) << 6 | bit)
            tail &= tail - 1
        return least & 63

    def _select(self, start: Int, stop: Int, bit: Int) -> Int:
        """Copy the rows that have this bit to the next depth, and say where they end."""
        end: Int = stop
        row: Int
        for row in range(start, stop):
            mask: Word = self.masks[row]
            self.masks[end], self.weights[end] = mask, self.weights[row]
            end += mask >> bit & 1
        return end

    def _tally(self, start: Int, stop: Int, bit: Int) -> Word:
        tally: Word = 0
        row: Int
        for row in range(start, stop):
            tally += self.weights[row] & -(self.masks[row] >> bit & 1)
        return tally & ALL_BITS

    def _merge(self, start: Int, stop: Int, keep: Word) -> Int:
        """Merge rows that agree in the bits to keep, and say where they now end.

        A merge that is missed costs only time, so the hash table is neither cleared nor probed.
        """
        if stop - start < FEWEST_ROWS_TO_MERGE:
            return stop
        slot_count: Word = SLOTS_PER_ROW * (stop - start)
        end: Int = start
        row: Int
        for row in range(start, stop):
            mask: Word = self.masks[row] & keep
            weight: Word = self.weights[row]
            slot: Int = ((mask * MIXER & ALL_BITS) >> 32) * slot_count >> 32
            twin: Int = self.slots[slot]
            if start <= twin < end and self.masks[twin] == mask:
                self.weights[twin] = (self.weights[twin] + weight) & ALL_BITS
            else:
                self.masks[end], self.weights[end], self.slots[slot] = mask, weight, end
                end += 1
        return end

    def _is_known(self, known_start: Int, items: Word) -> Flag:
        """Whether a maximal set already holds the path and all these items."""
        i: Int = self.known_count
        while i > known_start and self.known[i - 1] & items != items:
            i -= 1
        return i > known_start

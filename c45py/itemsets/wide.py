"""The search for itemsets while many items can extend the path, so that a basket is a list.

Items are numbered from the commonest, and only commoner items extend a path. One pass over the path's baskets
counts them, and a second deals the baskets out to the frequent ones (Uno's occurrence deliver).
"""

import cython

from c45py.core.buffers import grown, zeros
from c45py.itemsets.prepare import Prepared

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Word, Words
    from cython.cimports.c45py.itemsets.narrow import WIDTH, NarrowSearch
    from cython.cimports.c45py.itemsets.prefix import END_COUNT, ENTRY_SIZE, NONE, PARENT, STEP, PrefixStack
else:
    from c45py.core.machine import Flag, Int, Ints, Word, Words
    from c45py.itemsets.narrow import WIDTH, NarrowSearch
    from c45py.itemsets.prefix import END_COUNT, ENTRY_SIZE, NONE, PARENT, STEP, PrefixStack

# A branch is an item that can extend the path: its baskets, its place in the depth before, and a linked
# list of the maximal sets found so far that hold it and the path.
ITEM = cython.declare(Int, 0)
START = cython.declare(Int, 1)
STOP = cython.declare(Int, 2)
OUTER_PLACE = cython.declare(Int, 3)
KNOWN = cython.declare(Int, 4)
BRANCH_SIZE = cython.declare(Int, 5)

LONGEST_NARROW_TAIL = WIDTH
ONE = cython.declare(Word, 1)
ALL_BITS = cython.declare(Word, 0xFFFFFFFFFFFFFFFF)
LOW_32_BITS = cython.declare(Word, 0xFFFFFFFF)


@cython.final
@cython.cclass
class WideSearch:
    prefix: PrefixStack
    narrow: NarrowSearch
    cells: Ints
    stack: Ints  # for each depth: its branches, their baskets, and the links of their lists
    top: Int
    narrow_tail: Int
    places: Ints  # of each item's deepest branch
    tallies: Words
    tail: Ints
    bits: Words

    def __init__(self, prepared: Prepared, prefix: PrefixStack) -> None:
        item_count: Int = len(prepared.numbers)
        self.prefix = prefix
        self.narrow = NarrowSearch(prefix, prepared.field, prepared.floor)
        self.narrow_tail = LONGEST_NARROW_TAIL
        self.cells = prepared.cells
        self.stack = zeros(16, "i")
        self.top = 1  # so that no link is at NONE
        self.places = zeros(item_count, "i")
        self.tallies = zeros(item_count, "Q")
        self.tail = zeros(item_count + 1, "i")
        self.bits = zeros(item_count, "Q")
        item: Int
        for item in range(item_count):
            self.tail[item] = item
        self._open_branches(item_count)

    def search(self, item: Int, baskets: Ints) -> None:
        """Find the itemsets whose rarest item is this one. Closed and maximal ones need the rarest first."""
        branch: Int = self.places[item]
        start: Int = self._allot(len(baskets))
        self.stack[start : self.top] = baskets
        self.stack[branch + START], self.stack[branch + STOP] = start, self.top
        with cython.nogil:
            logged: Int = self.prefix.size
            self._visit(branch)
            self.top = start
            self._link_new(logged, self.places[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _visit(self, branch: Int) -> Int:
        """Find all that starts with the path and this branch."""
        tally: Word = 0
        i: Int
        for i in range(self.stack[branch + START], self.stack[branch + STOP]):
            tally = (tally + self._weight(self.stack[i])) & ALL_BITS
        length: Int = self.prefix.length
        if self.prefix.enter(self.stack[branch + ITEM], tally):
            tail_size: Int = self._count(branch, tally) if self.prefix.required < self.prefix.deepest else 0
            if self.prefix.cut_short:
                self._unlink_partial(branch)
            if not self.prefix.maximal or (not tail_size and self.stack[branch + KNOWN] == NONE):
                self.prefix.record(tally)
            if tail_size > self.narrow_tail:
                self._branch(branch, tail_size)
            elif tail_size:
                self._hand_over(branch, tail_size)
        self.prefix.back_to(length)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _weight(self, basket: Int) -> Word:
        tag: Word = self.cells[basket - 1]
        return tag << 32 | 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count(self, branch: Int, tally: Word) -> Int:
        """Add optional items to the path, put other frequent ones in `tail`, and say how many those are."""
        last: Int = self.stack[branch + ITEM]
        seen: Int = 0
        item: Int
        i: Int
        for i in range(self.stack[branch + START], self.stack[branch + STOP]):
            at: Int = self.stack[i]
            weight: Word = self._weight(at)
            while self.cells[at] != last:
                item = self.cells[at]
                self.tail[seen] = item
                seen += self.tallies[item] == 0
                self.tallies[item] = (self.tallies[item] + weight) & ALL_BITS
                at += 1
        tail_size: Int = 0
        for i in range(seen):
            item = self.tail[i]
            shared: Word = self.tallies[item]
            if shared == tally and not self.prefix.on_path[item]:
                self.prefix.add_optional(item)
            frequent: Flag = (shared != tally) & (shared & self.narrow.field >= self.narrow.floor)
            self.tail[tail_size], self.tallies[item] = item, shared * frequent
            tail_size += frequent
        return tail_size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _branch(self, parent: Int, tail_size: Int) -> Int:
        self._sort_tail(tail_size)
        first: Int = self._open_branches(tail_size)
        link: Int = self.stack[parent + KNOWN]
        while link != NONE and self._link(self.stack[link], first) < tail_size:
            link = self.stack[link + 1]
        i: Int
        if link == NONE:  # or else a maximal set holds the whole tail
            self._deal_baskets(parent, first)
            for i in range(tail_size - 1, -1, -1):
                logged: Int = self.prefix.size
                self._visit(first + BRANCH_SIZE * i)
                self._link_new(logged, first)
        for i in range(tail_size):
            branch: Int = first + BRANCH_SIZE * i
            self.places[self.stack[branch + ITEM]] = self.stack[branch + OUTER_PLACE]
        self.top = first
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sort_tail(self, tail_size: Int) -> cython.void:
        """Shell's sort."""
        gap: Int = tail_size
        i: Int
        while gap > 1:
            gap = gap // 3 | 1
            for i in range(gap, tail_size):
                item: Int = self.tail[i]
                at: Int = i
                while at >= gap and self.tail[at - gap] > item:
                    self.tail[at] = self.tail[at - gap]
                    at -= gap
                self.tail[at] = item

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _open_branches(self, tail_size: Int) -> Int:
        """Start a depth with a branch for each item of the tail, and say where the first is."""
        first: Int = self._allot(BRANCH_SIZE * tail_size)
        i: Int
        for i in range(tail_size):
            item: Int = self.tail[i]
            branch: Int = first + BRANCH_SIZE * i
            start: Int = self._allot(self.tallies[item] & LOW_32_BITS)
            self.stack[branch + START] = self.stack[branch + STOP] = start
            self.stack[branch + ITEM], self.stack[branch + KNOWN] = item, NONE
            self.stack[branch + OUTER_PLACE], self.places[item] = self.places[item], branch
            self.tallies[item] = 0
        return first

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _deal_baskets(self, parent: Int, first: Int) -> cython.void:
        last: Int = self.stack[parent + ITEM]
        i: Int
        for i in range(self.stack[parent + START], self.stack[parent + STOP]):
            basket: Int = self.stack[i]
            at: Int = basket
            while self.cells[at] != last:
                branch: Int = self.places[self.cells[at]]
                if branch >= first:
                    self.stack[self.stack[branch + STOP]] = basket
                    self.stack[branch + STOP] += 1
                at += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _link_new(self, logged: Int, first: Int) -> Int:
        """Tell the branches from `first` on of the maximal sets that the log has gained."""
        while self.prefix.maximal and logged < self.prefix.size:
            if self.prefix.log[logged + END_COUNT]:
                self._link(logged, first)
            logged += ENTRY_SIZE
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _link(self, known: Int, first: Int) -> Int:
        """Add a maximal set to the list of each branch whose item it holds, and say how many those are."""
        held: Int = 0
        entry: Int = known
        while entry != NONE:
            branch: Int = self.places[self.prefix.log[entry + STEP] >> 1]
            if branch >= first:
                link: Int = self._allot(2)
                self.stack[link], self.stack[link + 1] = known, self.stack[branch + KNOWN]
                self.stack[branch + KNOWN] = link
                held += 1
            entry = self.prefix.log[entry + PARENT]
        return held

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _unlink_partial(self, branch: Int) -> cython.void:
        """Drop the known sets that lack an optional item of the path, as one that was cut short may."""
        pointer: Int = branch + KNOWN
        while self.stack[pointer] != NONE:
            link: Int = self.stack[pointer]
            if self.prefix.is_within(self.stack[link]):
                pointer = link + 1
            else:
                self.stack[pointer] = self.stack[link + 1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _hand_over(self, branch: Int, tail_size: Int) -> Int:
        """Give each item of the tail a bit, and let the narrow search go on."""
        i: Int
        for i in range(tail_size):
            item: Int = self.tail[i]
            self.narrow.items[i], self.narrow.tallies[0, i] = item, self.tallies[item]
            self.tallies[item], self.bits[item] = 0, ONE << i
        rows: Int = self._mask_baskets(branch) if tail_size > 1 else 0
        link: Int = self.stack[branch + KNOWN]
        while link != NONE:
            self.narrow.add_known(self._mask_known(self.stack[link]))
            link = self.stack[link + 1]
        for i in range(tail_size):
            self.bits[self.tail[i]] = 0
        return self.narrow.search(rows, tail_size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _mask_baskets(self, branch: Int) -> Int:
        self.narrow.reserve(self.stack[branch + STOP] - self.stack[branch + START])
        last: Int = self.stack[branch + ITEM]
        rows: Int = 0
        i: Int
        for i in range(self.stack[branch + START], self.stack[branch + STOP]):
            at: Int = self.stack[i]
            self.narrow.weights[rows] = self._weight(at)
            mask: Word = 0
            while self.cells[at] != last:
                mask |= self.bits[self.cells[at]]
                at += 1
            self.narrow.masks[rows] = mask
            rows += mask & (mask - 1) != 0  # the items on their own are already counted
        return rows

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _mask_known(self, entry: Int) -> Word:
        mask: Word = 0
        while entry != NONE:
            mask |= self.bits[self.prefix.log[entry + STEP] >> 1]
            entry = self.prefix.log[entry + PARENT]
        return mask

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _allot(self, count: Int) -> Int:
        self.top += count
        if self.top > len(self.stack):
            with cython.gil:
                self.stack = grown(self.stack, self.top)
        return self.top - count

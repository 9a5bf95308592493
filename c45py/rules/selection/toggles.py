"""A class's rules, sorted for finding the best one to toggle."""

import cython
import numpy as np

from c45py.core.arrays import SingleArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Singles, Word, WordTable, trailing_zeros
    from cython.cimports.c45py.rules.selection.coverage import Coverage
else:
    from c45py.core.machine import Flag, Int, Ints, Singles, Word, WordTable, trailing_zeros
    from c45py.rules.selection.coverage import Coverage


@cython.final
@cython.cclass
class Toggles:
    """A rule is *busy* if toggling it would change what is covered. Most are *idle*, and gain only by their cost.

    The busy rules' figures stand side by side, in no order. Every rule has two ranks: first among rules that might
    join, the cheapest first, and then among those that might leave, the dearest first. Equals keep their order.
    """

    def __init__(self, coverage: Coverage, costs: SingleArray) -> None:
        count = len(costs)
        self.coverage = coverage
        self.costs: Singles = view(costs)
        self.busy: Ints = scratch(count, np.int32)
        self.stored: Ints = scratch(count, np.int32)
        self.busy_count = self.stored_count = 0
        self.place_of: Ints = view(np.full(count, -1, np.int32))
        self.right: Singles = scratch(count, np.float32)
        self.wrong: Singles = scratch(count, np.float32)
        self.sign: Singles = scratch(count, np.float32)  # −1 for a chosen rule, which would leave
        self.cost: Singles = scratch(count, np.float32)

        ranked = np.argsort([costs, -costs], kind="stable")
        rising = costs[ranked[0]], -costs[ranked[1]]
        self.ranked: Ints = view(ranked.astype(np.int32).ravel())
        self.rank_of: Ints = view(np.argsort(ranked).astype(np.int32).ravel())
        self.next_cost: Ints = view(np.concatenate([row.searchsorted(row, "right") for row in rising], dtype=np.int32))
        self.idle: WordTable = scratch((2, count // 64 + 1), np.uint64)

    def update(self) -> cython.void:
        """Take in the rules whose figures have changed, and list the places that are `stored` to."""
        self.stored_count = 0
        while self.coverage.changed_count:
            rule: Int = self.coverage.take_changed()
            chosen: Flag = self.coverage.chosen[rule] != 0
            idle: Flag = self.coverage.right[rule] + self.coverage.wrong[rule] == 0
            self._mark_idle(rule, chosen, idle)
            self._mark_idle(rule, not chosen, False)
            place: Int = self.place_of[rule]
            if not idle:
                self._store(rule, place if place >= 0 else self.busy_count)
                self.busy_count += place < 0
            elif place >= 0:
                self.busy_count -= 1
                self._store(self.busy[self.busy_count], place)
                self.place_of[rule] = -1

    def next_idle(self, chosen: Flag, rank: Int) -> Int:
        """The first rank from this one on that an idle rule has, among the chosen or the others; or −1."""
        side: Int = chosen
        if self.idle[side, rank >> 6] >> (rank & 63):
            return rank + trailing_zeros(self.idle[side, rank >> 6] >> (rank & 63))
        word: Int
        for word in range((rank >> 6) + 1, len(self.costs) // 64 + 1):
            if self.idle[side, word]:
                return 64 * word + trailing_zeros(self.idle[side, word])
        return -1

    def _mark_idle(self, rule: Int, chosen: Flag, idle: Flag) -> cython.void:
        side: Int = chosen
        rank: Int = self.rank_of[side * len(self.costs) + rule]
        bit: Word = 1
        bit <<= rank & 63
        self.idle[side, rank >> 6] = self.idle[side, rank >> 6] & ~bit | (bit if idle else 0)

    def _store(self, rule: Int, place: Int) -> cython.void:
        self.stored[self.stored_count] = place
        self.stored_count += 1
        self.busy[place] = rule
        self.place_of[rule] = place
        self.right[place] = self.coverage.right[rule]
        self.wrong[place] = self.coverage.wrong[rule]
        self.sign[place] = -1 if self.coverage.chosen[rule] else 1
        self.cost[place] = self.costs[rule]

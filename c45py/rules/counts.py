"""How each rule of a ruleset fares on some cases, kept up to date as rules are dropped."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, LongArray, scratch, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Ints, IntTable, LongTable
else:
    from c45py.core.machine import Int, Ints, IntTable, LongTable


@cython.final
@cython.cclass
class RuleCounts:
    """Rules are known by their positions, and the default comes last.

    Each case has two slots, which hold the first two rules that fire on it, in either order. The slots that hold
    one rule are chained, so dropping it costs only its own cases.
    """

    slots: Ints
    links: Ints
    heads: Ints
    labels: Ints
    rule_labels: Ints
    counts: LongTable

    def __init__(self, firing: IntArray, labels: IntArray, rule_labels: IntArray, counts: LongArray) -> None:
        """`counts` starts as zeros, and is kept as each rule's used, wrong, better and worse."""
        self.slots = view(firing.ravel())
        self.links = scratch(firing.size, np.int32)
        self.heads = view(np.full(len(rule_labels), -1, np.int32))
        self.labels = view(np.ascontiguousarray(labels, np.int32))
        self.rule_labels = view(rule_labels)
        self.counts = view(counts)
        case: Int
        for case in range(len(labels)):
            self._chain(2 * case)
            self._chain(2 * case + 1)
            self._count(case, 1)

    def slots_of(self, rule: Int) -> IntArray:
        """Slots 2i and 2i + 1 are case i's."""
        count: Int = 0
        slot: Int = self.heads[rule]
        while slot >= 0:
            count, slot = count + 1, self.links[slot]
        array = np.empty(count, np.int32)
        found: Ints = view(array)
        slot = self.heads[rule]
        while slot >= 0:
            count -= 1
            found[count], slot = slot, self.links[slot]
        return array

    def refill(self, slots: Ints, firing: IntTable) -> None:
        """Put in each of a dropped rule's slots the rule that now fires second."""
        i: Int
        for i in range(len(slots)):
            slot: Int = slots[i]
            self._count(slot >> 1, -1)
            self.slots[slot] = firing[i, 1]
            self._chain(slot)
            self._count(slot >> 1, 1)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _chain(self, slot: Int) -> cython.void:
        self.links[slot] = self.heads[self.slots[slot]]
        self.heads[self.slots[slot]] = slot

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _count(self, case: Int, change: Int) -> cython.void:
        first: Int = min(self.slots[2 * case], self.slots[2 * case + 1])
        second: Int = max(self.slots[2 * case], self.slots[2 * case + 1])
        right: Int = self.rule_labels[first] == self.labels[case]
        second_right: Int = self.rule_labels[second] == self.labels[case]
        self.counts[first, 0] += change
        self.counts[first, 1] += change * (1 - right)
        self.counts[first, 2] += change * (right > second_right)
        self.counts[first, 3] += change * (second_right > right)

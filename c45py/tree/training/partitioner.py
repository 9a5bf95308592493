"""Taking a range of cases down through a tree's tests, for growing and for pruning alike.

A case whose value is unknown goes down every branch, with the share of its weight that the known cases give.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch, unset_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, number_of
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Single,
        Singles,
        Word,
        Words,
        f32,
    )
    from cython.cimports.c45py.core.quicksort import Quicksort
    from cython.cimports.c45py.model.nodes import Nodes
    from cython.cimports.c45py.tree.training.order import CaseOrder
else:
    from c45py.core.entries import key_of, number_of
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints, Single, Singles, Word, Words, f32
    from c45py.core.quicksort import Quicksort
    from c45py.model.nodes import Nodes
    from c45py.tree.training.order import CaseOrder

# With more branches than this, an index finds each one's cases sooner than a scan of them all.
MOST_SCANS = 150


@cython.final
@cython.cclass
class Partitioner:
    """The path from the root to the current node, as an array for each thing that a level remembers."""

    def __init__(self, cases: CaseOrder, nodes: Nodes, most_levels: int, most_branches: int) -> None:
        self.cases = cases
        self.nodes = nodes
        self.quicksort = Quicksort(cases.entries, cases.size)
        self.node: Ints = unset_scratch(most_levels, np.int32)
        self.start: Ints = unset_scratch(most_levels, np.int32)
        self.stop: Ints = unset_scratch(most_levels, np.int32)
        self.unit_weights: Ints = unset_scratch(most_levels, np.int32)  # no case weights, and no unknown above
        self.unknown_stop: Ints = unset_scratch(most_levels, np.int32)
        self.known: Singles = unset_scratch(most_levels, np.float32)
        self.branch: Ints = unset_scratch(most_levels, np.int32)  # -1 before the first
        self.branch_stop: Ints = unset_scratch(most_levels, np.int32)
        self.indexed: Ints = unset_scratch(most_levels, np.int32)
        self.share: Doubles = unset_scratch(most_levels, np.float64)
        self.taken: Ints = unset_scratch(most_levels, np.int32)  # how many branches have had their turn
        self.block: Ints = unset_scratch(most_levels, np.int32)  # how many still share the next one's copies, at most

        self.sizes: Ints = scratch(most_branches + 1, np.int32)
        # A stack of (branch, size) for the branches that have cases and have not had their turn.
        self.waiting: Ints = unset_scratch(4 * cases.size + 2, np.int32)
        self.waiting_count = 0
        self.most_scans = MOST_SCANS
        self.waiting_floor: Ints = unset_scratch(most_levels, np.int32)
        self.moved: Ints = unset_scratch(cases.size, np.int32)
        self.spare: Words = unset_scratch(cases.size, np.uint64)
        self.spare_weights: Doubles = unset_scratch(cases.size, np.float64)

    def enter(self, level: Int, node: Int, start: Int, stop: Int, unit_weights: Flag) -> cython.void:
        self.node[level], self.start[level], self.stop[level] = node, start, stop
        self.unit_weights[level], self.branch[level] = unit_weights, -1

    def tally(self, level: Int) -> Single:
        """Sum the case order's `class_weights` for a level's cases, and return their weight."""
        unit_weights: Flag = self.unit_weights[level] != 0
        return self.cases.tally(
            self.start[level], self.stop[level], unit_weights, unit_weights and not self.cases.in_place
        )

    def apply_test(self, level: Int) -> cython.void:
        """Find each case's branch, and gather the unknowns. `known` is still to be set."""
        start: Int = self.start[level]
        stop: Int = self.stop[level]
        self.nodes.tag(self.node[level], self.cases.values, self.cases.entries, start, stop)
        self._count_tags(start, stop, self.nodes.branches[self.node[level]])
        self._queue_branches(level)
        if not self.cases.in_place:
            if not self.sizes[0]:
                self._spread(start, stop, self.nodes.branches[self.node[level]], 0)
            return
        if self.sizes[0]:
            self.quicksort.gather(start, stop, 0, False)
        self.indexed[level] = self.waiting_count - self.waiting_floor[level] > 2 * self.most_scans
        if self.indexed[level]:
            self.quicksort.index.refresh(start, stop)

    def retrace_test(self, level: Int) -> cython.void:
        """Instead of `apply_test`, if the cases already stand in the order of their branches, which bisection parts."""
        node: Int = self.node[level]
        start: Int = self.start[level]
        self.sizes[0] = 0
        branch: Int
        for branch in range(self.nodes.branches[node]):
            low: Int = start
            high: Int = self.stop[level] if self.nodes.weight[self.nodes.first_child[node] + branch] > 0 else start
            while low < high:
                middle: Int = (low + high) // 2
                value: Single = self.cases.values[number_of(self.cases.entries[middle]), self.nodes.attribute[node]]
                if self.nodes.branch_of(node, value) <= branch:
                    low = middle + 1
                else:
                    high = middle
            self.sizes[branch + 1], start = low - start, low
        self._queue_branches(level)

    def weigh_known(self, level: Int, needs_shares: Flag) -> cython.void:
        """Set `known` as pruning does."""
        if needs_shares or self.has_unknowns(level):
            self.known[level] = self.cases.weigh(
                self.unknown_stop[level], self.stop[level], self.unit_weights[level] != 0
            )

    def subtract_unknowns(self, level: Int, weight: Single) -> cython.void:
        """Set `known` as growing does, from the node's weight."""
        if self.cases.in_place or not self.has_unknowns(level):
            self.known[level] = f32(weight - self.cases.weigh(self.start[level], self.unknown_stop[level], False))
        else:
            self.known[level] = f32(weight - self.cases.weigh_keyed(self.start[level], self.stop[level], False))

    def has_unknowns(self, level: Int) -> Flag:
        return self.unknown_stop[level] > self.start[level]

    def halve(self, level: Int) -> Flag:
        """Spread the block of branches that holds the next one over two halves, each with a copy of the unknowns.

        False once that branch stands alone. Halving keeps few copies at a time, however many branches there are.
        """
        waiting: Int = (self.waiting_count - self.waiting_floor[level]) // 2
        branches: Int = min(self.block[level], waiting)
        if branches <= 1 or self.cases.in_place or not self.has_unknowns(level):
            return False
        while self.block[level] >= branches:
            self.block[level] //= 2
        self.sizes[0], self.sizes[1], self.sizes[2] = 0, self.unknown_stop[level] - self.start[level], 0
        i: Int
        for i in range(branches):
            self.sizes[0 if i < self.block[level] else 2] += self.waiting[self.waiting_count - 2 * i - 1]
        start: Int = self.branch_stop[level]
        self.branch_stop[level] -= self.sizes[1]
        last_tag: Int = self.waiting[self.waiting_count - 2 * self.block[level]] + 1
        self._spread(start, start + self.sizes[0] + self.sizes[1] + self.sizes[2], 2, last_tag)
        return True

    def restart(self, level: Int) -> cython.void:
        """Go through a level again, since its node has been replaced."""
        self.branch[level] = -1

    def next_branch(self, level: Int, needs_share: Flag) -> Flag:
        """Enter the next branch that has cases, one level down. False if none is left."""
        if self.branch[level] >= 0 and self.cases.in_place:
            self._leave_branch(level)
        if self.waiting_count == self.waiting_floor[level]:
            return False
        self.waiting_count -= 2
        branch: Int = self.waiting[self.waiting_count]
        unknowns: Int = self.unknown_stop[level] - self.start[level]
        start: Int = self.start[level] if self.cases.in_place else self.branch_stop[level]
        stop: Int = start + unknowns + self.waiting[self.waiting_count + 1]
        self.branch[level], self.branch_stop[level] = branch, stop
        self.taken[level] += 1
        self.block[level] = self.taken[level] & -self.taken[level]

        unit_weights: Flag = self.unit_weights[level] != 0 and not unknowns
        if self.cases.in_place:
            self.quicksort.gather(start + unknowns, self.stop[level], branch + 1, self.indexed[level] != 0)
        if unknowns and not self.cases.in_place:
            self._set_share(level, self.cases.weigh_keyed(start, stop, True))
            self.cases.multiply_copies(start, stop, self.share[level])
        elif unknowns or needs_share:
            self._set_share(level, self.cases.weigh(start + unknowns, stop, unit_weights))
            self.cases.multiply_weights(start, start + unknowns, self.share[level])
        self.enter(level + 1, self.nodes.first_child[self.node[level]] + branch, start, stop, unit_weights)
        return True

    def _set_share(self, level: Int, weight: Double) -> cython.void:
        share: Double = weight / self.known[level]
        self.share[level] = f32(share) if self.cases.order_matters else share

    def _count_tags(self, start: Int, stop: Int, branches: Int) -> cython.void:
        i: Int
        if branches == 2:  # counters in registers spare a wait for memory
            first: Int = 0
            second: Int = 0
            for i in range(start, stop):
                first += key_of(self.cases.entries[i]) & 1
                second += key_of(self.cases.entries[i]) >> 1
            self.sizes[0], self.sizes[1], self.sizes[2] = stop - start - first - second, first, second
            return
        for i in range(branches + 1):
            self.sizes[i] = 0
        for i in range(start, stop):
            self.sizes[key_of(self.cases.entries[i])] += 1

    def _queue_branches(self, level: Int) -> cython.void:
        self.waiting_floor[level] = self.waiting_count
        tag: Int
        for tag in range(self.nodes.branches[self.node[level]], 0, -1):
            if self.sizes[tag]:
                self.waiting[self.waiting_count] = tag - 1
                self.waiting[self.waiting_count + 1] = self.sizes[tag]
                self.waiting_count += 2
        self.unknown_stop[level], self.branch_stop[level] = self.start[level] + self.sizes[0], self.start[level]
        self.taken[level], self.block[level] = 0, 1 << 30

    def _spread(self, start: Int, stop: Int, branches: Int, last_tag: Int) -> cython.void:
        """Lay all the branches side by side at once; or those up to a `last_tag`, the unknowns, and the rest.

        Afterwards `moved` says where each case went, and `sizes` where each part stops. Then the first two parts slide
        back into the margin, and so leave a copy of the unknowns to the third.
        """
        self.spread_start, self.spread_stop, self.spread_branches = start, stop, branches
        self.copied = self.sizes[1] if last_tag else 0
        weighted: Flag = len(self.cases.weights) > 0
        place: Int = start
        i: Int
        for i in range(branches + 1):
            place, self.sizes[i] = place + self.sizes[i], place
        for i in range(start, stop):
            entry: Word = self.cases.entries[i]
            part: Int = key_of(entry)
            part = (part == 0) + 2 * (part > last_tag) if last_tag else part
            place = self.sizes[part]
            self.sizes[part] = place + 1
            self.moved[i] = place
            self.spare[place - start] = entry
            if weighted:
                self.spare_weights[place - start] = self.cases.weights[i]
        middle: Int = self.sizes[1] - self.copied
        self._put_back(start - self.copied, middle, 0)
        self._put_back(middle, stop, middle - start)

    def _put_back(self, start: Int, stop: Int, first: Int) -> cython.void:
        self.cases.replace(start, stop, self.spare, first)
        i: Int
        for i in range(stop - start if len(self.cases.weights) else 0):
            self.cases.weights[start + i] = self.spare_weights[first + i]

    def _leave_branch(self, level: Int) -> cython.void:
        """Take the unknowns back from the child. Dividing does not quite restore their weights; that stays."""
        start: Int = self.start[level]
        stop: Int = self.branch_stop[level]
        attribute: Int = self.nodes.attribute[self.node[level]]
        any_unknown: Flag = self.has_unknowns(level)
        if not any_unknown and self.waiting_count == self.waiting_floor[level]:
            return
        self.cases.key_unknowns(start, stop, attribute if any_unknown else -1)
        if any_unknown:
            self.cases.divide_weights(start, self.quicksort.gather(start, stop, 0, False), self.share[level])
        if self.indexed[level]:
            self.quicksort.index.refresh(self.unknown_stop[level], stop)

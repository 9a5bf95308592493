"""Taking a range of cases down through a tree's tests, for growing and for pruning alike.

A case whose value is unknown goes down every branch, with the share of its weight that the known cases give.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch, sparse_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Single, Singles, Word, Words, f32, trunc
    from cython.cimports.c45py.core.quicksort import Quicksort
    from cython.cimports.c45py.model.nodes import Nodes
    from cython.cimports.c45py.tree.training.order import CaseOrder
else:
    from c45py.core.entries import key_of
    from c45py.core.machine import Flag, Int, Ints, Single, Singles, Word, Words, f32, trunc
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
        self.node: Ints = sparse_scratch(most_levels, np.int32)
        self.start: Ints = sparse_scratch(most_levels, np.int32)
        self.stop: Ints = sparse_scratch(most_levels, np.int32)
        self.all_known: Ints = sparse_scratch(most_levels, np.int32)  # no case was unknown at a test above
        self.unknown_stop: Ints = sparse_scratch(most_levels, np.int32)
        self.known: Singles = sparse_scratch(most_levels, np.float32)
        self.branch: Ints = sparse_scratch(most_levels, np.int32)  # -1 before the first
        self.branch_stop: Ints = sparse_scratch(most_levels, np.int32)
        self.indexed: Ints = sparse_scratch(most_levels, np.int32)
        self.share: Singles = sparse_scratch(most_levels, np.float32)

        self.sizes: Ints = scratch(most_branches + 1, np.int32)
        # A stack of (branch, size) for the branches that have cases and have not had their turn.
        self.waiting: Ints = sparse_scratch(4 * cases.size + 2, np.int32)
        self.waiting_count = 0
        self.most_scans = MOST_SCANS
        self.waiting_floor: Ints = sparse_scratch(most_levels, np.int32)
        self.moved: Ints = sparse_scratch(cases.size, np.int32)
        self.spare: Words = sparse_scratch(cases.size, np.uint64)

    def enter(self, level: Int, node: Int, start: Int, stop: Int, all_known: Flag) -> cython.void:
        self.node[level], self.start[level], self.stop[level] = node, start, stop
        self.all_known[level], self.branch[level] = all_known, -1

    def tally(self, level: Int) -> Single:
        """Sum the case order's `class_weights` for a level's cases, and return their weight."""
        all_known: Flag = self.all_known[level] != 0
        return self.cases.tally(self.start[level], self.stop[level], all_known, not self.cases.order_matters)

    def apply_test(self, level: Int) -> cython.void:
        """Find each case's branch, and gather the unknowns. `known` is still to be set."""
        start: Int = self.start[level]
        stop: Int = self.stop[level]
        self.nodes.tag(self.node[level], self.cases.values, self.cases.entries, start, stop)
        self._count_tags(start, stop, self.nodes.branches[self.node[level]])
        self._queue_branches(level)
        if not self.cases.order_matters:
            self._spread(start, stop, self.nodes.branches[self.node[level]])
            return
        if self.sizes[0]:
            self.quicksort.gather(start, stop, 0, False)
        self.indexed[level] = self.waiting_count - self.waiting_floor[level] > 2 * self.most_scans
        if self.indexed[level]:
            self.quicksort.index.refresh(start, stop)

    def retrace_test(self, level: Int) -> cython.void:
        """Instead of `apply_test`, if the cases are already spread as the children's weights say."""
        node: Int = self.node[level]
        self.sizes[0] = 0
        branch: Int
        for branch in range(self.nodes.branches[node]):
            self.sizes[branch + 1] = trunc(self.nodes.weight[self.nodes.first_child[node] + branch])
        self._queue_branches(level)

    def weigh_known(self, level: Int, needs_shares: Flag) -> cython.void:
        """Set `known` as pruning does."""
        if needs_shares or self.unknown_stop[level] > self.start[level]:
            self.known[level] = self.cases.weigh(self.unknown_stop[level], self.stop[level], self.all_known[level] != 0)

    def subtract_unknowns(self, level: Int, weight: Single) -> cython.void:
        """Set `known` as growing does, from the node's weight."""
        self.known[level] = f32(weight - self.cases.weigh(self.start[level], self.unknown_stop[level], False))

    def restart(self, level: Int) -> cython.void:
        """Go through a level again, since its node has been replaced."""
        self.branch[level] = -1

    def next_branch(self, level: Int, needs_share: Flag) -> Flag:
        """Enter the next branch that has cases, one level down. False if none is left."""
        if self.branch[level] >= 0 and self.cases.order_matters:
            self._leave_branch(level)
        if self.waiting_count == self.waiting_floor[level]:
            return False
        self.waiting_count -= 2
        branch: Int = self.waiting[self.waiting_count]
        start: Int = self.branch_stop[level]
        first: Int = start
        if self.cases.order_matters:
            start, first = self.start[level], self.unknown_stop[level]
            self.quicksort.gather(first, self.stop[level], branch + 1, self.indexed[level] != 0)
        stop: Int = first + self.waiting[self.waiting_count + 1]
        self.branch[level], self.branch_stop[level] = branch, stop

        all_known: Flag = self.all_known[level] != 0 and start == first
        if needs_share or start < first:
            self.share[level] = f32(self.cases.weigh(first, stop, all_known) / self.known[level])
        if start < first:
            self.cases.multiply_weights(start, first, self.share[level])
        self.enter(level + 1, self.nodes.first_child[self.node[level]] + branch, start, stop, all_known)
        return True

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
        self.unknown_stop[level] = self.branch_stop[level] = self.start[level] + self.sizes[0]

    def _spread(self, start: Int, stop: Int, branches: Int) -> cython.void:
        """Where order is free, lay all the branches side by side at once.

        Afterwards `moved` says where each case went, and `sizes` where each tag's cases stop.
        """
        place: Int = start
        i: Int
        for i in range(branches + 1):
            place, self.sizes[i] = place + self.sizes[i], place
        for i in range(start, stop):
            entry: Word = self.cases.entries[i]
            place = self.sizes[key_of(entry)]
            self.sizes[key_of(entry)] = place + 1
            self.moved[i] = place
            self.spare[place - start] = entry
        self.cases.replace(start, stop, self.spare, 0)

    def _leave_branch(self, level: Int) -> cython.void:
        """Take the unknowns back from the child. Dividing does not quite restore their weights; that stays."""
        start: Int = self.start[level]
        stop: Int = self.branch_stop[level]
        attribute: Int = self.nodes.attribute[self.node[level]]
        any_unknown: Flag = self.unknown_stop[level] > start
        if not any_unknown and self.waiting_count == self.waiting_floor[level]:
            return
        self.cases.key_unknowns(start, stop, attribute if any_unknown else -1)
        if any_unknown:
            self.cases.divide_weights(start, self.quicksort.gather(start, stop, 0, False), self.share[level])
        if self.indexed[level]:
            self.quicksort.index.refresh(self.unknown_stop[level], stop)

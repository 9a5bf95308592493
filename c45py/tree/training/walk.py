"""Taking a stretch of cases down through a tree's tests, for growing and for pruning alike.

A case whose value is unknown goes down every branch, with the share of its weight that the known cases give.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch, sparse_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, make_entry, number_of
    from cython.cimports.c45py.core.exchange import Exchanger
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Single, Singles, Word, Words, f32, trunc
    from cython.cimports.c45py.model.nodes import Nodes
    from cython.cimports.c45py.tree.training.sequence import Sequence
else:
    from c45py.core.entries import key_of, make_entry, number_of
    from c45py.core.exchange import Exchanger
    from c45py.core.machine import Flag, Int, Ints, Single, Singles, Word, Words, f32, trunc
    from c45py.model.nodes import Nodes
    from c45py.tree.training.sequence import Sequence

# With more branches than this, an index finds each one's cases sooner than a scan of them all.
MOST_SCANS = 150


@cython.final
@cython.cclass
class Walk:
    """The path from the root to the node in hand, as an array for each thing that a level remembers."""

    def __init__(self, sequence: Sequence, nodes: Nodes, most_levels: int, most_branches: int) -> None:
        self.sequence = sequence
        self.nodes = nodes
        self.exchanger = Exchanger(sequence.entries, sequence.size)
        self.node: Ints = sparse_scratch(most_levels, np.int32)
        self.start: Ints = sparse_scratch(most_levels, np.int32)
        self.stop: Ints = sparse_scratch(most_levels, np.int32)
        self.whole: Ints = sparse_scratch(most_levels, np.int32)  # no case was unknown at a test above
        self.unknown_stop: Ints = sparse_scratch(most_levels, np.int32)
        self.known: Singles = sparse_scratch(most_levels, np.float32)
        self.branch: Ints = sparse_scratch(most_levels, np.int32)  # -1 before the first
        self.branch_stop: Ints = sparse_scratch(most_levels, np.int32)
        self.indexed: Ints = sparse_scratch(most_levels, np.int32)
        self.share: Singles = sparse_scratch(most_levels, np.float32)

        self.sizes: Ints = scratch(most_branches + 1, np.int32)
        # A stack of (branch, size) for the branches that have cases and have not had their turn.
        self.waiting: Ints = sparse_scratch(4 * sequence.size + 2, np.int32)
        self.waiting_count = 0
        self.most_scans = MOST_SCANS
        self.waiting_floor: Ints = sparse_scratch(most_levels, np.int32)
        self.moved: Ints = sparse_scratch(sequence.size, np.int32)
        self.spare: Words = sparse_scratch(sequence.size, np.uint64)

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self, level: Int, node: Int, start: Int, stop: Int, whole: Flag) -> cython.void:
        self.node[level], self.start[level], self.stop[level] = node, start, stop
        self.whole[level], self.branch[level] = whole, -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def tally(self, level: Int) -> Single:
        """Sum the sequence's `class_weights` for a level's cases, and return their weight."""
        whole: Flag = self.whole[level] != 0
        return self.sequence.tally(self.start[level], self.stop[level], whole, not self.sequence.order_matters)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def apply_test(self, level: Int) -> cython.void:
        """Find each case's branch, and gather the unknowns. The caller then sets `known`."""
        start: Int = self.start[level]
        stop: Int = self.stop[level]
        self.nodes.tag(self.node[level], self.sequence.values, self.sequence.entries, start, stop)
        self._count_tags(start, stop, self.nodes.branches[self.node[level]])
        self._queue_branches(level)
        if not self.sequence.order_matters:
            self._spread(start, stop, self.nodes.branches[self.node[level]])
            return
        if self.sizes[0]:
            self.exchanger.gather(start, stop, 0, False)
        self.indexed[level] = self.waiting_count - self.waiting_floor[level] > 2 * self.most_scans
        if self.indexed[level]:
            self.exchanger.index.refresh(start, stop)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def retrace_test(self, level: Int) -> cython.void:
        """Instead of `apply_test`, if the cases are already spread as the children's weights say."""
        node: Int = self.node[level]
        self.sizes[0] = 0
        branch: Int
        for branch in range(self.nodes.branches[node]):
            self.sizes[branch + 1] = trunc(self.nodes.weight[self.nodes.first_child[node] + branch])
        self._queue_branches(level)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh_known(self, level: Int, needs_shares: Flag) -> cython.void:
        """Set `known` as pruning does. Growing subtracts the unknowns' weight instead."""
        if needs_shares or self.unknown_stop[level] > self.start[level]:
            self.known[level] = self.sequence.weigh(self.unknown_stop[level], self.stop[level], self.whole[level] != 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def next_branch(self, level: Int, needs_share: Flag) -> Flag:
        """Enter the next branch that has cases, one level down. False if none is left."""
        if self.branch[level] >= 0 and self.sequence.order_matters:
            self._leave_branch(level)
        if self.waiting_count == self.waiting_floor[level]:
            return False
        self.waiting_count -= 2
        branch: Int = self.waiting[self.waiting_count]
        start: Int = self.branch_stop[level]
        first: Int = start
        if self.sequence.order_matters:
            start, first = self.start[level], self.unknown_stop[level]
            self.exchanger.gather(first, self.stop[level], branch + 1, self.indexed[level] != 0)
        stop: Int = first + self.waiting[self.waiting_count + 1]
        self.branch[level], self.branch_stop[level] = branch, stop

        whole: Flag = self.whole[level] != 0 and start == first
        if needs_share or start < first:
            self.share[level] = f32(self.sequence.weigh(first, stop, whole) / self.known[level])
        i: Int
        for i in range(start, first):
            case: Int = number_of(self.sequence.entries[i])
            self.sequence.weights[case] = f32(self.sequence.weights[case] * self.share[level])
        self.enter(level + 1, self.nodes.first_child[self.node[level]] + branch, start, stop, whole)
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _count_tags(self, start: Int, stop: Int, branches: Int) -> cython.void:
        i: Int
        if branches == 2:  # counters in registers spare a wait for memory
            first: Int = 0
            second: Int = 0
            for i in range(start, stop):
                first += key_of(self.sequence.entries[i]) & 1
                second += key_of(self.sequence.entries[i]) >> 1
            self.sizes[0], self.sizes[1], self.sizes[2] = stop - start - first - second, first, second
            return
        for i in range(branches + 1):
            self.sizes[i] = 0
        for i in range(start, stop):
            self.sizes[key_of(self.sequence.entries[i])] += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _queue_branches(self, level: Int) -> cython.void:
        self.waiting_floor[level] = self.waiting_count
        tag: Int
        for tag in range(self.nodes.branches[self.node[level]], 0, -1):
            if self.sizes[tag]:
                self.waiting[self.waiting_count] = tag - 1
                self.waiting[self.waiting_count + 1] = self.sizes[tag]
                self.waiting_count += 2
        self.unknown_stop[level] = self.branch_stop[level] = self.start[level] + self.sizes[0]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _spread(self, start: Int, stop: Int, branches: Int) -> cython.void:
        """Where order is free, lay all the branches side by side at once.

        Afterwards `moved` says where each case went, and `sizes` where each tag's cases stop.
        """
        place: Int = start
        i: Int
        for i in range(branches + 1):
            place, self.sizes[i] = place + self.sizes[i], place
        for i in range(start, stop):
            entry: Word = self.sequence.entries[i]
            place = self.sizes[key_of(entry)]
            self.sizes[key_of(entry)] = place + 1
            self.moved[i] = place
            self.spare[place - start] = entry
        for i in range(start, stop):
            self.sequence.entries[i] = self.spare[i - start]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _leave_branch(self, level: Int) -> cython.void:
        """Take the unknowns back from the child. Dividing does not quite restore their weights; that stays."""
        start: Int = self.start[level]
        stop: Int = self.branch_stop[level]
        attribute: Int = self.nodes.attribute[self.node[level]]
        any_unknown: Flag = self.unknown_stop[level] > start
        if not any_unknown and self.waiting_count == self.waiting_floor[level]:
            return
        case: Int
        i: Int
        for i in range(start, stop):
            case = number_of(self.sequence.entries[i])
            unknown: Word = self.sequence.unknown[attribute, case >> 6] >> (case & 63) & 1 if any_unknown else 0
            # The others have had their turn, and get a key above every branch's.
            self.sequence.entries[i] = make_entry((1 - unknown) << 30, case)
        if any_unknown:
            for i in range(start, self.exchanger.gather(start, stop, 0, False)):
                case = number_of(self.sequence.entries[i])
                self.sequence.weights[case] = f32(self.sequence.weights[case] / self.share[level])
        if self.indexed[level]:
            self.exchanger.index.refresh(self.unknown_stop[level], stop)

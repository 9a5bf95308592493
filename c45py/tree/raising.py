"""What a pruned subtree would be expected to get wrong if it were raised, and so got all its parent's cases."""

import cython
import numpy as np

from c45py.core.arrays import scratch, sparse_scratch, sparse_zeros, view

if cython.compiled:
    from cython.cimports.c45py.core.entries import number_of
    from cython.cimports.c45py.core.machine import Double, Int, Ints, IntTable, Single, Singles, f32, prefetch
    from cython.cimports.c45py.core.pessimism import Pessimist
    from cython.cimports.c45py.tree.training.walk import Walk
else:
    from c45py.core.entries import number_of
    from c45py.core.machine import Double, Int, Ints, IntTable, Single, Singles, f32, prefetch
    from c45py.core.pessimism import Pessimist
    from c45py.tree.training.walk import Walk

BATCH = cython.declare(Int, 128)


@cython.final
@cython.cclass
class Raiser:
    """No node changes. `parent` is a level of the walk, and `child` a node."""

    def __init__(self, walk: Walk, pessimist: Pessimist) -> None:
        self.walk, self.sequence, self.nodes, self.pessimist = walk, walk.sequence, walk.nodes, pessimist
        size = len(self.nodes.kind)
        self.estimates: Singles = sparse_scratch(size + 2, np.float32)  # of each level of a walk, or of each node
        self.added: IntTable = view(sparse_zeros((size, self.nodes.class_count), np.int32))
        self.added_count: Ints = sparse_scratch(size, np.int32)
        self.subtree: Ints = sparse_scratch(size, np.int32)
        self.batch: Ints = scratch(BATCH, np.int32)
        self.reached: Ints = scratch(BATCH, np.int32)
        self.moving: Ints = scratch(BATCH, np.int32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate_as_leaf(self, weight: Single, errors: Single) -> Single:
        return f32(errors + self.pessimist.extra_errors(weight, errors))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate_by_walking(self, parent: Int, child: Int) -> Single:
        """The walk rearranges the cases and lets their weights drift, and what follows depends on that."""
        level: Int = parent + 1
        self.walk.enter(level, child, self.walk.start[parent], self.walk.stop[parent], self.walk.whole[parent] != 0)
        while True:
            if not self.nodes.branches[self.walk.node[level]]:
                self.estimates[level] = self._estimate_tally(self.walk.tally(level))
            else:
                if self.walk.branch[level] < 0:
                    self.walk.apply_test(level)
                    self.walk.weigh_known(level, False)
                    self.estimates[level] = 0
                if self.walk.next_branch(level, False):
                    level += 1
                    continue
            if level == parent + 1:
                return self.estimates[level]
            level -= 1
            self.estimates[level] = f32(self.estimates[level] + self.estimates[level + 1])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate_by_adding(self, parent: Int, child: Int, own_start: Int, own_stop: Int) -> Single:
        """Where order is free, sums are exact, so only the other cases need be added to what the leaves hold."""
        self._add_cases(child, self.walk.start[parent], own_start)
        self._add_cases(child, own_stop, self.walk.stop[parent])
        self.subtree[0] = child
        size: Int = 1
        place: Int = 0
        node: Int
        while place < size:
            node = self.subtree[place]
            for child in range(self.nodes.first_child[node], self.nodes.first_child[node] + self.nodes.branches[node]):
                self.subtree[size] = child
                size += 1
            place += 1
        for place in range(size - 1, -1, -1):
            node = self.subtree[place]
            estimate: Single = 0 if self.nodes.branches[node] else self._estimate_with_added(node)
            for child in range(self.nodes.first_child[node], self.nodes.first_child[node] + self.nodes.branches[node]):
                estimate = f32(estimate + self.estimates[child])
            self.estimates[node] = estimate
        return self.estimates[self.subtree[0]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_cases(self, child: Int, start: Int, stop: Int) -> cython.void:
        i: Int
        while start < stop:
            count: Int = min(BATCH, stop - start)
            for i in range(count):
                self.batch[i], self.reached[i] = number_of(self.sequence.entries[start + i]), child
                prefetch(self.sequence.values, self.batch[i], 0)
                prefetch(self.sequence.values, self.batch[i], len(self.sequence.unknown) - 1)
            self.nodes.follow(self.sequence.values, self.batch, self.reached, self.moving, count)
            for i in range(count):
                self.added[self.reached[i], self.sequence.labels[self.batch[i]]] += 1
                self.added_count[self.reached[i]] += 1
            start += count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _estimate_with_added(self, leaf: Int) -> Single:
        """Takes the added cases away again."""
        if not self.added_count[leaf]:
            return self.nodes.errors[leaf]
        label: Int
        for label in range(self.nodes.class_count):
            # A leaf with no cases of its own shows its parent's class weights.
            own: Double = self.nodes.class_weights[leaf, label] if self.nodes.weight[leaf] > 0 else 0
            self.sequence.class_weights[label] = own + self.added[leaf, label]
            self.added[leaf, label] = 0
        weight: Single = f32(self.nodes.weight[leaf] + self.added_count[leaf])
        self.added_count[leaf] = 0
        return self._estimate_tally(weight)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _estimate_tally(self, weight: Single) -> Single:
        right: Single = f32(self.sequence.class_weights[self.sequence.heaviest_class(0)])
        return self.estimate_as_leaf(weight, f32(weight - right))

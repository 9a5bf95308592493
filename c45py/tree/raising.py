"""What a pruned subtree would be expected to get wrong if it were raised, and so got all its parent's cases."""

import cython
import numpy as np

from c45py.core.arrays import scratch, sparse_scratch, unset_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, make_entry, number_of
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Int,
        Ints,
        Single,
        Singles,
        Words,
        f32,
        prefetch,
    )
    from cython.cimports.c45py.core.pessimism import PessimisticError
    from cython.cimports.c45py.tree.training.partitioner import Partitioner
else:
    from c45py.core.entries import key_of, make_entry, number_of
    from c45py.core.machine import Double, Doubles, Int, Ints, Single, Singles, Words, f32, prefetch
    from c45py.core.pessimism import PessimisticError
    from c45py.tree.training.partitioner import Partitioner

BATCH = cython.declare(Int, 128)


@cython.final
@cython.cclass
class SubtreeRaiser:
    """No node changes. `parent` is a level of the partitioner, and `child` a node."""

    def __init__(self, partitioner: Partitioner, pessimism: PessimisticError) -> None:
        self.partitioner, self.cases, self.nodes, self.pessimism = (
            partitioner,
            partitioner.cases,
            partitioner.nodes,
            pessimism,
        )
        size = len(self.nodes.kind)
        self.estimates: Singles = unset_scratch(size + 2, np.float32)  # of each level, or of each node
        # The cases added to each leaf form a list, of their positions plus 1. A link is keyed by its case's class.
        self.last_added: Ints = sparse_scratch(size, np.int32)
        self.links: Words = unset_scratch(self.cases.size, np.uint64)
        self.added: Doubles = scratch(self.nodes.class_count, np.float64)
        self.subtree: Ints = unset_scratch(size, np.int32)
        self.batch: Ints = scratch(BATCH, np.int32)
        self.reached: Ints = scratch(BATCH, np.int32)
        self.moving: Ints = scratch(BATCH, np.int32)

    def estimate_as_leaf(self, weight: Single, errors: Single) -> Single:
        return f32(errors + self.pessimism.extra_errors(weight, errors))

    def estimate_by_partitioning(self, parent: Int, child: Int) -> Single:
        """Partitioning rearranges the cases and lets their weights drift, and what follows depends on that."""
        level: Int = parent + 1
        self.partitioner.enter(
            level,
            child,
            self.partitioner.start[parent],
            self.partitioner.stop[parent],
            self.partitioner.unit_weights[parent] != 0,
        )
        while True:
            if not self.nodes.branches[self.partitioner.node[level]]:
                self.estimates[level] = self._estimate_tally(self.partitioner.tally(level))
            else:
                if self.partitioner.branch[level] < 0:
                    self.partitioner.apply_test(level)
                    self.partitioner.weigh_known(level, False)
                    self.estimates[level] = 0
                if self.partitioner.next_branch(level, False):
                    level += 1
                    continue
            if level == parent + 1:
                return self.estimates[level]
            level -= 1
            self.estimates[level] = f32(self.estimates[level] + self.estimates[level + 1])

    def estimate_by_adding(self, parent: Int, child: Int, own_start: Int, own_stop: Int) -> Single:
        """With no unknowns, only the other cases need be added to what the leaves hold."""
        self._add_cases(child, self.partitioner.start[parent], own_start)
        self._add_cases(child, own_stop, self.partitioner.stop[parent])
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

    def _add_cases(self, child: Int, start: Int, stop: Int) -> cython.void:
        i: Int
        while start < stop:
            count: Int = min(BATCH, stop - start)
            for i in range(count):
                self.batch[i], self.reached[i] = number_of(self.cases.entries[start + i]), child
                prefetch(self.cases.values, self.batch[i], 0)
                prefetch(self.cases.values, self.batch[i], len(self.cases.unknown) - 1)
            self.nodes.follow(self.cases.values, self.batch, self.reached, self.moving, count)
            for i in range(count):
                self.links[start + i] = make_entry(self.cases.labels[self.batch[i]], self.last_added[self.reached[i]])
                self.last_added[self.reached[i]] = start + i + 1
            start += count

    def _estimate_with_added(self, leaf: Int) -> Single:
        """Takes the added cases away again."""
        link: Int = self.last_added[leaf]
        if not link:
            return self.nodes.errors[leaf]
        total: Double = 0
        right: Double = 0
        while link:
            added: Double = self.cases.weights[link - 1] if len(self.cases.weights) else 1
            label: Int = key_of(self.links[link - 1])
            self.added[label] += added
            total, right, link = total + added, max(right, self.added[label]), number_of(self.links[link - 1])
        # A leaf with no cases of its own shows its parent's class weights.
        tally: Int = self.nodes.tally[leaf] if self.nodes.weight[leaf] > 0 else 0
        place: Int
        for place in range(self.nodes.tally_starts[tally], self.nodes.tally_starts[tally + 1]):
            right = max(right, self.nodes.tally_weights[place] + self.added[self.nodes.tally_labels[place]])
        link = self.last_added[leaf]
        while link:
            self.added[key_of(self.links[link - 1])] = 0
            link = number_of(self.links[link - 1])
        weight: Single = f32(self.nodes.weight[leaf] + total)
        self.last_added[leaf] = 0
        return self.estimate_as_leaf(weight, f32(weight - f32(right)))

    def _estimate_tally(self, weight: Single) -> Single:
        right: Single = f32(self.cases.class_weights[self.cases.heaviest_class(0)])
        return self.estimate_as_leaf(weight, f32(weight - right))

"""A Tree as kernels see it, and the one place that says which branch a value takes."""

import cython
import numpy as np

from c45py.core.arrays import scratch, sparse_zeros, view
from c45py.model import conditions
from c45py.model.tree import MOST_TALLIED, Tallies, Tree

if cython.compiled:
    from cython.cimports.c45py.core.entries import make_entry, number_of
    from cython.cimports.c45py.core.machine import (
        Doubles,
        Flag,
        Int,
        Ints,
        Longs,
        Single,
        Singles,
        SingleTable,
        Words,
        f32,
        isnan,
        prefetch,
        trunc,
    )
else:
    from c45py.core.entries import make_entry, number_of
    from c45py.core.machine import (
        Doubles,
        Flag,
        Int,
        Ints,
        Longs,
        Single,
        Singles,
        SingleTable,
        Words,
        f32,
        isnan,
        prefetch,
        trunc,
    )

LEAF = cython.declare(Int, conditions.TestKind.LEAF)
THRESHOLD = cython.declare(Int, conditions.TestKind.THRESHOLD)
GROUPS = cython.declare(Int, conditions.TestKind.GROUPS)


@cython.final
@cython.cclass
class Nodes:
    """Shares its arrays with the tree, so a change shows in both. But new class weights show only in `tallied`."""

    def __init__(self, tree: Tree) -> None:
        self.point_at(tree)

    def point_at(self, tree: Tree) -> None:
        self.tree = tree
        self.kind: Ints = view(tree.kind)
        self.label: Ints = view(tree.label)
        self.weight: Singles = view(tree.weight)
        self.errors: Singles = view(tree.errors)
        self.tally: Ints = view(tree.tally)
        self.attribute: Ints = view(tree.attribute)
        self.branches: Ints = view(tree.branches)
        self.first_child: Ints = view(tree.first_child)
        self.cut: Singles = view(tree.cut)
        self.lower: Singles = view(tree.lower)
        self.upper: Singles = view(tree.upper)
        self.unknown_branch: Ints = view(tree.unknown_branch)
        self.groups_start: Ints = view(tree.groups_start)
        self.groups_stop: Ints = view(tree.groups_stop)
        self.groups: Ints = view(tree.groups)
        self.class_count: Int = tree.tallies.class_count
        self.tally_count: Int = tree.tallies.size
        self.tally_starts: Ints = view(tree.tallies.starts)
        self.tally_labels: Ints = view(tree.tallies.labels)
        self.tally_weights: Singles = view(tree.tallies.weights)

    def tallied(self) -> Tree:
        """The tree, with the class weights that have been set."""
        starts, used = np.asarray(self.tally_starts)[: self.tally_count + 1], self.tally_starts[self.tally_count]
        labels, weights = np.asarray(self.tally_labels)[:used], np.asarray(self.tally_weights)[:used]
        return self.tree._replace(tallies=Tallies(self.class_count, starts, labels, weights))

    def branch_of(self, node: Int, value: Single) -> Int:
        """The branch that a value takes, or -1 if it has none."""
        if isnan(value):
            return self.unknown_branch[node] - 1
        if self.kind[node] == THRESHOLD:
            return value > self.cut[node]
        if self.kind[node] == GROUPS:
            place: Int = self.groups_start[node] + trunc(value)
            placed: Flag = place < self.groups_stop[node] and self.groups[place] >= 0
            return self.groups[place] if placed else self.unknown_branch[node] - 1
        return trunc(value) if value < self.branches[node] else -1

    def tag(self, node: Int, values: SingleTable, entries: Words, start: Int, stop: Int) -> cython.void:
        """Key each entry by its case's branch at this node: from 1, and 0 for none."""
        attribute: Int = self.attribute[node]
        i: Int
        for i in range(start, stop):
            prefetch(values, number_of(entries[min(i + 24, stop - 1)]), attribute)
            case: Int = number_of(entries[i])
            entries[i] = make_entry(self.branch_of(node, values[case, attribute]) + 1, case)

    def route(self, node: Int, columns: SingleTable, entries: Words, count: Int, branches: Longs) -> Flag:
        """List the branches of the first entries' cases, from a row for each attribute. True if any has none."""
        attribute: Int = self.attribute[node]
        signs: Int = 0
        i: Int
        for i in range(count):
            branches[i] = self.branch_of(node, columns[attribute, number_of(entries[i])])
            signs |= branches[i]
        return signs < 0

    def follow(self, values: SingleTable, rows: Ints, reached: Ints, moving: Ints, count: Int) -> cython.void:
        """Take each row's case down from the node it has reached, to a leaf or a test with no branch for it.

        The cases take a step each in turn, so that their waits for memory overlap. `moving` is scratch.
        """
        i: Int
        for i in range(count):
            moving[i] = i
        while count:
            still_moving: Int = 0
            for i in range(count):
                lane: Int = moving[i]
                node: Int = reached[lane]
                if self.kind[node] == LEAF:
                    continue
                branch: Int = self.branch_of(node, values[rows[lane], self.attribute[node]])
                if branch >= 0:
                    reached[lane] = self.first_child[node] + branch
                    moving[still_moving] = lane
                    still_moving += 1
            count = still_moving

    def class_weight(self, node: Int, label: Int) -> Single:
        place: Int
        for place in range(self.tally_starts[self.tally[node]], self.tally_starts[self.tally[node] + 1]):
            if self.tally_labels[place] == label:
                return self.tally_weights[place]
        return 0

    def set_class_weights(self, node: Int, weights: Doubles) -> cython.void:
        """From a weight for each class. There must be room for a tally."""
        place: Int = self.tally_starts[self.tally_count]
        label: Int
        for label in range(self.class_count):
            self.tally_labels[place], self.tally_weights[place] = label, f32(weights[label])
            place += weights[label] != 0
        self.tally[node] = self.tally_count
        self.tally_count += 1
        self.tally_starts[self.tally_count] = place

    def has_room_for_tally(self) -> Flag:
        spare: Int = len(self.tally_labels) - self.tally_starts[self.tally_count]
        return spare >= self.class_count and self.tally_count + 1 < len(self.tally_starts)

    def make_room_for_tallies(self) -> None:
        if not self.has_room_for_tally():
            self.pack_tallies(self.tally_starts[self.tally_count] // 2 + len(self.kind) + self.class_count)

    def pack_tallies(self, spare: Int) -> None:
        """Keep only those that nodes have, in the order of the nodes, with room for so many more rows and weights."""
        old_starts: Ints = self.tally_starts
        if old_starts[self.tally_count] + spare > MOST_TALLIED:
            raise MemoryError
        starts: Ints = view(sparse_zeros(self.tally_count + 1 + spare, np.int32))
        labels: Ints = view(label_array := sparse_zeros(old_starts[self.tally_count] + spare, np.int32))
        weights: Singles = view(sparse_zeros(len(labels), np.float32))
        renumbered: Ints = scratch(self.tally_count, np.int32)
        count: Int = 1
        used: Int = 0
        node: Int
        place: Int
        with cython.nogil:
            for node in range(len(self.tally)):
                row: Int = self.tally[node]
                if not row:
                    continue
                if not renumbered[row]:
                    for place in range(old_starts[row], old_starts[row + 1]):
                        labels[used], weights[used] = self.tally_labels[place], self.tally_weights[place]
                        used += 1
                    renumbered[row], starts[count + 1] = count, used
                    count += 1
                self.tally[node] = renumbered[row]
        self.tally_count, self.tally_starts, self.tally_weights = count, starts, weights
        self.tally_labels = view(label_array[: used + spare])

    def errors_as_leaf(self, node: Int) -> Single:
        return f32(self.weight[node] - self.class_weight(node, self.label[node]))

    def make_leaf(self, node: Int) -> cython.void:
        self.kind[node] = LEAF
        self.attribute[node] = self.branches[node] = self.first_child[node] = 0
        self.unknown_branch[node] = self.groups_start[node] = self.groups_stop[node] = 0
        self.cut[node] = self.lower[node] = self.upper[node] = 0

    def copy(self, source: Int, target: Int) -> cython.void:
        """Put a node, and so its subtree, in the place of another."""
        self.kind[target], self.label[target] = self.kind[source], self.label[source]
        self.weight[target], self.errors[target] = self.weight[source], self.errors[source]
        self.attribute[target], self.branches[target] = self.attribute[source], self.branches[source]
        self.first_child[target] = self.first_child[source]
        self.cut[target] = self.cut[source]
        self.lower[target], self.upper[target] = self.lower[source], self.upper[source]
        self.unknown_branch[target] = self.unknown_branch[source]
        self.groups_start[target] = self.groups_start[source]
        self.groups_stop[target] = self.groups_stop[source]
        self.tally[target] = self.tally[source]

    def reachable(self, in_place: bool = False) -> Tree:
        """A new tree without the nodes that have been cut off. A node's subtrees stay close together.

        One that came from here, and has only been pruned since, can be closed up `in_place`.
        """
        kept_array, first_child_array = np.zeros((2, len(self.kind)), np.int32)
        kept: Ints = view(kept_array)
        first_child: Ints = view(first_child_array)
        waiting: Ints = view(np.zeros(len(self.kind), np.int32))
        size: Int = 1
        waiting_count: Int = 1
        branch: Int
        while waiting_count:
            waiting_count -= 1
            node: Int = waiting[waiting_count]
            branches: Int = self.branches[kept[node]]
            first_child[node] = size if branches else 0
            for branch in range(branches):
                kept[size + branch] = self.first_child[kept[node]] + branch
                waiting[waiting_count + branch] = size + branches - 1 - branch
            size += branches
            waiting_count += branches
        for node in range(size if in_place else 0):
            self.copy(kept[node], node)
        tree = self.tallied().first(size, len(self.groups)) if in_place else self.tallied().take(kept_array[:size])
        tree.first_child[:] = first_child_array[:size]
        closed_up: Nodes = Nodes(tree)
        closed_up.pack_tallies(0)
        return closed_up.tallied()

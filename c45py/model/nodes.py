"""A Tree as kernels see it, and the one place that says which branch a value takes."""

import cython
import numpy as np

from c45py.core.arrays import view
from c45py.model import conditions
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.entries import make_entry, number_of
    from cython.cimports.c45py.core.machine import (
        Flag,
        Int,
        Ints,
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
    from c45py.core.machine import Flag, Int, Ints, Single, Singles, SingleTable, Words, f32, isnan, prefetch, trunc

LEAF = cython.declare(Int, conditions.TestKind.LEAF)
THRESHOLD = cython.declare(Int, conditions.TestKind.THRESHOLD)
GROUPS = cython.declare(Int, conditions.TestKind.GROUPS)


@cython.final
@cython.cclass
class Nodes:
    """Shares its arrays with the tree, so a change shows in both."""

    def __init__(self, tree: Tree) -> None:
        self.point_at(tree)

    def point_at(self, tree: Tree) -> None:
        self.tree = tree
        self.class_count: Int = tree.class_weights.shape[1]
        self.kind: Ints = view(tree.kind)
        self.label: Ints = view(tree.label)
        self.weight: Singles = view(tree.weight)
        self.errors: Singles = view(tree.errors)
        self.class_weights: SingleTable = view(tree.class_weights)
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

    def errors_as_leaf(self, node: Int) -> Single:
        return f32(self.weight[node] - self.class_weights[node, self.label[node]])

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
        label: Int
        for label in range(self.class_count):
            self.class_weights[target, label] = self.class_weights[source, label]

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
        tree = self.tree.first(size, len(self.groups)) if in_place else self.tree.take(kept_array[:size])
        return tree._replace(first_child=first_child_array[:size].copy())

"""A decision tree as flat arrays, so that no walk over it needs recursion."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, SingleArray, sparse_zeros
from c45py.model.conditions import Test, TestKind

NO_BRANCH = -1


class Tree(NamedTuple):
    """Each array but the last has an entry for each node.

    Node 0 is the root. A node's children stand side by side, in branch order, somewhere after it.
    """

    kind: IntArray
    label: IntArray
    weight: SingleArray
    errors: SingleArray
    """On the training cases before pruning; the pessimistic estimate after it."""
    class_weights: SingleArray
    attribute: IntArray
    branches: IntArray
    """0 for a leaf."""
    first_child: IntArray
    cut: SingleArray
    lower: SingleArray
    upper: SingleArray
    """A soft threshold reaches from `lower` to `upper`. For a hard one both equal the cut."""
    unknown_branch: IntArray
    """Counting from 1, the branch that an unknown value takes; or 0 if it goes down all of them."""
    groups_start: IntArray
    groups_stop: IntArray
    groups: IntArray
    """From a group test's start to its stop: the branch that each value takes, or NO_BRANCH."""

    @staticmethod
    def blank(size: int, classes: int) -> "Tree":
        """So many leaves of no weight."""
        kind, label, attribute, branches, first_child, *others = sparse_zeros((8, size), np.int32)
        weight, errors, *cuts = sparse_zeros((5, size), np.float32)
        leaves = kind, label, weight, errors, sparse_zeros((size, classes), np.float32)
        return Tree._make([*leaves, attribute, branches, first_child, *cuts, *others, np.zeros(0, np.int32)])

    @staticmethod
    def joined(trees: "list[Tree]") -> "Tree":
        """The trees' nodes, one tree after another, each still pointing at its own children and groups."""
        forest = Tree._make(map(np.concatenate, zip(*trees, strict=True)))
        sizes = [tree.size for tree in trees]
        forest.first_child[:] += np.cumsum([0, *sizes[:-1]], dtype=np.int32).repeat(sizes)
        offsets = np.cumsum([0, *(len(tree.groups) for tree in trees[:-1])], dtype=np.int32).repeat(sizes)
        forest.groups_start[:] += offsets
        forest.groups_stop[:] += offsets
        return forest

    @property
    def size(self) -> int:
        return len(self.kind)

    def first(self, size: int, groups_size: int) -> "Tree":
        """A view of the first nodes."""
        return Tree._make([*(array[:size] for array in self[:-1]), self.groups[:groups_size]])

    def resized(self, size: int, groups_size: int) -> "Tree":
        """A copy with room for so many nodes, filled up with leaves of no weight."""
        copy = Tree.blank(size, self.class_weights.shape[1])._replace(groups=sparse_zeros(groups_size, np.int32))
        for new, old in zip(copy, self, strict=True):
            new[: len(old)] = old
        return copy

    def take(self, nodes: IntArray) -> "Tree":
        """A copy of these nodes' entries. Their `first_child` is left for the caller to put right."""
        return Tree._make([*(array.take(nodes, axis=0) for array in self[:-1]), self.groups.copy()])

    def labelled(self, labels: IntArray) -> "Tree":
        """With these classes at its nodes, and the errors that they make on the training cases."""
        errors = np.maximum(self.weight - self.class_weights[np.arange(self.size), labels], 0) * (self.weight > 0)
        for node in np.flatnonzero(self.branches)[::-1].tolist():
            errors[node] = errors[self.first_child[node] : self.first_child[node] + self.branches[node]].sum()
        return self._replace(label=labels, errors=errors)

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.branches[node]))

    def is_lighter_branch_for_unknowns(self, node: int, branch: int) -> bool:
        """Of two. A reader can take it that unknowns go with the most cases, so only this needs saying."""
        first = int(self.first_child[node])
        return bool(
            self.unknown_branch[node] == branch + 1 and self.weight[first + branch] <= self.weight[first + 1 - branch]
        )

    def test(self, node: int) -> Test:
        kind = TestKind(int(self.kind[node]))
        attribute, branches = int(self.attribute[node]), int(self.branches[node])
        if kind is not TestKind.GROUPS:
            return Test(kind, attribute, branches, float(self.cut[node]))
        branch_of = self.groups[self.groups_start[node] : self.groups_stop[node]]
        groups = tuple(tuple(np.flatnonzero(branch_of == branch).tolist()) for branch in range(branches))
        return Test(kind, attribute, branches, groups=groups)

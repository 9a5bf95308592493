"""A decision tree as flat arrays, so that no walk over it needs recursion."""

from typing import NamedTuple

import numpy as np

from c45py.core.arrays import IntArray, SingleArray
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
    groups_start: IntArray
    groups_stop: IntArray
    groups: IntArray
    """From a group test's start to its stop: the branch that each value takes, or NO_BRANCH."""

    @property
    def size(self) -> int:
        return len(self.kind)

    def take(self, nodes: IntArray) -> "Tree":
        """A copy of these nodes' entries. Their `first_child` is left for the caller to put right."""
        return Tree._make([*(array.take(nodes, axis=0) for array in self[:-1]), self.groups.copy()])

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.branches[node]))

    def test(self, node: int) -> Test:
        kind = TestKind(int(self.kind[node]))
        attribute, branches = int(self.attribute[node]), int(self.branches[node])
        if kind is not TestKind.GROUPS:
            return Test(kind, attribute, branches, float(self.cut[node]))
        branch_of = self.groups[self.groups_start[node] : self.groups_stop[node]]
        groups = tuple(tuple(np.flatnonzero(branch_of == branch).tolist()) for branch in range(branches))
        return Test(kind, attribute, branches, groups=groups)

"""The trees that rules are drawn from, as one set of nodes. Each node but a root stands for a condition."""

import numpy as np

from c45py.core.arrays import IntArray, LongArray, SingleArray, view
from c45py.model.conditions import Condition, Test, TestKind
from c45py.model.tree import Tree
from c45py.rules.walks import depth_first, descend


class Forest:
    """The arrays have an entry for each node, about the branch that leads to it."""

    def __init__(self, trees: list[Tree]) -> None:
        self.nodes = nodes = Tree.joined(trees)
        self.roots = np.cumsum([0, *[tree.size for tree in trees]]).tolist()[: len(trees)]
        self.parent, self.depth = np.zeros((2, nodes.size), np.int32)
        self.parent[self.roots] = self.roots
        self.walks = [depth_first(nodes, root, view(self.parent), view(self.depth)) for root in self.roots]
        """Each tree's nodes, depth first."""
        self.kind = np.where(self.depth > 0, nodes.kind[self.parent], 0).astype(np.int32)
        self.attribute = nodes.attribute[self.parent]
        self.branch = np.arange(nodes.size, dtype=np.int32) - nodes.first_child[self.parent]
        self.cut = np.where(self.kind == TestKind.THRESHOLD, nodes.cut[self.parent], 0) + np.float32(0)
        self._tests: dict[int, Test] = {}

    def leaves(self, tree: int) -> IntArray:
        """Those that give a rule, in order."""
        walk = self.walks[tree]
        return walk.compress((self.nodes.branches[walk] == 0) & (self.nodes.weight[walk] >= 1))

    def condition(self, node: int) -> Condition:
        parent = int(self.parent[node])
        if parent not in self._tests:
            self._tests[parent] = self.nodes.test(parent)
        return Condition(self._tests[parent], int(self.branch[node]))

    def identities(self, release8: bool) -> LongArray:
        """Equal for conditions that count as the same when rules are compared.

        Release 8 overlooks which side of a threshold, or which group of a test, a condition asks for.
        """
        detail = np.where(self.kind == TestKind.VALUE, self.branch, self.cut.view(np.int32))
        group = self.parent if release8 else np.arange(self.nodes.size)
        detail = np.where(self.kind == TestKind.GROUPS, group, detail).astype(np.uint32)
        above = (self.kind == TestKind.THRESHOLD) & (self.branch == 1) & (not release8)
        identities: LongArray = ((self.attribute.astype(np.int64) << 1 | above) << 2 | self.kind) << 32 | detail
        return identities

    def route(self, tree: int, values: SingleArray) -> tuple[IntArray, int]:
        """The leaf that each case reaches, and how many cases had to guess a branch on the way."""
        leaves = np.full(len(values), self.roots[tree], np.int32)
        guessed = np.zeros(len(values), np.uint8)
        descend(self.nodes, view(values), view(leaves), view(guessed))
        return leaves, int(np.count_nonzero(guessed))

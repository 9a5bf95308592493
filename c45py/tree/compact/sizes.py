"""The best pruning of a binary tree for each number of leaves, by dynamic programming (Bohanec and Bratko 1994)."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, view
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, DoubleTable, Int, Ints, IntTable
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Double, DoubleTable, Int, Ints, IntTable
    from c45py.model.nodes import Nodes


class Prunings:
    """Its tables have a row for each node, and a column for each number of tests in that node's subtree."""

    def __init__(self, tree: Tree, losses_as_leaves: DoubleArray, most_leaves: int) -> None:
        self.tree, nodes = tree, Nodes(tree)
        least_array = np.full((tree.size, most_leaves), np.inf)
        least_array[:, 0] = losses_as_leaves
        self.tests_in_first = np.zeros(least_array.shape, np.int32)
        _combine(nodes, view(least_array), view(self.tests_in_first), view(np.zeros(tree.size, np.int32)))
        self.losses: DoubleArray = least_array[0]
        """Of the best tree with 1, 2, ... leaves; infinite if there is none."""

    def best(self, leaves: int) -> Tree:
        tree = self.tree.resized(self.tree.size, len(self.tree.groups))
        nodes: Nodes = Nodes(tree)
        waiting = [(0, leaves - 1)]
        while waiting:
            node, tests = waiting.pop()
            if tests:
                first, in_first = int(tree.first_child[node]), int(self.tests_in_first[node, tests])
                waiting += (first, in_first), (first + 1, tests - 1 - in_first)
            else:
                nodes.make_leaf(node)
        return nodes.reachable()


def _combine(nodes: Nodes, least: DoubleTable, tests_in_first: IntTable, most_tests: Ints) -> None:
    width: Int = np.shape(least)[1]
    node: Int
    a: Int
    b: Int
    for node in range(len(least) - 1, -1, -1):
        if not nodes.branches[node]:
            continue
        first: Int = nodes.first_child[node]
        most_tests[node] = min(width - 1, most_tests[first] + most_tests[first + 1] + 1)
        for a in range(most_tests[first] + 1):
            for b in range(min(most_tests[first + 1] + 1, width - 1 - a)):
                loss: Double = least[first, a] + least[first + 1, b]
                if loss < least[node, a + b + 1]:
                    least[node, a + b + 1], tests_in_first[node, a + b + 1] = loss, a

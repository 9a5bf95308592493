"""Why a tree gave each case its class: the path to the leaf that did most for that class."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, SingleArray, scratch, view
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, Doubles, Int, Ints, SingleTable, isnan
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Double, Doubles, Int, Ints, SingleTable, isnan
    from c45py.model.nodes import Nodes


@cython.final
@cython.cclass
class PathFinder:
    nodes: Nodes
    values: SingleTable
    parents: Ints
    waiting: Ints
    waiting_shares: Doubles

    def __init__(self, tree: Tree, values: SingleArray) -> None:
        self.nodes = Nodes(tree)
        self.values = view(values)
        self.parents = scratch(tree.size, np.int32)
        self.waiting = scratch(tree.size, np.int32)
        self.waiting_shares = scratch(tree.size, np.float64)

    def paths(self, label_array: IntArray) -> tuple[IntArray, list[tuple[int, ...]]]:
        """The distinct paths, after each case's place among them.

        A path is a leaf, and then the tests on the way to it for which the case had no known value.
        """
        labels: Ints = view(label_array)
        place_array = np.empty(len(label_array), np.int32)
        places: Ints = view(place_array)
        found: dict[tuple[int, ...], int] = {}
        row: Int
        for row in range(len(labels)):
            node: Int = self._deciding_leaf(row, labels[row])
            path: list[int] = [node]
            while node:
                node = self.parents[node]
                if self._branch(row, node) < 0 or isnan(self.values[row, self.nodes.attribute[node]]):
                    path.append(node)
            places[row] = found.setdefault(tuple(path), len(found))
        return place_array, list(found)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _deciding_leaf(self, row: Int, label: Int) -> Int:
        best: Int = 0
        most: Double = -1
        child: Int
        self.waiting[0], self.waiting_shares[0] = 0, 1
        count: Int = 1
        while count:
            count -= 1
            node: Int = self.waiting[count]
            share: Double = self.waiting_shares[count]
            if share <= most:
                continue
            if not self.nodes.branches[node]:
                if share * self._purity(node, label) > most:
                    best, most = node, share * self._purity(node, label)
                continue
            first: Int = self.nodes.first_child[node]
            branch: Int = self._branch(row, node)
            if branch >= 0:
                self._wait(count, node, first + branch, share)
                count += 1
                continue
            weight: Double = self.nodes.weight[node]
            for child in range(first + self.nodes.branches[node] - 1, first - 1, -1):
                self._wait(count, node, child, share * self.nodes.weight[child] / weight if weight > 0 else 0)
                count += 1
        return best

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _wait(self, place: Int, parent: Int, child: Int, share: Double) -> cython.void:
        self.parents[child] = parent
        self.waiting[place], self.waiting_shares[place] = child, share

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _branch(self, row: Int, node: Int) -> Int:
        return self.nodes.branch_of(node, self.values[row, self.nodes.attribute[node]])

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _purity(self, leaf: Int, label: Int) -> Double:
        if self.nodes.weight[leaf] <= 0:
            return self.nodes.label[leaf] == label
        return cython.cast(Double, self.nodes.class_weight(leaf, label)) / self.nodes.weight[leaf]

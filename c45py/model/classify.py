"""Classifying cases with a tree. A case goes down every branch of a test that cannot place it."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, SingleArray, scratch, view
from c45py.core.workers import parallel_map, spans
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Single, Singles, SingleTable, f32
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Flag, Int, Ints, Single, Singles, SingleTable, f32
    from c45py.model.nodes import Nodes

# So many cases go down the tree together; their rows stay in the nearest cache.
BATCH = cython.declare(Int, 128)
CASES_PER_THREAD = 1 << 14


@cython.final
@cython.cclass
class TreeClassifier:
    """One thread's means of classifying the rows of `values`."""

    nodes: Nodes
    values: SingleTable
    sums: Singles
    answers: Ints
    waiting: Ints
    waiting_weights: Singles
    batch: Ints
    reached: Ints
    moving: Ints

    def __init__(self, tree: Tree, values: SingleArray) -> None:
        self.nodes = Nodes(tree)
        self.values = view(values)
        self.sums = scratch(tree.class_weights.shape[1], np.float32)
        self.answers = scratch(tree.size, np.int32)  # a leaf's class plus 1, once a case has reached it
        self.waiting = scratch(tree.size, np.int32)
        self.waiting_weights = scratch(tree.size, np.float32)
        self.batch = scratch(BATCH, np.int32)
        self.reached = scratch(BATCH, np.int32)
        self.moving = scratch(BATCH, np.int32)

    def labels(self, rows: IntArray, node: int = 0) -> IntArray:
        """The class that the subtree at `node` gives to each of these rows."""
        labels = np.empty(len(rows), np.int32)
        self._classify(view(rows), node, view(labels), scratch((1, 1), np.float32), False)
        return labels

    def branches(self, rows: Ints, node: Int) -> IntArray:
        """The branch that each of these rows takes at a test, or -1."""
        array = np.empty(len(rows), np.int32)
        branches: Ints = view(array)
        i: Int
        for i in range(len(rows)):
            branches[i] = self.nodes.branch_of(node, self.values[rows[i], self.nodes.attribute[node]])
        return array

    def class_sums(self, rows: IntArray) -> SingleArray:
        sums = np.empty((len(rows), len(self.sums)), np.float32)
        self._classify(view(rows), 0, scratch(len(rows), np.int32), view(sums), True)
        return sums

    def _classify(self, rows: Ints, root: Int, labels: Ints, sums: SingleTable, keep_sums: Flag) -> None:
        total: Int = len(rows)
        start: Int = 0
        i: Int
        label: Int
        with cython.nogil:
            while start < total:
                count: Int = min(BATCH, total - start)
                for i in range(count):
                    self.batch[i], self.reached[i] = rows[start + i], root
                self.nodes.follow(self.values, self.batch, self.reached, self.moving, count)
                for i in range(count):
                    labels[start + i] = self._finish(self.batch[i], self.reached[i], keep_sums)
                    for label in range(len(self.sums) if keep_sums else 0):
                        sums[start + i, label] = self.sums[label]
                start += count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _finish(self, row: Int, node: Int, needs_sums: Flag) -> Int:
        """The class of a case that has come whole to this node."""
        if self.answers[node] and not needs_sums:
            return self.answers[node] - 1
        self._sum_leaves(row, node)
        best: Int = 0
        label: Int
        for label in range(len(self.sums)):
            if self.sums[label] > self.sums[best]:
                best = label
        if not self.nodes.branches[node]:
            self.answers[node] = best + 1
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _sum_leaves(self, row: Int, root: Int) -> cython.void:
        i: Int
        for i in range(len(self.sums)):
            self.sums[i] = 0
        self.waiting[0], self.waiting_weights[0] = root, 1
        count: Int = 1
        while count:
            count -= 1
            node: Int = self.waiting[count]
            weight: Single = self.waiting_weights[count]
            while self.nodes.branches[node]:
                branch: Int = self.nodes.branch_of(node, self.values[row, self.nodes.attribute[node]])
                if branch < 0:
                    break
                node = self.nodes.first_child[node] + branch
            if not self.nodes.branches[node]:
                self._add_leaf(node, weight)
            elif self.nodes.weight[node] > 0:
                first: Int = self.nodes.first_child[node]
                for i in range(first + self.nodes.branches[node] - 1, first - 1, -1):
                    share: Single = f32(f32(weight * self.nodes.weight[i]) / self.nodes.weight[node])
                    self.waiting[count], self.waiting_weights[count] = i, share
                    count += share > 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_leaf(self, leaf: Int, weight: Single) -> cython.void:
        label: Int = self.nodes.label[leaf]
        if self.nodes.weight[leaf] <= 0:
            self.sums[label] = f32(self.sums[label] + weight)
            return
        for label in range(len(self.sums)):
            share: Single = f32(f32(weight * self.nodes.class_weights[leaf, label]) / self.nodes.weight[leaf])
            self.sums[label] = f32(self.sums[label] + share)


def classify(tree: Tree, values: SingleArray, jobs: int = 1) -> IntArray:
    """Each case's class: the first with the greatest sum."""
    parts = parallel_map(lambda rows: TreeClassifier(tree, values).labels(rows), _shares(len(values), jobs), jobs)
    return np.concatenate(parts)


def class_sums(tree: Tree, values: SingleArray, jobs: int = 1) -> SingleArray:
    """Each case's weight in each class. A row sums to 1, but for rounding."""
    shares = _shares(len(values), jobs)
    return np.concatenate(parallel_map(lambda rows: TreeClassifier(tree, values).class_sums(rows), shares, jobs))


def _shares(count: int, jobs: int) -> list[IntArray]:
    size = max(CASES_PER_THREAD, -(-count // jobs))
    return [np.arange(start, stop, dtype=np.int32) for start, stop in spans(count, size) or [(0, 0)]]

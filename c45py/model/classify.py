"""Classifying cases with a tree. A case goes down every branch of a test that cannot place it."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, scratch, view
from c45py.core.workers import parallel_map, spans
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Int,
        Ints,
        Single,
        Singles,
        SingleTable,
        f32,
    )
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Double, Doubles, DoubleTable, Int, Ints, Single, Singles, SingleTable, f32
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
    shares: SingleTable
    blends: DoubleTable
    blending: Int
    sums: Singles
    answers: Ints
    waiting: Ints
    waiting_weights: Singles
    batch: Ints
    reached: Ints
    moving: Ints

    def __init__(self, tree: Tree, values: SingleArray) -> None:
        self.nodes, self.blending = Nodes(tree), 0
        self.values = view(values)
        self.sums = scratch(tree.tallies.class_count, np.float32)
        self.answers = scratch(tree.size, np.int32)  # a leaf's class plus 1, once a case has reached it
        self.waiting = scratch(tree.size, np.int32)
        self.waiting_weights = scratch(tree.size, np.float32)
        self.batch = scratch(BATCH, np.int32)
        self.reached = scratch(BATCH, np.int32)
        self.moving = scratch(BATCH, np.int32)

    def labels(self, rows: IntArray, node: int = 0) -> IntArray:
        """The class that the subtree at `node` gives to each of these rows."""
        labels = np.empty(len(rows), np.int32)
        self._classify(view(rows), node, view(labels))
        return labels

    def branches(self, rows: Ints, node: Int) -> IntArray:
        """The branch that each of these rows takes at a test, or -1."""
        array = np.empty(len(rows), np.int32)
        branches: Ints = view(array)
        i: Int
        for i in range(len(rows)):
            branches[i] = self.nodes.branch_of(node, self.values[rows[i], self.nodes.attribute[node]])
        return array

    def blend(self, rows: IntArray, shares: SingleArray, blends: DoubleArray) -> IntArray:
        """Also add to each row of `blends` the shares of the leaves that it reaches, in proportion as it does."""
        self.shares, self.blends = view(shares), view(blends)
        self.blending = shares.shape[1]
        return self.labels(rows)

    def _classify(self, rows: Ints, root: Int, labels: Ints) -> None:
        total: Int = len(rows)
        start: Int = 0
        i: Int
        with cython.nogil:
            while start < total:
                count: Int = min(BATCH, total - start)
                for i in range(count):
                    self.batch[i], self.reached[i] = rows[start + i], root
                self.nodes.follow(self.values, self.batch, self.reached, self.moving, count)
                for i in range(count):
                    labels[start + i] = self._finish(self.batch[i], self.reached[i])
                start += count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _finish(self, row: Int, node: Int) -> Int:
        """The class of a case that has come whole to this node."""
        if self.answers[node]:
            self._blend_leaf(row, node, 1)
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
                self._blend_leaf(row, node, weight)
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
        tally: Int = self.nodes.tally[leaf]
        place: Int
        for place in range(self.nodes.tally_starts[tally], self.nodes.tally_starts[tally + 1]):
            label = self.nodes.tally_labels[place]
            share: Single = f32(f32(weight * self.nodes.tally_weights[place]) / self.nodes.weight[leaf])
            self.sums[label] = f32(self.sums[label] + share)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _blend_leaf(self, row: Int, leaf: Int, weight: Double) -> cython.void:
        label: Int
        for label in range(self.blending):
            self.blends[row, label] += weight * self.shares[leaf, label]


def classify(tree: Tree, values: SingleArray, jobs: int = 1) -> IntArray:
    """Each case's class: the first with the greatest sum."""
    parts = parallel_map(lambda rows: TreeClassifier(tree, values).labels(rows), _parts(len(values), jobs), jobs)
    return np.concatenate(parts)


def blended(tree: Tree, shares: SingleArray, values: SingleArray, jobs: int = 1) -> tuple[IntArray, DoubleArray]:
    """Each case's class, and its blend of the nodes' `shares`."""
    blends = np.zeros((len(values), shares.shape[1]))

    def labels(rows: IntArray) -> IntArray:
        return TreeClassifier(tree, values).blend(rows, shares, blends)

    return np.concatenate(parallel_map(labels, _parts(len(values), jobs), jobs)), blends


def leaves_reached(tree: Tree, value_array: SingleArray) -> IntArray:
    """Each case's leaf, in a tree whose every test has a branch for unknowns."""
    nodes: Nodes = Nodes(tree)
    values: SingleTable = view(value_array)
    array = np.zeros(len(value_array), np.int32)
    leaves: Ints = view(array)
    row: Int
    with cython.nogil:
        for row in range(len(leaves)):
            node: Int = 0
            while nodes.branches[node]:
                node = nodes.first_child[node] + nodes.branch_of(node, values[row, nodes.attribute[node]])
            leaves[row] = node
    return array


def shrunk_shares(tree: Tree, damping: Double) -> SingleArray:
    """Each node's class probabilities, by hierarchical shrinkage (Agarwal and others 2022).

    Each step from a parent's shares of the classes to a child's is divided by 1 + damping / the parent's weight.
    """
    nodes: Nodes = Nodes(tree)
    array = np.empty((tree.size, nodes.class_count), np.float32)
    array[0] = tree.class_weights([0]) / tree.weight[0]
    steps: Doubles = scratch(nodes.class_count, np.float64)
    place: Int
    shares: SingleTable = view(array)
    node: Int
    child: Int
    label: Int
    for node in range(len(shares)):
        parent: Double = nodes.weight[node]
        for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.branches[node]):
            own: Double = nodes.weight[child]
            if own > 0 and parent > 0:
                for place in range(nodes.tally_starts[nodes.tally[child]], nodes.tally_starts[nodes.tally[child] + 1]):
                    steps[nodes.tally_labels[place]] = nodes.tally_weights[place] / own
                for place in range(nodes.tally_starts[nodes.tally[node]], nodes.tally_starts[nodes.tally[node] + 1]):
                    steps[nodes.tally_labels[place]] -= nodes.tally_weights[place] / parent
            for label in range(nodes.class_count):
                shares[child, label] = f32(max(0, shares[node, label] + steps[label] * parent / (parent + damping)))
                steps[label] = 0
    return array


def _parts(count: int, jobs: int) -> list[IntArray]:
    size = max(CASES_PER_THREAD, -(-count // jobs))
    return [np.arange(start, stop, dtype=np.int32) for start, stop in spans(count, size) or [(0, 0)]]

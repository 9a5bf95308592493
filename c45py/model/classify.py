"""Classifying cases with a tree. A case goes down every branch of a test that cannot place it."""

from typing import NamedTuple

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, scratch, sparse_scratch, view
from c45py.core.workers import parallel_map, spans
from c45py.model.tree import Tree

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Flag,
        Int,
        Ints,
        Single,
        Singles,
        SingleTable,
        f32,
    )
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import Double, Doubles, DoubleTable, Flag, Int, Ints, Single, Singles, SingleTable, f32
    from c45py.model.nodes import Nodes

# So many cases go down the tree together; their rows stay in the nearest cache.
BATCH = cython.declare(Int, 128)
CASES_PER_THREAD = 1 << 14
MOST_SHARES_HELD = 1 << 22


class ShrunkShares(NamedTuple):
    """Each node's class probabilities, by hierarchical shrinkage (Agarwal and others 2022).

    Each step from a parent's shares of the classes to a child's is divided by 1 + damping / the parent's weight.
    Every class has a share at every node, so of a large tree only the heaviest nodes' are held.
    """

    tree: Tree
    damping: float
    table: SingleArray
    rows: IntArray
    """Each node's in the table, or -1."""
    parents: IntArray

    def at(self, nodes: IntArray) -> SingleArray:
        shares = np.empty((len(nodes), self.table.shape[1]), np.float32)
        Shrinker(Nodes(self.tree), self).write(view(nodes), view(shares), False)
        return shares


@cython.final
@cython.cclass
class Shrinker:
    """One thread's means of working out a node's `shares`, from those of the nearest node above that are held."""

    nodes: Nodes
    damping: Double
    table: SingleTable
    rows: Ints
    parents: Ints
    path: Ints
    steps: Doubles
    shares: Singles

    def __init__(self, nodes: Nodes, shares: ShrunkShares) -> None:
        self.nodes, self.damping = nodes, shares.damping
        self.table, self.rows, self.parents = view(shares.table), view(shares.rows), view(shares.parents)
        self.path = sparse_scratch(len(self.rows), np.int32)
        self.steps, self.shares = scratch(nodes.class_count, np.float64), scratch(nodes.class_count, np.float32)

    def write(self, nodes: Ints, table: SingleTable, holds: Flag) -> None:
        """Fill a row for each of these nodes, which may be the one that `holds` its shares from now on."""
        row: Int
        label: Int
        for row in range(len(nodes)):
            self.work_out(nodes[row])
            for label in range(len(self.shares)):
                table[row, label] = self.shares[label]
            if holds:
                self.rows[nodes[row]] = row

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def work_out(self, node: Int) -> cython.void:
        depth: Int = 0
        while self.rows[node] < 0:
            self.path[depth], node = node, self.parents[node]
            depth += 1
        row: Int = self.rows[node]
        i: Int
        for i in range(len(self.shares)):
            self.shares[i] = self.table[row, i]
        for i in range(depth - 1, -1, -1):
            child: Int = self.path[i]
            if self.nodes.weight[node] > 0 and self.nodes.weight[child] > 0:
                self._add_to_steps(child, 1)
                self._add_to_steps(node, -1)
                self._take_steps(child, self.nodes.weight[node])
                self._take_steps(node, self.nodes.weight[node])
            node = child

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_to_steps(self, node: Int, sign: Double) -> cython.void:
        tally: Int = self.nodes.tally[node]
        place: Int
        for place in range(self.nodes.tally_starts[tally], self.nodes.tally_starts[tally + 1]):
            self.steps[self.nodes.tally_labels[place]] += (
                sign * self.nodes.tally_weights[place] / self.nodes.weight[node]
            )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _take_steps(self, node: Int, parent_weight: Double) -> cython.void:
        """Those of this node's classes, each of them once."""
        tally: Int = self.nodes.tally[node]
        place: Int
        for place in range(self.nodes.tally_starts[tally], self.nodes.tally_starts[tally + 1]):
            label: Int = self.nodes.tally_labels[place]
            if self.steps[label]:
                step: Double = self.steps[label] * parent_weight / (parent_weight + self.damping)
                self.shares[label], self.steps[label] = f32(max(0, self.shares[label] + step)), 0


@cython.final
@cython.cclass
class TreeClassifier:
    """One thread's means of classifying the rows of `values`."""

    nodes: Nodes
    values: SingleTable
    shrinker: Shrinker
    blends: DoubleTable
    blending: Flag
    sums: Singles
    answers: Ints
    waiting: Ints
    waiting_weights: Singles
    batch: Ints
    reached: Ints
    moving: Ints

    def __init__(self, tree: Tree, values: SingleArray) -> None:
        self.nodes, self.blending = Nodes(tree), False
        self.values = view(values)
        self.sums = scratch(tree.tallies.class_count, np.float32)
        self.answers = sparse_scratch(tree.size, np.int32)  # a leaf's class plus 1, once a case has reached it
        self.waiting = sparse_scratch(tree.size, np.int32)
        self.waiting_weights = sparse_scratch(tree.size, np.float32)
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

    def blend(self, rows: IntArray, shares: ShrunkShares, blends: DoubleArray) -> IntArray:
        """Also add to each row of `blends` the shares of the leaves that it reaches, in proportion as it does."""
        self.shrinker, self.blends, self.blending = Shrinker(self.nodes, shares), view(blends), True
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
        if not self.answers[node] and not self.nodes.branches[node]:
            self.answers[node] = _class_by_counts(self.nodes, node) + 1
        if self.answers[node]:
            self._blend_leaf(row, node, 1)
            return self.answers[node] - 1
        self._sum_leaves(row, node)
        best: Int = 0
        label: Int
        for label in range(len(self.sums)):
            if self.sums[label] > self.sums[best]:
                best = label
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
        if not self.blending:
            return
        held: Int = self.shrinker.rows[leaf]
        label: Int
        if held >= 0:
            for label in range(len(self.sums)):
                self.blends[row, label] += weight * self.shrinker.table[held, label]
            return
        self.shrinker.work_out(leaf)
        for label in range(len(self.sums)):
            self.blends[row, label] += weight * self.shrinker.shares[label]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _class_by_counts(nodes: Nodes, node: Int) -> Int:
    if nodes.weight[node] <= 0:
        return nodes.label[node]
    best: Int = 0
    most: Single = 0
    place: Int
    for place in range(nodes.tally_starts[nodes.tally[node]], nodes.tally_starts[nodes.tally[node] + 1]):
        share: Single = f32(nodes.tally_weights[place] / nodes.weight[node])
        if share > most:
            best, most = nodes.tally_labels[place], share
    return best


def classes_by_counts(tree: Tree, ends: IntArray) -> IntArray:
    """The class of a case that ends whole at each of these nodes: the first with the greatest share."""
    nodes: Nodes = Nodes(tree)
    array = ends.copy()
    labels: Ints = view(array)
    i: Int
    for i in range(len(labels)):
        labels[i] = _class_by_counts(nodes, labels[i])
    return array


def classify(tree: Tree, values: SingleArray, jobs: int = 1) -> IntArray:
    """Each case's class: the first with the greatest sum."""
    parts = parallel_map(lambda rows: TreeClassifier(tree, values).labels(rows), _parts(len(values), jobs), jobs)
    return np.concatenate(parts)


def blended(shares: ShrunkShares, values: SingleArray, jobs: int = 1) -> tuple[IntArray, DoubleArray]:
    """Each case's class, and its blend of the nodes' `shares`."""
    blends = np.zeros((len(values), shares.table.shape[1]))

    def labels(rows: IntArray) -> IntArray:
        return TreeClassifier(shares.tree, values).blend(rows, shares, blends)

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


def shrunk_shares(tree: Tree, damping: float, most_cells: int = MOST_SHARES_HELD) -> ShrunkShares:
    is_held = np.zeros(tree.size, np.bool_)
    count = min(tree.size, 1 + most_cells // tree.tallies.class_count)
    is_held[np.argpartition(tree.weight, tree.size - count)[tree.size - count :]] = is_held[0] = True
    held, nodes = np.flatnonzero(is_held).astype(np.int32), Nodes(tree)
    table, rows = np.empty((len(held), tree.tallies.class_count), np.float32), np.full(tree.size, -1, np.int32)
    table[0], rows[0] = tree.class_weights([0]) / tree.weight[0], 0
    shares = ShrunkShares(tree, damping, table, rows, _parents(nodes))
    Shrinker(nodes, shares).write(view(held), view(table), True)
    return shares


def _parents(nodes: Nodes) -> IntArray:
    array = np.zeros(len(nodes.kind), np.int32)
    parents: Ints = view(array)
    node: Int
    child: Int
    for node in range(len(parents)):
        for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.branches[node]):
            parents[child] = node
    return array


def _parts(count: int, jobs: int) -> list[IntArray]:
    size = max(CASES_PER_THREAD, -(-count // jobs))
    return [np.arange(start, stop, dtype=np.int32) for start, stop in spans(count, size) or [(0, 0)]]

"""Refitting each test of a binary tree while the rest is held fixed (Carreira-Perpiñán and Tavallali 2018)."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, SingleArray, scratch, view
from c45py.model.conditions import TestKind
from c45py.model.tree import Tree
from c45py.tree.training.presort import Presorted
from c45py.tree.training.ranks import make_rank

if cython.compiled:
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Flag,
        Int,
        Ints,
        IntTable,
        Single,
        Singles,
        SingleTable,
        f32,
        isnan,
        trunc,
    )
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Flag,
        Int,
        Ints,
        IntTable,
        Single,
        Singles,
        SingleTable,
        f32,
        isnan,
        trunc,
    )
    from c45py.model.nodes import Nodes

THRESHOLD = cython.declare(Int, TestKind.THRESHOLD)
GROUPS = cython.declare(Int, TestKind.GROUPS)


def sorted_columns(values: SingleArray, value_counts: IntArray) -> tuple[IntArray, SingleArray]:
    """For each continuous attribute, the cases in its order with the unknowns first, and their values."""
    attributes = np.flatnonzero(value_counts == 0).astype(np.int32)
    rankings = Presorted(values, attributes, True, False, False, 1).rankings() // make_rank(1, 0)
    return rankings, values[rankings, attributes[:, None]]


@cython.final
@cython.cclass
class Refitter:
    """Each test has two branches, one for unknowns among them, and room for any groups.

    A case's *pull* at a test is how much less it would lose in the second branch's subtree than in the first's.
    """

    nodes: Nodes
    values: SingleTable
    losses: SingleTable
    value_counts: Ints
    rankings: IntTable
    sorted_values: SingleTable
    least_gain: Double
    reached: Ints
    pulls: Singles
    branch_losses: SingleTable
    own_losses: Singles
    moving: Ints
    moving_count: Int
    pulled: Ints
    pulled_count: Int
    places: Ints
    level: Ints
    level_size: Int
    total: Doubles
    best: Doubles
    below: Doubles
    unknown: Doubles
    last: Singles
    by_value: DoubleTable
    swapped: Ints
    changed: Flag

    def __init__(
        self,
        values: SingleArray,
        losses: SingleArray,
        value_counts: IntArray,
        rankings: IntArray,
        sorted_values: SingleArray,
        least_gain: float,
    ) -> None:
        """`losses` has what each case loses with each class. A value count is 0 if continuous, and -1 if unusable."""
        self.values, self.losses, self.value_counts = view(values), view(losses), view(value_counts)
        self.rankings, self.sorted_values = view(rankings), view(sorted_values)
        self.least_gain = least_gain
        self.reached, self.pulls = scratch(len(values), np.int32), scratch(len(values), np.float32)
        self.branch_losses, self.own_losses = scratch((len(values), 2), np.float32), scratch(len(values), np.float32)
        self.moving = scratch(len(values), np.int32)  # the cases that have not reached a leaf
        # Most cases have no pull, and listing the others first spares a jump that cannot be foreseen.
        self.pulled, self.places = scratch(len(values), np.int32), scratch(len(values), np.int32)

    def tally(self, tree: Tree) -> DoubleArray:
        """Give each node the class with which its cases lose least, and say how much that is."""
        nodes: Nodes = Nodes(tree)
        self.nodes = nodes
        array = np.zeros((tree.size, nodes.class_count))
        sums: DoubleTable = view(array)
        case: Int
        node: Int
        label: Int
        with cython.nogil:
            for case in range(len(self.values)):
                node = self._leaf(case, 0)
                for label in range(nodes.class_count):
                    sums[node, label] += self.losses[case, label]
        for node in range(len(sums) - 1, -1, -1):
            for label in range(nodes.class_count if nodes.branches[node] else 0):
                sums[node, label] = sums[nodes.first_child[node], label] + sums[nodes.first_child[node] + 1, label]
        tree.label[:] = array.argmin(axis=1)
        return array[np.arange(tree.size), tree.label]

    def refitted(self, given: Tree) -> tuple[Tree, bool]:
        """With the tests refitted a level at a time, from the root down; and whether any changed."""
        tree = given.resized(given.size + 1, len(given.groups))
        self.nodes, self.changed = Nodes(tree), False
        self.total, self.best, self.below, self.unknown = map(view, np.zeros((4, tree.size)))
        self.last, self.swapped = scratch(tree.size, np.float32), scratch(tree.size, np.int32)
        self.by_value = scratch((tree.size, max(self.value_counts, default=0) + 2), np.float64)
        np.asarray(self.reached)[:] = 0
        np.asarray(self.moving)[:], self.moving_count = np.arange(len(self.values)), len(self.values)
        level = [0] if tree.branches[0] else []
        while level:
            self.level, self.level_size = view(np.array(level, np.int32)), len(level)
            with cython.nogil:
                self._refit_level()
            level = [child for node in level for child in tree.children(node) if tree.branches[child]]
        return self.nodes.reachable(), self.changed

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _refit_level(self) -> cython.void:
        self._find_pulls()
        column: Int = 0
        attribute: Int
        for attribute in range(len(self.value_counts)):
            if self.value_counts[attribute] > 0:
                self._try_groups(attribute)
            elif self.value_counts[attribute] == 0:
                self._try_thresholds(attribute, column)
                column += 1
        count: Int = 0
        i: Int
        for i in range(self.moving_count):
            case: Int = self.moving[i]
            node: Int = self.reached[case]
            self.reached[case] = self._child(case, node)
            branch: Int = self.reached[case] - self.nodes.first_child[node]
            self.own_losses[case], self.pulls[case] = self.branch_losses[case, branch ^ self.swapped[node]], 0
            self.moving[count] = case
            count += self.nodes.branches[self.reached[case]] != 0
        self.moving_count = count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _find_pulls(self) -> cython.void:
        """Also their total at each test, and how much of that a better test must send down the second branch."""
        case: Int
        i: Int
        for i in range(self.level_size):
            self.total[self.level[i]], self.best[self.level[i]] = 0, self.least_gain
        self.pulled_count = 0
        for i in range(self.moving_count):
            case = self.moving[i]
            node: Int = self.reached[case]
            first: Int = self.nodes.first_child[node]
            branch: Int = self._child(case, node) - first
            # Below the root, the level above has already followed the case's own branch.
            self.branch_losses[case, branch] = self.own_losses[case] if node else self._loss(case, first + branch)
            self.branch_losses[case, 1 - branch] = self._loss(case, first + 1 - branch)
            pull: Single = f32(self.branch_losses[case, 0] - self.branch_losses[case, 1])
            self.pulls[case] = pull
            self.total[node] += pull
            self.best[node] += pull * branch
            self.pulled[self.pulled_count] = case
            self.pulled_count += pull != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_thresholds(self, attribute: Int, column: Int) -> cython.void:
        i: Int
        node: Int
        for i in range(self.level_size):
            node = self.level[i]
            self.below[node] = self.unknown[node] = 0
            self.last[node] = self.sorted_values[column, len(self.values) - 1]
        count: Int = 0
        for i in range(len(self.values)):
            self.places[count] = i
            count += self.pulls[self.rankings[column, i]] != 0
        for i in range(count):
            case: Int = self.rankings[column, self.places[i]]
            pull: Single = self.pulls[case]
            node = self.reached[case]
            value: Single = self.sorted_values[column, self.places[i]]
            if isnan(value):
                self.unknown[node] += pull
                continue
            above: Double = self.total[node] - self.unknown[node] - self.below[node]
            sent: Double = max(above, self.below[node]) + max(self.unknown[node], 0)
            if sent > self.best[node] and value > self.last[node]:
                self._set_test(node, THRESHOLD, attribute, sent, self.below[node] > above)
                middle: Single = f32(self.last[node] / 2.0 + value / 2.0)
                self.nodes.cut[node] = middle if self.last[node] <= middle < value else self.last[node]
            self.below[node] += pull
            self.last[node] = value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_groups(self, attribute: Int) -> cython.void:
        count: Int = self.value_counts[attribute]
        case: Int
        value: Int
        i: Int
        for i in range(self.pulled_count):
            case = self.pulled[i]
            cell: Single = self.values[case, attribute]
            self.by_value[self.reached[case], count if isnan(cell) else trunc(cell)] += self.pulls[case]
        for i in range(self.level_size):
            node: Int = self.level[i]
            sent: Double = -self.least_gain * max(count - 2, 0) / 2  # many values can fit any noise
            for value in range(count + 1):
                sent += max(self.by_value[node, value], 0)
            if sent > self.best[node]:
                self.unknown[node] = self.by_value[node, count]
                self._set_test(node, GROUPS, attribute, sent, False)
                self.nodes.groups_stop[node] = self.nodes.groups_start[node] + count
                for value in range(count):
                    self.nodes.groups[self.nodes.groups_start[node] + value] = self.by_value[node, value] > 0
            for value in range(count + 1):
                self.by_value[node, value] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _set_test(self, node: Int, kind: Int, attribute: Int, sent: Double, swapped: Flag) -> cython.void:
        """If `swapped`, the two subtrees change places, by way of the spare node at the end."""
        if swapped != self.swapped[node]:
            first: Int = self.nodes.first_child[node]
            spare: Int = len(self.nodes.kind) - 1
            self.nodes.copy(first, spare)
            self.nodes.copy(first + 1, first)
            self.nodes.copy(spare, first + 1)
            self.nodes.make_leaf(spare)
        self.nodes.kind[node], self.nodes.attribute[node] = kind, attribute
        self.nodes.unknown_branch[node] = 1 + ((self.unknown[node] > 0) != swapped)
        self.best[node], self.swapped[node], self.changed = sent, swapped, True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _child(self, case: Int, node: Int) -> Int:
        return self.nodes.first_child[node] + self.nodes.branch_of(node, self.values[case, self.nodes.attribute[node]])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _leaf(self, case: Int, node: Int) -> Int:
        while self.nodes.branches[node]:
            node = self._child(case, node)
        return node

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _loss(self, case: Int, node: Int) -> Single:
        return self.losses[case, self.nodes.label[self._leaf(case, node)]]

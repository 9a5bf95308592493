"""Choosing a node's test by the reduction in variance, and dividing its cases between the two branches."""

from typing import Any

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, IntArray, scratch, view
from c45py.model.conditions import GREATEST_CUT, TestKind
from c45py.model.tree import NO_BRANCH, Tree
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.entries import number_of
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Int,
        Ints,
        Single,
        Words,
        f32,
        log,
        prefetch_word,
        trunc,
    )
    from cython.cimports.c45py.model.nodes import Nodes
    from cython.cimports.c45py.tree.training.order import CaseOrder
    from cython.cimports.c45py.tree.training.partitioner import Partitioner
    from cython.cimports.c45py.tree.training.ranking import RankingDivider
    from cython.cimports.c45py.tree.training.ranks import differs, position_of
else:
    from c45py.core.entries import number_of
    from c45py.core.machine import (
        Double,
        Doubles,
        DoubleTable,
        Int,
        Ints,
        Single,
        Words,
        f32,
        log,
        prefetch_word,
        trunc,
    )
    from c45py.model.nodes import Nodes
    from c45py.tree.training.order import CaseOrder
    from c45py.tree.training.partitioner import Partitioner
    from c45py.tree.training.ranking import RankingDivider
    from c45py.tree.training.ranks import differs, position_of

# Grouping values by their means fits noise better than the log 2 that names each one's branch would allow for.
NATS_PER_VALUE = cython.declare(Double, 2)
# A sweep asks for a case's sums so many cases before it needs them.
ROWS_AHEAD = cython.declare(Int, 8)
NO_NUMBER_ABOVE = cython.declare(Single, GREATEST_CUT)


@cython.final
@cython.cclass
class VarianceSplitter:
    """A node's cases are a range of the case order, and `sums` has a row for each of them.

    A row is the case's weight, and then that times its residual, and times the residual's product with each column.
    """

    nodes: Nodes
    cases: CaseOrder
    partitioner: Partitioner
    divider: RankingDivider
    rankings: Ints
    attributes: Ints
    column_of: Ints
    value_counts: Ints
    columns: Int
    groups_used: Int
    start: Int
    stop: Int
    least: Double
    damping: Double
    chance_gain: Double
    sums: DoubleTable
    sums_as_words: Words
    whole: Doubles
    below: Doubles
    unknown: Doubles
    gain: Double
    place: Int
    """The best boundary of the latest sweep: so many of its items are below."""
    unknown_branch: Int
    boundaries: Int

    def __init__(self, training: Training, tree: Tree, least: float, damping: float) -> None:
        """Each branch needs the `least` weight. One that weighs as much as the `damping` gets half its slopes' gain."""
        self.least, self.damping = least, damping
        self.nodes = Nodes(tree)
        self.cases = CaseOrder(training, training.order, np.ones(0), False, 0)
        self.partitioner = Partitioner(self.cases, self.nodes, 1, 2)
        presorted = training.presorted
        self.rankings = view(presorted.rankings().ravel())
        self.divider = RankingDivider(
            self.partitioner, self.rankings, self.cases.size, view(presorted.attributes), view(presorted.tolerances)
        )
        self.attributes = view(training.usable)
        self.column_of, self.value_counts = view(training.column_of), view(training.value_counts)
        self.columns, self.groups_used = len(presorted.attributes), 0

    def rows(self, start: int, stop: int) -> IntArray:
        return self.cases.order(start, stop)

    def choose(self, node: Int, start: Int, sums: DoubleArray, charge: Double, chance_gain: Double) -> float:
        """Write the best test and return its gain, or −∞ if there is none. The node stays a leaf until divided.

        A test pays the `charge` for each nat that it takes to name it, and its slopes pay their `chance_gain`.
        """
        self.start, self.stop, self.chance_gain = start, start + len(sums), chance_gain
        self.sums, self.sums_as_words = view(sums), view(sums.view(np.uint64).ravel())
        self.whole = view(sums.sum(axis=0))
        self.below, self.unknown = scratch(len(self.whole), np.float64), scratch(len(self.whole), np.float64)
        best: Double = -np.inf
        groups = np.zeros(0, np.int32)
        i: Int
        for i in range(len(self.attributes)):
            attribute: Int = self.attributes[i]
            order = self._sweep_values(attribute) if self.value_counts[attribute] else self._sweep_cuts(attribute)
            nats: Double = log(max(self.boundaries, 1)) if order is None else NATS_PER_VALUE * (len(order) - 2)
            if self.gain - charge * nats <= best or not self.gain:
                continue
            best = self.gain - charge * nats
            self.nodes.attribute[node], self.nodes.unknown_branch[node] = attribute, self.unknown_branch
            if order is None:
                groups, self.nodes.cut[node] = groups[:0], self._cut(attribute)
            else:
                groups, self.nodes.cut[node] = np.full(self.value_counts[attribute], NO_BRANCH, np.int32), 0
                groups[order] = np.arange(len(order)) >= self.place
        self.nodes.groups_start[node], self.nodes.groups_stop[node] = self.groups_used, self.groups_used + len(groups)
        self.nodes.tree.groups[self.groups_used : self.groups_used + len(groups)] = groups
        self.groups_used += len(groups)
        return best

    def divide(self, node: Int, first_child: Int, start: Int, stop: Int) -> int:
        """Apply the test that was chosen, and return where the second branch's cases start."""
        self.nodes.kind[node] = TestKind.GROUPS if self.value_counts[self.nodes.attribute[node]] else TestKind.THRESHOLD
        self.nodes.branches[node], self.nodes.first_child[node] = 2, first_child
        column: Int
        with cython.nogil:
            self.partitioner.waiting_count = 0
            self.partitioner.enter(0, node, start, stop, False)
            self.partitioner.apply_test(0)
            for column in range(self.columns):
                self.divider.divide(column)
        return self.partitioner.sizes[1]

    def drop_test(self, node: Int) -> None:
        self.nodes.make_leaf(node)

    @cython.cfunc
    def _sweep_cuts(self, attribute: Int) -> Any:
        offset: Int = self.column_of[attribute] * self.cases.size
        first: Int = self.start
        i: Int
        j: Int
        with cython.nogil:
            self._start_sweep()
            while first < self.stop and self._ranked_value(attribute, first) != self._ranked_value(attribute, first):
                for j in range(len(self.whole)):
                    self.unknown[j] += self.sums[position_of(self.rankings[offset + first]) - self.start, j]
                first += 1
            for i in range(first, self.stop):
                if i > first and differs(self.rankings[offset + i]):
                    self._try_boundary(i)
                row: Int = position_of(self.rankings[offset + min(i + ROWS_AHEAD, self.stop - 1)]) - self.start
                for j in range(0, len(self.whole), 8):
                    prefetch_word(self.sums_as_words, row * len(self.whole) + j)
                row = position_of(self.rankings[offset + i]) - self.start
                for j in range(len(self.whole)):
                    self.below[j] += self.sums[row, j]
            if self.unknown[0] > 0:
                self._try_boundary(self.stop)

    @cython.cfunc
    def _sweep_values(self, attribute: Int) -> IntArray:
        """Returns the values that occur, by their mean of the first figure. The best groups part them (Fisher 1958)."""
        array = np.zeros((self.value_counts[attribute], len(self.whole)))
        by_value: DoubleTable = view(array)
        i: Int
        j: Int
        self._start_sweep()
        for i in range(self.start, self.stop):
            value: Single = self.cases.values[number_of(self.cases.entries[i]), attribute]
            for j in range(len(self.whole)):
                if value == value:
                    by_value[trunc(value), j] += self.sums[i - self.start, j]
                else:
                    self.unknown[j] += self.sums[i - self.start, j]
        present = np.flatnonzero(array[:, 0]).astype(np.int32)
        order_array = present[np.argsort(array[present, 1] / array[present, 0], kind="stable")]
        order: Ints = view(order_array)
        for i in range(len(order)):
            if i:
                self._try_boundary(i)
            for j in range(len(self.whole)):
                self.below[j] += by_value[order[i], j]
        return order_array

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _start_sweep(self) -> cython.void:
        self.gain = self.boundaries = 0
        j: Int
        for j in range(len(self.whole)):
            self.below[j] = self.unknown[j] = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _try_boundary(self, place: Int) -> cython.void:
        """With the unknowns above it, and then below. If there are none, they go with the most cases."""
        self.boundaries += 1
        lent: Int
        j: Int
        for lent in range(1 + (self.unknown[0] > 0)):
            weight: Double = self.below[0] + lent * self.unknown[0]
            if weight < self.least or self.whole[0] - weight < self.least:
                continue
            share: Double = weight / self.whole[0]
            size: Double = weight * (1 - share)
            squares: Double = 0
            for j in range(2, len(self.whole)):
                excess: Double = self.below[j] + lent * self.unknown[j] - share * self.whole[j]
                squares += excess * excess
            excess = self.below[1] + lent * self.unknown[1] - share * self.whole[1]
            gain: Double = excess * excess / size + (squares - size * self.chance_gain) / (size + self.damping)
            if gain > self.gain:
                self.gain, self.place = gain, place
                self.unknown_branch = 2 - lent if self.unknown[0] > 0 else 1 + (share < 0.5)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _ranked_value(self, attribute: Int, place: Int) -> Single:
        position: Int = position_of(self.rankings[self.column_of[attribute] * self.cases.size + place])
        return self.cases.values[number_of(self.cases.entries[position]), attribute]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _cut(self, attribute: Int) -> Single:
        if self.place == self.stop:
            return NO_NUMBER_ABOVE
        below: Double = self._ranked_value(attribute, self.place - 1)
        above: Double = self._ranked_value(attribute, self.place)
        halfway: Single = f32((below + above) / 2)
        return halfway if halfway < above else f32(below)

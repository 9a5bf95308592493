"""The order in which the cases stand, and their weights. A node's cases are a range of positions in it."""

from typing import TYPE_CHECKING

import cython
import numpy as np

from c45py.core.arrays import AnyArray, DoubleArray, IntArray, scratch, sparse_zeros, view

if TYPE_CHECKING:  # it imports this module, by way of the presorting
    from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.entries import key_of, make_entry, number_of
    from cython.cimports.c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Single,
        Singles,
        SingleTable,
        Word,
        Words,
        WordTable,
        f32,
    )
    from cython.cimports.c45py.model.nodes import Nodes
else:
    from c45py.core.entries import key_of, make_entry, number_of
    from c45py.core.machine import (
        Double,
        Doubles,
        Flag,
        Int,
        Ints,
        Single,
        Singles,
        SingleTable,
        Word,
        Words,
        WordTable,
        f32,
    )
    from c45py.model.nodes import Nodes


# float32 holds every whole number up to this.
MOST_EXACT = cython.declare(Int, 1 << 24)


@cython.final
@cython.cclass
class CaseOrder:
    """A case that is unknown at a test goes down every branch: `in_place`, lent to each in turn, or else as copies.

    In place, `weights` has an entry for each training case. Otherwise it has one for each position, or none if all
    are 1, and the cases stand after a `margin` that takes the copies.
    """

    def __init__(
        self, training: "Training", order: IntArray, weights: DoubleArray, in_place: bool, margin: int
    ) -> None:
        cases = training.cases
        self.values: SingleTable = view(cases.values)
        self.unknown: WordTable = view(training.unknown)
        self.labels: Ints = view(cases.labels)
        self.size: Int = margin + len(order)
        self.in_place: Flag = in_place
        self.order_matters: Flag = training.order_matters
        self.entries: Words = view(_after(margin, order.astype(np.uint64)))
        self.weights: Doubles = view(_after(margin, weights))
        self.class_sizes: Ints = scratch(len(cases.schema.classes), np.int32)
        self.rounded_weights: Singles = scratch(len(cases.schema.classes), np.float32)
        self.class_weights: Doubles = scratch(len(cases.schema.classes), np.float64)

    def order(self, start: int, stop: int) -> IntArray:
        return np.asarray(self.entries)[start:stop].astype(np.int32)

    def weights_for(self, start: int, stop: int) -> DoubleArray:
        """What a case order of only this range takes."""
        weights = np.asarray(self.weights)
        return weights if self.in_place else weights[start:stop].copy()

    def rounds_sums(self, cases: Int) -> Flag:
        """Release 8 rounds a sum to float32 at each step. Past 2^24 cases it would stop growing, so we do not."""
        return self.order_matters and cases <= MOST_EXACT

    def weight_at(self, position: Int) -> Double:
        return self.weights[number_of(self.entries[position]) if self.in_place else position]

    def weigh(self, start: Int, stop: Int, counted: Flag) -> Single:
        """Release 8 has the cases `counted` wherever their weights should be 1, even if those have drifted."""
        if counted:
            return f32(stop - start)
        rounded: Single = 0
        exact: Double = 0
        i: Int
        for i in range(start, stop):
            weight: Double = self.weight_at(i)
            rounded = f32(rounded + f32(weight))
            exact += weight
        return rounded if self.rounds_sums(stop - start) else f32(exact)

    def weigh_keyed(self, start: Int, stop: Int, known: Flag) -> Single:
        """Of the copied cases that have a branch as their key, or else of those that have none."""
        total: Double = 0
        i: Int
        for i in range(start, stop):
            total += self.weights[i] * ((key_of(self.entries[i]) != 0) == known)
        return f32(total)

    def tally(self, start: Int, stop: Int, counted: Flag, unit_weights: Flag) -> Single:
        """Weigh a range, and find its `class_sizes` and `class_weights`. Weights known to be 1 are not read."""
        rounding: Flag = self.rounds_sums(stop - start)
        rounded: Single = 0
        exact: Double = 0
        i: Int
        for i in range(len(self.class_weights)):
            self.class_weights[i] = self.rounded_weights[i] = self.class_sizes[i] = 0
        for i in range(start, stop):
            label: Int = self.labels[number_of(self.entries[i])]
            self.class_sizes[label] += 1
            if unit_weights:
                continue
            weight: Double = self.weight_at(i)
            if rounding:
                rounded = f32(rounded + f32(weight))
                self.rounded_weights[label] = f32(self.rounded_weights[label] + f32(weight))
            else:
                exact += weight
                self.class_weights[label] += weight
        for i in range(len(self.class_weights)):
            if unit_weights:
                self.class_weights[i] = self.class_sizes[i]
            else:
                self.class_weights[i] = self.rounded_weights[i] if rounding else f32(self.class_weights[i])
        return f32(stop - start) if counted else rounded if rounding else f32(exact)

    def heaviest_class(self, favourite: Int) -> Int:
        """Of the latest tally. A tie goes to the favourite, and otherwise to the first."""
        label: Int
        for label in range(len(self.class_weights)):
            if self.class_weights[label] > self.class_weights[favourite]:
                favourite = label
        return favourite

    def describe(self, nodes: Nodes, node: Int, weight: Single, label: Int) -> cython.void:
        """Store the latest tally in a node."""
        nodes.weight[node], nodes.label[node] = weight, label
        nodes.set_class_weights(node, self.class_weights)

    def multiply_weights(self, start: Int, stop: Int, share: Double) -> cython.void:
        i: Int
        for i in range(start, stop):
            weight: Double = self.weights[number_of(self.entries[i])] * share
            self.weights[number_of(self.entries[i])] = f32(weight) if self.order_matters else weight

    def divide_weights(self, start: Int, stop: Int, share: Double) -> cython.void:
        i: Int
        for i in range(start, stop):
            weight: Double = self.weights[number_of(self.entries[i])] / share
            self.weights[number_of(self.entries[i])] = f32(weight) if self.order_matters else weight

    def multiply_copies(self, start: Int, stop: Int, share: Double) -> cython.void:
        """Those that have no branch as their key."""
        i: Int
        for i in range(start, stop):
            self.weights[i] *= 1 if key_of(self.entries[i]) else share

    def key_unknowns(self, start: Int, stop: Int, attribute: Int) -> cython.void:
        """Key by 0 the cases that lack an attribute's value (none for -1), and the others above every branch."""
        i: Int
        for i in range(start, stop):
            case: Int = number_of(self.entries[i])
            unknown: Word = self.unknown[attribute, case >> 6] >> (case & 63) & 1 if attribute >= 0 else 0
            self.entries[i] = make_entry((1 - unknown) << 30, case)

    def replace(self, start: Int, stop: Int, source: Words, first: Int) -> cython.void:
        """Put the same entries in another order, which `source` has from `first` on."""
        i: Int
        for i in range(stop - start):
            self.entries[start + i] = source[first + i]


def _after(margin: int, array: AnyArray) -> AnyArray:
    if not margin:
        return array
    longer = sparse_zeros(margin + len(array), array.dtype)
    longer[margin:] = array
    return longer

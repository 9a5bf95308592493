"""The order in which the cases stand, and their weights. A node's cases are a range of positions in it."""

import cython
import numpy as np

from c45py.core.arrays import IntArray, SingleArray, WordArray, scratch, view
from c45py.core.cases import Cases

if cython.compiled:
    from cython.cimports.c45py.core.entries import make_entry, number_of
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
    from c45py.core.entries import make_entry, number_of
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


def sums_are_rounded(cases: Int) -> Flag:
    """Release 8 rounds a sum to float32 at each step. Past 2^24 cases it would stop growing, so we do not."""
    return cases <= 1 << 24


@cython.final
@cython.cclass
class CaseOrder:
    def __init__(
        self, cases: Cases, unknown: WordArray, order: IntArray, weights: SingleArray, order_matters: bool
    ) -> None:
        """`weights` has an entry for every case, in `order` or not, but is empty if order is free."""
        self.values: SingleTable = view(cases.values)
        self.unknown: WordTable = view(unknown)
        self.labels: Ints = view(cases.labels)
        self.weights: Singles = view(weights)
        self.size: Int = len(order)
        self.order_matters: Flag = order_matters
        self.entries: Words = view(order.astype(np.uint64))
        self.class_sizes: Ints = scratch(len(cases.schema.classes), np.int32)
        self.rounded_weights: Singles = scratch(len(cases.schema.classes), np.float32)
        self.class_weights: Doubles = scratch(len(cases.schema.classes), np.float64)

    def order(self, start: int, stop: int) -> IntArray:
        return np.asarray(self.entries)[start:stop].astype(np.int32)

    def weigh(self, start: Int, stop: Int, all_known: Flag) -> Single:
        """Where no test above met an unknown, release 8 counts cases instead, even if their weights have drifted."""
        if all_known:
            return f32(stop - start)
        rounded: Single = 0
        exact: Double = 0
        i: Int
        for i in range(start, stop):
            weight: Single = self.weights[number_of(self.entries[i])]
            rounded = f32(rounded + weight)
            exact += weight
        return rounded if sums_are_rounded(stop - start) else f32(exact)

    def tally(self, start: Int, stop: Int, all_known: Flag, unit_weights: Flag) -> Single:
        """Weigh a range, and find its `class_sizes` and `class_weights`. Weights known to be 1 are not read."""
        rounded: Single = 0
        i: Int
        for i in range(len(self.class_weights)):
            self.class_weights[i] = self.rounded_weights[i] = self.class_sizes[i] = 0
        for i in range(start, stop):
            case: Int = number_of(self.entries[i])
            label: Int = self.labels[case]
            self.class_sizes[label] += 1
            if not unit_weights:
                weight: Single = self.weights[case]
                rounded = f32(rounded + weight)
                self.rounded_weights[label] = f32(self.rounded_weights[label] + weight)
                self.class_weights[label] += weight
        rounding: Flag = sums_are_rounded(stop - start)
        for i in range(len(self.class_weights)):
            if unit_weights:
                self.class_weights[i] = self.class_sizes[i]
            elif rounding:
                self.class_weights[i] = self.rounded_weights[i]
        return rounded if rounding and not all_known else self.weigh(start, stop, all_known)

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
        for label in range(len(self.class_weights)):
            nodes.class_weights[node, label] = f32(self.class_weights[label])

    def multiply_weights(self, start: Int, stop: Int, share: Single) -> cython.void:
        i: Int
        for i in range(start, stop):
            self.weights[number_of(self.entries[i])] = f32(self.weights[number_of(self.entries[i])] * share)

    def divide_weights(self, start: Int, stop: Int, share: Single) -> cython.void:
        i: Int
        for i in range(start, stop):
            self.weights[number_of(self.entries[i])] = f32(self.weights[number_of(self.entries[i])] / share)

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

"""The cases of the node being split, side by side in memory.

A case's *position* is its position in the case order on reaching the node. Sorted columns hold positions.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import number_of
    from cython.cimports.c45py.core.machine import Doubles, Flag, Int, Ints, Single, trunc
    from cython.cimports.c45py.tree.training.order import CaseOrder
else:
    from c45py.core.entries import number_of
    from c45py.core.machine import Doubles, Flag, Int, Ints, Single, trunc
    from c45py.tree.training.order import CaseOrder


@cython.final
@cython.cclass
class NodeSamples:
    """Classes that the node lacks add nothing to any sum, so the others are numbered without them."""

    def __init__(self, cases: CaseOrder, keeps_absent_classes: bool) -> None:
        self.cases = cases
        self.keeps_absent_classes = keeps_absent_classes
        self.loads = 0
        self.labels: Ints = scratch(cases.size, np.int32)
        self.weights: Doubles = scratch(cases.size, np.float64)
        self.class_sizes: Ints = scratch(len(cases.class_weights), np.int32)
        self.renumbered: Ints = scratch(len(cases.class_weights), np.int32)

    def load(self, start: Int, stop: Int, unit_weights: Flag, weight: Single) -> cython.void:
        """List the range that has just been tallied."""
        self.start, self.stop, self.unit_weights, self.weight = start, stop, unit_weights, weight
        self.loads += 1
        self.class_count = 0
        label: Int
        for label in range(len(self.class_sizes)):
            if self.cases.class_sizes[label] or self.keeps_absent_classes:
                self.renumbered[label] = self.class_count
                self.class_sizes[self.class_count] = self.cases.class_sizes[label]
                self.class_count += 1
        position: Int
        for position in range(start, stop):
            case: Int = number_of(self.cases.entries[position])
            self.labels[position] = self.renumbered[self.cases.labels[case]]
            self.weights[position] = 1 if unit_weights else self.cases.weight_at(position)
        position = stop if unit_weights else start
        while position < stop and self.weights[position] == trunc(self.weights[position]):
            position += 1
        self.whole_weights = position == stop

"""The cases of the node being split, side by side in memory.

A case's *slot* is its position in the sequence on reaching the node. Sorted columns hold slots.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import number_of
    from cython.cimports.c45py.core.machine import Flag, Int, Ints, Single, Singles
    from cython.cimports.c45py.tree.training.sequence import Sequence
else:
    from c45py.core.entries import number_of
    from c45py.core.machine import Flag, Int, Ints, Single, Singles
    from c45py.tree.training.sequence import Sequence


@cython.final
@cython.cclass
class Roster:
    """Classes that the node lacks add nothing to any sum, so the others are numbered without them."""

    def __init__(self, sequence: Sequence, keeps_absent_classes: bool) -> None:
        self.sequence = sequence
        self.keeps_absent_classes = keeps_absent_classes
        self.calls = 0
        self.labels: Ints = scratch(sequence.size, np.int32)
        self.weights: Singles = scratch(sequence.size, np.float32)
        self.class_sizes: Ints = scratch(len(sequence.class_weights), np.int32)
        self.renumbered: Ints = scratch(len(sequence.class_weights), np.int32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def call(self, start: Int, stop: Int, whole: Flag, weight: Single) -> cython.void:
        """List the stretch that the sequence has just tallied."""
        self.start, self.stop, self.whole, self.weight = start, stop, whole, weight
        self.calls += 1
        self.class_count = 0
        label: Int
        for label in range(len(self.class_sizes)):
            if self.sequence.class_sizes[label] or self.keeps_absent_classes:
                self.renumbered[label] = self.class_count
                self.class_sizes[self.class_count] = self.sequence.class_sizes[label]
                self.class_count += 1
        slot: Int
        for slot in range(start, stop):
            case: Int = number_of(self.sequence.entries[slot])
            self.labels[slot] = self.renumbered[self.sequence.labels[case]]
            self.weights[slot] = 1 if whole else self.sequence.weights[case]

"""Each attribute's best test at the node being split. Threads fill different attributes' places."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Ints, Single, Singles
    from cython.cimports.c45py.tree.splits.contingency import NONE
else:
    from c45py.core.machine import Int, Ints, Single, Singles
    from c45py.tree.splits.contingency import NONE


@cython.final
@cython.cclass
class BestSplits:
    def __init__(self, training: Training) -> None:
        count = len(training.roles)
        self.gain: Singles = scratch(count, np.float32)
        self.split_info: Singles = scratch(count, np.float32)
        self.midpoint: Singles = scratch(count, np.float32)
        self.branches: Ints = view(np.where(training.value_counts, training.value_counts, np.int32(2)))
        # From a grouped attribute's start: the branch of each of its values.
        self.groupings_start: Ints = view(training.groupings_start)
        self.groupings: Ints = scratch(int(training.groupings_start.max()), np.int32)

        self.verbosity: Int = training.verbosity
        self.trace: list[object] = []

    def clear(self) -> cython.void:
        attribute: Int
        for attribute in range(len(self.gain)):
            self.gain[attribute] = NONE

    def record(self, attribute: Int, gain: Single, split_info: Single, midpoint: Single) -> cython.void:
        self.gain[attribute], self.split_info[attribute], self.midpoint[attribute] = gain, split_info, midpoint

    def start_groups(self, attribute: Int, groups: Int, any_absent: Int) -> cython.void:
        """The values that are not then put in a group form one more, the last."""
        self.branches[attribute] = groups + any_absent
        place: Int
        for place in range(self.groupings_start[attribute], self.groupings_start[attribute + 1]):
            self.groupings[place] = groups

    def put_in_group(self, attribute: Int, value: Int, group: Int) -> cython.void:
        self.groupings[self.groupings_start[attribute] + value] = group

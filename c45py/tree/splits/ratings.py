"""Each attribute's best test at the node being split. Threads fill different attributes' places."""

import cython
import numpy as np

from c45py.core.arrays import scratch, view
from c45py.tree.training.prepared import Training

if cython.compiled:
    from cython.cimports.c45py.core.machine import Int, Ints, Singles
else:
    from c45py.core.machine import Int, Ints, Singles


@cython.final
@cython.cclass
class Ratings:
    def __init__(self, training: Training) -> None:
        count = len(training.roles)
        self.gain: Singles = scratch(count, np.float32)
        self.split: Singles = scratch(count, np.float32)
        self.midpoint: Singles = scratch(count, np.float32)
        self.branches: Ints = view(np.where(training.value_counts, training.value_counts, np.int32(2)))
        # From a grouped attribute's start: the branch of each of its values.
        self.groupings_start: Ints = view(training.groupings_start)
        self.groupings: Ints = scratch(int(training.groupings_start.max()), np.int32)

        self.verbosity: Int = training.settings.verbosity
        self.trace: list[object] = []

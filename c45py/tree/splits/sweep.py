"""Moving a ranking's cases, one by one, from above a threshold to below it.

At *position* p the first p cases are below. One pass prepares for seeking any position quickly.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch, unset_scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import number_of
    from cython.cimports.c45py.core.machine import Double, Doubles, Flag, Int, Ints, Single, Singles, Word, f32
    from cython.cimports.c45py.tree.splits.samples import NodeSamples
    from cython.cimports.c45py.tree.training.ranks import is_candidate, position_of
else:
    from c45py.core.entries import number_of
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints, Single, Singles, Word, f32
    from c45py.tree.splits.samples import NodeSamples
    from c45py.tree.training.ranks import is_candidate, position_of

# The fewest cases between two copies of the cursors.
LEAST_BLOCK = cython.declare(Int, 64)


@cython.final
@cython.cclass
class Sweep:
    """Each class has a part of `lower` and `upper`, which hold its weight on either side as its cases cross.

    Its cursor points into that part. `low` holds the weight below each position.
    """

    def __init__(self, samples: NodeSamples, ranking: Ints) -> None:
        self.samples, self.ranking = samples, ranking
        cases, classes = len(samples.labels), len(samples.class_sizes)
        self.origins: Ints = scratch(classes, np.int32)
        self.cursors: Ints = scratch(classes, np.int32)
        self.marks: Ints = unset_scratch(cases // 4 + classes, np.int32)  # the cursors at the start of each block
        self.lower: Singles = scratch(cases + classes, np.float32)
        self.upper: Singles = scratch(cases + classes, np.float32)
        self.low: Singles = scratch(cases + 1, np.float32)
        self.sums: Doubles = scratch(classes, np.float64)
        self.counted_for = -1

    def begin(self, attribute: Int, start: Int, size: Int) -> Flag:
        """Take up an attribute's part of the ranking, unless all its values are equal."""
        self.attribute, self.start, self.size = attribute, start, size
        if self.value(0) == self.value(size - 1):
            return False
        self.classes = self.samples.class_count
        self.block = max(LEAST_BLOCK, 4 * self.classes)
        origin: Int = 0
        label: Int
        for label in range(self.classes):
            self.origins[label] = self.cursors[label] = origin
            origin += self.samples.class_sizes[label] + 1

        # If all the node's cases are here with weight 1, the sums are the same in every order.
        all_counted: Flag = self.samples.unit_weights and size == self.samples.stop - self.samples.start
        if all_counted and self.counted_for == self.samples.loads:
            self._count_cases()
        elif self.samples.cases.rounds_sums(size):
            self._spread_weights()
            for label in range(self.classes):
                self._sum_class(label)
        else:
            self._sum_weights()
        self.counted_for = self.samples.loads if all_counted else -1
        self.position = size
        return True

    def seek(self, position: Int) -> cython.void:
        """Set the cursors for a position short of the end."""
        block: Int = position // self.block
        i: Int
        if not block * self.block <= self.position <= position:
            for i in range(self.classes):
                self.cursors[i] = self.marks[block * self.classes + i]
            self.position = block * self.block
        self._cross(self.position, position)
        self.position = position

    def value(self, position: Int) -> Single:
        """The value just above a position."""
        case: Int = number_of(self.samples.cases.entries[position_of(self.ranking[self.start + position])])
        return self.samples.cases.values[case, self.attribute]

    def count_candidates(self, first: Int, last: Int) -> Int:
        """How many of these positions lie between values that differ."""
        count: Int = 0
        i: Int
        for i in range(self.start + first, self.start + last + 1):
            count += is_candidate(self.ranking[i])
        return count

    def _mark(self, block: Int) -> cython.void:
        label: Int
        for label in range(self.classes):
            self.marks[block * self.classes + label] = self.cursors[label]

    def _cross(self, first: Int, last: Int) -> cython.void:
        """Move the cursors from one position to another of its block."""
        i: Int
        if self.classes > 8:
            for i in range(self.start + first, self.start + last):
                self.cursors[self.samples.labels[position_of(self.ranking[i])]] += 1
            return
        counts: Word = 0  # a byte for each class: counting in a register spares a wait for memory
        one: Word = 1
        for i in range(self.start + first, self.start + last):
            counts += one << 8 * self.samples.labels[position_of(self.ranking[i])]
        for i in range(self.classes):
            self.cursors[i] += counts >> 8 * i & 255

    def _count_cases(self) -> cython.void:
        block: Int
        for block in range((self.size - 1) // self.block + 1):
            self._mark(block)
            self._cross(block * self.block, min((block + 1) * self.block, self.size))

    def _sum_weights(self) -> cython.void:
        """In double precision, so that the order of equal values leaves no trace."""
        label: Int
        block: Int
        i: Int
        for label in range(self.classes):
            self.lower[self.origins[label]] = self.sums[label] = 0
        total: Double = 0
        for block in range((self.size - 1) // self.block + 1):
            self._mark(block)
            for i in range(block * self.block, min((block + 1) * self.block, self.size)):
                sample: Int = position_of(self.ranking[self.start + i])
                label = self.samples.labels[sample]
                weight: Double = self.samples.weights[sample]
                cursor: Int = self.cursors[label] + 1
                below: Double = self.sums[label] + weight
                total += weight
                self.cursors[label], self.sums[label] = cursor, below
                self.lower[cursor], self.low[i + 1] = f32(below), f32(total)
        for label in range(self.classes):
            whole: Single = f32(self.sums[label])
            for i in range(self.origins[label], self.cursors[label] + 1):
                self.upper[i] = f32(whole - self.lower[i])

    def _spread_weights(self) -> cython.void:
        """Where sums are rounded: sum `low`, and lay each class's weights out in its part of `upper`."""
        total: Single = 0
        block: Int
        i: Int
        for block in range((self.size - 1) // self.block + 1):
            self._mark(block)
            for i in range(block * self.block, min((block + 1) * self.block, self.size)):
                sample: Int = position_of(self.ranking[self.start + i])
                label: Int = self.samples.labels[sample]
                weight: Single = f32(self.samples.weights[sample])
                cursor: Int = self.cursors[label] + 1
                self.cursors[label], self.upper[cursor] = cursor, weight
                self.low[i + 1] = total = f32(total + weight)

    def _sum_class(self, label: Int) -> cython.void:
        """Release 8 adds each weight below and subtracts it above, and the two round differently."""
        origin: Int = self.origins[label]
        total: Single = 0
        i: Int
        self.lower[origin] = 0
        for i in range(origin + 1, self.cursors[label] + 1):
            self.lower[i] = total = f32(total + self.upper[i])
        self.upper[origin] = total
        for i in range(origin + 1, self.cursors[label] + 1):
            self.upper[i] = total = f32(total - self.upper[i])

"""The node's cases as entries of a continuous value and a position, where a tree is grown in place.

Each attribute's column is filled in the order of the one before and sorted anew at every node, as release 8 does.
"""

import cython
import numpy as np

from c45py.core.arrays import scratch

if cython.compiled:
    from cython.cimports.c45py.core.entries import make_entry, number_of, sort_key
    from cython.cimports.c45py.core.machine import Double, Doubles, Flag, Int, Ints, Single, Singles, Word, Words, f32
    from cython.cimports.c45py.core.quicksort import Quicksort
    from cython.cimports.c45py.tree.splits.samples import NodeSamples
else:
    from c45py.core.entries import make_entry, number_of, sort_key
    from c45py.core.machine import Double, Doubles, Flag, Int, Ints, Single, Singles, Word, Words, f32
    from c45py.core.quicksort import Quicksort
    from c45py.tree.splits.samples import NodeSamples

# At a large node, the attributes take turns in a few refilled columns, so that memory stays small.
FEWEST_REFILLED = 2
MOST_REFILLED_ENTRIES = 1 << 21
# So many rows are turned into columns at a time, while they are in the cache.
TILE = cython.declare(Int, 128)


@cython.final
@cython.cclass
class Columns:
    def __init__(self, samples: NodeSamples, attributes: Ints, singly: bool) -> None:
        """Attributes that come in no fixed order are fetched `singly`."""
        self.samples, self.attributes = samples, attributes
        self.count: Int = len(attributes)
        self.length: Int = 0
        self.most: Int = min(1, self.count) if singly else self.count
        cases = len(samples.labels) if samples.cases.in_place else 0
        room = min(self.most * cases, max(FEWEST_REFILLED * cases, MOST_REFILLED_ENTRIES))
        self.entries: Words = scratch(room, np.uint64)
        self.values: Singles = scratch(room, np.float32)
        self.quicksort = Quicksort(self.entries, cases)
        self.weight: Singles = scratch(self.count, np.float32)
        self.unknown_count: Ints = scratch(self.count, np.int32)
        self.unknown_weight: Singles = scratch(self.count, np.float32)
        self.unknown_row: Doubles = scratch(len(samples.class_sizes), np.float64)

    def start_of(self, column: Int) -> Int:
        """Where the node's part of a column starts."""
        return column * self.length + self.samples.start

    def fit_to_node(self) -> cython.void:
        """Lay out as many columns to refill as there is room for."""
        self.length = self.samples.stop
        self.count = min(self.most, len(self.entries) // self.length)

    def fetch(self, first: Int, start: Int, stop: Int) -> cython.void:
        """Copy a range's values of the attributes from the `first` continuous one on, reading each row once."""
        count: Int = min(self.count, len(self.attributes) - first)
        column: Int
        position: Int
        while start < stop:
            for column in range(count):
                attribute: Int = self.attributes[first + column]
                for position in range(start, min(start + TILE, stop)):
                    case: Int = number_of(self.samples.cases.entries[position])
                    self.values[column * self.length + position] = self.samples.cases.values[case, attribute]
            start += TILE

    def refill(self, column: Int, previous: Int) -> Single:
        """Fill a column, unknowns first, in the previous one's order (-1: the case order). Returns the known weight."""
        size: Int = self.samples.stop - self.samples.start
        source: Int = self.start_of(previous)
        target: Int = self.start_of(column)
        rounded: Single = 0
        unknowns: Int = 0
        i: Int
        for i in range(size):
            position: Int = number_of(self.entries[source + i]) if previous >= 0 else self.samples.start + i
            key: Word = sort_key(self.values[column * self.length + position])
            self.entries[target + i] = make_entry(key, position)
            unknowns += key == 0
            rounded = f32(rounded + f32(self.samples.weights[position]))
        self.weight[column] = rounded if self.samples.cases.rounds_sums(size) else self.samples.weight
        self.unknown_count[column] = unknowns
        self._set_unknowns_aside(column)
        return f32(self.weight[column] - self.unknown_weight[column])

    def _set_unknowns_aside(self, column: Int) -> cython.void:
        start: Int = self.start_of(column)
        size: Int = self.samples.stop - self.samples.start
        rounding: Flag = self.samples.cases.rounds_sums(size)
        total: Double
        i: Int
        for i in range(self.samples.class_count):
            self.unknown_row[i] = 0
        if self.unknown_count[column]:
            for i in range(start, self.quicksort.gather(start, start + size, 0, False)):
                position: Int = number_of(self.entries[i])
                total = self.unknown_row[self.samples.labels[position]] + self.samples.weights[position]
                self.unknown_row[self.samples.labels[position]] = f32(total) if rounding else total
        total = 0
        for i in range(self.samples.class_count):
            total = f32(total + self.unknown_row[i]) if rounding else total + self.unknown_row[i]
        self.unknown_weight[column] = f32(total)

    def pass_order_on(self, column: Int) -> cython.void:
        """Put the node's range of the case order in this column's order. The column is used up."""
        offset: Int = column * self.length
        i: Int
        for i in range(self.samples.start, self.samples.stop):
            self.entries[offset + i] = self.samples.cases.entries[number_of(self.entries[offset + i])]
        self.samples.cases.replace(self.samples.start, self.samples.stop, self.entries, self.start_of(column))

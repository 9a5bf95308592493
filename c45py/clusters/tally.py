"""The sums and counts from which centres are worked out."""

import cython
import numpy as np

from c45py.core.arrays import DoubleArray, LongArray, SingleArray, view

if cython.compiled:
    from cython.cimports.c45py.core.machine import Double, DoubleTable, Int, Ints, Longs, Single, SingleTable, trunc
else:
    from c45py.core.machine import Double, DoubleTable, Int, Ints, Longs, Single, SingleTable, trunc


@cython.final
@cython.cclass
class ClusterSums:
    """Each cluster's running totals over a table of cases.

    A continuous column has two totals, the sum and the count of its known values. A nominal one has a count
    for each value.
    """

    def __init__(self, table: SingleArray, value_counts: LongArray, k: int) -> None:
        starts = column_starts(value_counts)
        self.totals: DoubleArray = np.zeros((k, starts[len(value_counts)]))
        self.cells: DoubleTable = view(self.totals)
        self.table: SingleTable = view(table)
        self.starts: Longs = view(starts)
        self.value_counts: Longs = view(value_counts)

    def add_all(self, labels: Ints) -> DoubleArray:
        case: Int
        with cython.nogil:
            for case in range(len(labels)):
                self.add(case, labels[case], 1)
        return self.totals

    def add(self, case: Int, cluster: Int, weight: Double) -> cython.void:
        j: Int
        for j in range(len(self.value_counts)):
            value: Single = self.table[case, j]
            if value != value:
                continue
            if self.value_counts[j]:
                self.cells[cluster, self.starts[j] + trunc(value)] += weight
            else:
                self.cells[cluster, self.starts[j]] += weight * value
                self.cells[cluster, self.starts[j] + 1] += weight


def column_starts(value_counts: LongArray) -> LongArray:
    """Where each column's totals start, and lastly where they all end."""
    return np.concatenate([[0], np.where(value_counts, value_counts, 2).cumsum()])

cimport cython

from c45py.core.machine cimport Double, DoubleTable, Int, Longs, SingleTable

@cython.final
cdef class ClusterSums:
    cdef readonly object totals
    cdef DoubleTable cells
    cdef SingleTable table
    cdef Longs starts, value_counts

    cdef void add(self, Int case, Int cluster, Double weight) noexcept nogil

cimport cython

from c45py.core.machine cimport Double, Doubles, Int, Ints, Longs, Single, Words
from c45py.tree.training.partitioner cimport Partitioner

cpdef void rank(Words entries, Int start, Int stop, Double tolerance, Ints ranking) noexcept nogil

@cython.final
cdef class RankingDivider:
    cdef Partitioner partitioner
    cdef Ints rankings, attributes, spare, places
    cdef Longs flags_seen
    cdef Doubles tolerances
    cdef Int length

    cdef void divide(self, Int column) noexcept nogil
    cdef Single _value(self, Int column, Int place) noexcept nogil
    cdef Int _divide_in_two(self, Int offset, Int start, Int stop) noexcept nogil
    cdef void _divide_in_many(self, Int offset, Int start, Int stop, Int branches) noexcept nogil
    cdef void _measure_gaps(self, Int column, Int start, Int stop) noexcept nogil

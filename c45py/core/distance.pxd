cimport cython

from c45py.core.machine cimport Flag, Int, Singles, SingleTable

@cython.final
cdef class Distance:
    cdef SingleTable columns
    cdef Singles mismatch_terms, unknown_terms
    cdef Int size, continuous
    cdef Flag manhattan, holds_unknowns

    cpdef void put(self, Int place, SingleTable points, Int row) noexcept nogil
    cpdef void measure(self, SingleTable points, Int row, Int count, SingleTable out, Int line) noexcept nogil

cimport cython

from c45py.concepts.covering.case_sets cimport CaseSet
from c45py.core.machine cimport ByteTable, Int, Ints, IntTable, Longs, Word, Words, WordTable

@cython.final
cdef class CaseIndex:
    cdef readonly object slots
    cdef dict remembered
    cdef Int case_count
    cdef Ints first, nominal, order, mark_of
    cdef IntTable by_case
    cdef Longs position, mark_position
    cdef WordTable marked
    cdef ByteTable places
    cdef Words selected

    cpdef CaseSet select(self, selector)
    cdef void narrow(self, CaseSet cases, Int start, Int stop) noexcept
    cdef void _toggle_range(self, Int start, Int stop) noexcept
    cdef void _toggle(self, Int start, Int stop) noexcept

cimport cython

from c45py.core.bitsets cimport CaseSet
from c45py.core.case_index cimport CaseIndex
from c45py.core.machine cimport ByteTable, Int, Ints, IntTable, WordTable

@cython.final
cdef class BinnedCases:
    cdef readonly object bins
    cdef dict remembered
    cdef Int case_count
    cdef Ints first, nominal
    cdef IntTable by_case
    cdef CaseIndex index
    cdef ByteTable places
    cdef WordTable selected

    cpdef CaseSet select(self, selector)
    cdef void narrow(self, CaseSet cases, Int start, Int stop) noexcept

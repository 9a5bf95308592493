cimport cython

from c45py.core.machine cimport Int, Single, Singles
from c45py.rules.coverage cimport Coverage

@cython.final
cdef class Screen:
    cdef Coverage coverage
    cdef Singles costs
    cdef readonly Singles bounds
    cdef Single exceptions, per_right, per_wrong, bend, slack, leaving_reach, joining_reach

    cpdef void fit_tangent(self, Int cases, Int covered, Int missed, Single exceptions) noexcept nogil
    cpdef void bound_gains(self, Int size, Single rule_bits, Single length) noexcept nogil
    cdef Int next_above(self, Int start, Single gain) noexcept nogil

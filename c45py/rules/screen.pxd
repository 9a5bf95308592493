cimport cython

from c45py.core.machine cimport Double, Int, Single, Singles
from c45py.rules.coverage cimport Coverage

@cython.final
cdef class Screen:
    cdef Coverage coverage
    cdef Singles costs
    cdef readonly Singles bounds
    cdef Double greatest_cost

    cpdef void bound_gains(self, Int cases, Int covered, Int missed, Int size, Double rule_bits, Double length) noexcept nogil
    cdef void _fill(self, Single per_right, Single per_wrong, Single bend, Single reach, Single credit, Single slack) noexcept nogil

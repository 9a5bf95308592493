cimport cython

from c45py.core.machine cimport Int, Single, Singles
from c45py.rules.selection.toggles cimport Toggles

@cython.final
cdef class ToggleBounds:
    cdef Toggles toggles
    cdef Singles bounds
    cdef Single exceptions, per_right, per_wrong, bend, slack, leaving_reach, joining_reach

    cdef void fit_tangent(self, Int cases, Int covered, Int false_positives, Int missed, Single exceptions) noexcept nogil
    cdef void bound_gains(self, Int size, Single rule_bits, Single length) noexcept nogil
    cdef Int next_reaching(self, Int start, Single gain) noexcept nogil

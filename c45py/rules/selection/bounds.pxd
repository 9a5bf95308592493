cimport cython

from c45py.core.machine cimport Int, Single, Singles
from c45py.rules.selection.toggles cimport Toggles

@cython.final
cdef class ToggleBounds:
    cdef Toggles toggles
    cdef Int cases, class_cases, false_positives, missed, size
    cdef Singles bounds, peaks
    cdef Single dearest, per_right, per_wrong, bend, slack, doubt, leeway
    cdef Single leaving_reach, joining_reach, leaving_credit, joining_credit

    cdef void update(self, Int false_positives, Int missed, Int size, Single exceptions, Single bits) noexcept nogil
    cdef Int next_reaching(self, Int start, Single gain) noexcept nogil
    cdef void tighten(self, Int place, Single gain) noexcept nogil
    cdef void _fit_tangent(self, Single exceptions) noexcept nogil
    cdef inline void _bound(self, Int start, Int stop) noexcept nogil

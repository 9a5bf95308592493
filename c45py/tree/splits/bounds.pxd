cimport cython

from c45py.core.machine cimport Double, Doubles, DoubleTable, Flag, Int, Ints
from c45py.tree.splits.sweep cimport Sweep

@cython.final
cdef class GainBounds:
    cdef Sweep sweep
    cdef Doubles products, logarithms, estimates, class_terms, side_terms
    cdef DoubleTable probes
    cdef Ints shortlist, shifts, cursors
    cdef Int listed, shortest, filled_for, filled_from
    cdef Flag tabulated, all_filled, drifts_by_case
    cdef Double ceiling, noise, drift

    cdef void select(self, Int first, Int last, Double ceiling) noexcept nogil
    cdef void _bound_noise(self) noexcept nogil
    cdef inline Double _x_lg_x(self, Double x) noexcept nogil
    cdef void _search(self, Int first, Int last, Int left, Int right, Int free) noexcept nogil
    cdef void _probe(self, Int position, Int probe) noexcept nogil
    cdef Double _lower_bound(self, Int left, Int right, Int cases) noexcept nogil
    cdef void _scan(self, Int first, Int last) noexcept nogil
    cdef void _fill_terms(self, Int first, Int last) noexcept nogil
    cdef inline Int _step(self, Int position) noexcept nogil

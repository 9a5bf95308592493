cimport cython

from c45py.core.machine cimport Double, Doubles, Flag, Int, Single, Singles, SingleTable

cdef Double EPSILON, ROUNDING
cdef Single NONE

@cython.final
cdef class Contingency:
    cdef SingleTable cells
    cdef Singles totals
    cdef Doubles logarithms
    cdef Int branches, classes
    cdef Single weight, known, known_share, base
    cdef Flag by_gain, shows_cells

    cdef inline Double x_lg_x(self, Single x) noexcept nogil
    cdef Single information(self, Int row) noexcept nogil
    cdef Single gain(self, Int min_cases) noexcept nogil
    cdef Single gain_from(self, Single remaining, Int sizeable) noexcept nogil
    cdef Single split(self) noexcept nogil
    cdef Single split_from(self, Single total, Single terms) noexcept nogil
    cdef Single worth(self, Single split, Single gain, Single floor) noexcept nogil

cimport cython

from c45py.core.machine cimport Double, Doubles, Flag, Int, Ints, Single, Singles, SingleTable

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

    cdef void set_shape(self, Int branches, Int classes) noexcept nogil
    cdef void set_weights(self, Single weight, Single unknown, Single known_share) noexcept nogil
    cdef void set_row(self, Int row, Singles weights, Ints places, Single total) noexcept nogil
    cdef void take_rows(self, Ints starts, Int offset, Int stride, Ints counts, Doubles sums, Flag counted) noexcept nogil
    cdef void add_rows(self, Int x, Int y, Int target) noexcept nogil
    cdef void copy_row(self, Int source, Int target) noexcept nogil
    cdef void set_base_from_row(self, Int row) noexcept nogil
    cdef void set_base_from_branches(self) noexcept nogil
    cdef inline Double x_lg_x(self, Single x) noexcept nogil
    cdef Single information(self, Int row) noexcept nogil
    cdef Single gain(self, Int min_cases) noexcept nogil
    cdef Single gain_from(self, Single remaining, Int sizeable) noexcept nogil
    cdef Single split_info(self) noexcept nogil
    cdef Single split_info_from(self, Single total, Single terms) noexcept nogil
    cdef Single gain_ratio(self, Single split_info, Single gain, Single floor) noexcept nogil

cimport cython

from c45py.core.machine cimport Double, Doubles, DoubleTable, Flag, Int, Single, Singles, SingleTable
from c45py.tree.splits.contingency cimport Contingency

@cython.final
cdef class Mergers:
    cdef Contingency table
    cdef Singles information
    cdef Doubles term
    cdef SingleTable pair_information
    cdef DoubleTable pair_term
    cdef Double all_information, all_split_info, gain_noise, split_info_noise
    cdef Int best_x, best_y
    cdef Single best_gain, best_split_info, best_ratio, half_gain
    cdef Flag forced

    cdef void begin(self) noexcept nogil
    cdef void follow(self, Int x, Int y) noexcept nogil
    cdef void _measure(self, Int x, Int others) noexcept nogil
    cdef void find_best(self, Single half_gain, Int min_cases) noexcept nogil
    cdef void _sum_groups(self) noexcept nogil
    cdef inline Flag _may_win(self, Int x, Int y) noexcept nogil
    cdef void _try(self, Int x, Int y) noexcept nogil

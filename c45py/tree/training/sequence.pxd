cimport cython

from c45py.core.machine cimport Double, Doubles, Flag, Int, Ints, Single, Singles, SingleTable, Words, WordTable
from c45py.model.nodes cimport Nodes

cpdef Flag sums_are_rounded(Int cases) noexcept nogil

@cython.final
cdef class Sequence:
    cdef SingleTable values
    cdef Ints labels, class_sizes
    cdef Singles weights, rounded_weights
    cdef WordTable unknown
    cdef Words entries
    cdef Int size
    cdef Flag order_matters
    cdef Doubles class_weights

    cdef Single weigh(self, Int start, Int stop, Flag whole) noexcept nogil
    cdef Single tally(self, Int start, Int stop, Flag whole, Flag all_ones) noexcept nogil
    cdef Int heaviest_class(self, Int favourite) noexcept nogil
    cdef void describe(self, Nodes nodes, Int node, Single weight, Int label) noexcept nogil

cimport cython

from c45py.core.machine cimport Double, Doubles, Flag, Int, Ints, Single, Singles, SingleTable, Words, WordTable
from c45py.model.nodes cimport Nodes

cpdef Flag sums_are_rounded(Int cases) noexcept nogil

@cython.final
cdef class CaseOrder:
    cdef SingleTable values
    cdef Ints labels, class_sizes
    cdef Singles weights, rounded_weights
    cdef WordTable unknown
    cdef Words entries
    cdef Int size
    cdef Flag order_matters
    cdef Doubles class_weights

    cdef Single weigh(self, Int start, Int stop, Flag all_known) noexcept nogil
    cdef Single tally(self, Int start, Int stop, Flag all_known, Flag unit_weights) noexcept nogil
    cdef Int heaviest_class(self, Int favourite) noexcept nogil
    cdef void describe(self, Nodes nodes, Int node, Single weight, Int label) noexcept nogil
    cdef void multiply_weights(self, Int start, Int stop, Single share) noexcept nogil
    cdef void divide_weights(self, Int start, Int stop, Single share) noexcept nogil
    cdef void key_unknowns(self, Int start, Int stop, Int attribute) noexcept nogil
    cdef void replace(self, Int start, Int stop, Words source, Int first) noexcept nogil

cimport cython

from c45py.core.machine cimport Double, Doubles, Flag, Int, Ints, Single, Singles, SingleTable, Words, WordTable
from c45py.model.nodes cimport Nodes

cdef Int MOST_EXACT

@cython.final
cdef class CaseOrder:
    cdef SingleTable values
    cdef Ints labels, class_sizes
    cdef Singles rounded_weights
    cdef WordTable unknown
    cdef Words entries
    cdef Int size
    cdef Flag in_place, order_matters
    cdef Doubles weights, class_weights

    cdef Flag rounds_sums(self, Int cases) noexcept nogil
    cdef Double weight_at(self, Int position) noexcept nogil
    cdef Single weigh(self, Int start, Int stop, Flag counted) noexcept nogil
    cdef Single weigh_keyed(self, Int start, Int stop, Flag known) noexcept nogil
    cdef Single tally(self, Int start, Int stop, Flag counted, Flag unit_weights) noexcept nogil
    cdef Int heaviest_class(self, Int favourite) noexcept nogil
    cdef void describe(self, Nodes nodes, Int node, Single weight, Int label) noexcept nogil
    cdef void multiply_weights(self, Int start, Int stop, Double share) noexcept nogil
    cdef void divide_weights(self, Int start, Int stop, Double share) noexcept nogil
    cdef void multiply_copies(self, Int start, Int stop, Double share) noexcept nogil
    cdef void key_unknowns(self, Int start, Int stop, Int attribute) noexcept nogil
    cdef void replace(self, Int start, Int stop, Words source, Int first) noexcept nogil

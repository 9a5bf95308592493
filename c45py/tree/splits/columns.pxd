cimport cython

from c45py.core.quicksort cimport Quicksort
from c45py.core.machine cimport Doubles, Int, Ints, Single, Singles, Words
from c45py.tree.splits.samples cimport NodeSamples

@cython.final
cdef class Columns:
    cdef NodeSamples samples
    cdef Words entries
    cdef Int length, count, most
    cdef Quicksort quicksort
    cdef Ints attributes, unknown_count
    cdef Singles values, weight, unknown_weight
    cdef Doubles unknown_row

    cdef Int start_of(self, Int column) noexcept nogil
    cdef void fit_to_node(self) noexcept nogil
    cdef void fetch(self, Int first, Int start, Int stop) noexcept nogil
    cdef Single refill(self, Int column, Int previous) noexcept nogil
    cdef void _set_unknowns_aside(self, Int column) noexcept nogil
    cdef void pass_order_on(self, Int column) noexcept nogil

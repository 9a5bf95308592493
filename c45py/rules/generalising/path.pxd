cimport cython

from c45py.core.case_index cimport CaseIndex
from c45py.core.machine cimport Bytes, Int, Ints, Longs, Singles, WordTable

@cython.final
cdef class RulePath:
    cdef Int length, width, summary_width
    cdef Ints nodes, rows, looser, own_row
    cdef Bytes made
    cdef WordTable failing, summary, touched
    cdef Ints parent, depth, kind, attribute, branch
    cdef Singles cut
    cdef Longs span_starts
    cdef CaseIndex index

    cdef void move_to(self, Int leaf) noexcept nogil
    cdef Int _looser_than(self, Int step) noexcept nogil
    cdef void _make(self, Int row, Int node) noexcept nogil

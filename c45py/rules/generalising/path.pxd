cimport cython

from c45py.core.machine cimport Bytes, Int, Ints, IntTable, Longs, Singles, WordTable

@cython.final
cdef class Path:
    cdef Int length, width, summary_width
    cdef Ints nodes, rows, looser, own_row
    cdef Bytes made
    cdef WordTable failing, summary, touched
    cdef Ints parent, depth, kind, attribute, branch, row_of, prefix_lengths
    cdef Singles cut
    cdef Longs span_starts
    cdef IntTable sorted_cases, ends, nearest_prefix
    cdef WordTable prefixes

    cdef void move_to(self, Int leaf) noexcept nogil
    cdef Int _looser_than(self, Int step) noexcept nogil
    cdef void _make(self, Int row, Int node) noexcept nogil
    cdef void _flip_span(self, Int row, Int attribute, Int span) noexcept nogil
    cdef void _flip_cases(self, Int row, Int attribute, Int one_end, Int other_end) noexcept nogil

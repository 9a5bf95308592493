cimport cython

from c45py.core.machine cimport Int, Ints, IntTable, Longs, Singles, WordTable

@cython.final
cdef class Path:
    cdef Int length, width, summary_width
    cdef Ints nodes, looser
    cdef WordTable failing, summary
    cdef Ints parent, depth, kind, attribute, branch, row_of, prefix_lengths
    cdef Singles cut
    cdef Longs span_starts
    cdef IntTable sorted_cases, ends, nearest_prefix
    cdef WordTable prefixes

    cdef void move_to(self, Int leaf) noexcept nogil
    cdef Int _looser_than(self, Int step) noexcept nogil
    cdef void _load(self, Int step) noexcept nogil
    cdef void _flip_span(self, Int step, Int row, Int span) noexcept nogil
    cdef void _flip_cases(self, Int step, Int row, Int one_end, Int other_end) noexcept nogil

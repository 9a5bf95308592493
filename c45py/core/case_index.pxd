cimport cython

from c45py.core.machine cimport Int, Ints, Longs, WordTable

@cython.final
cdef class CaseIndex:
    cdef Int width
    cdef Ints cases
    cdef Longs ends, lengths, nearest
    cdef WordTable prefixes

    cdef void toggle(self, WordTable sets, Int row, Int first, Int second) noexcept nogil
    cdef inline void _toggle_cases(self, WordTable sets, Int row, Int one_end, Int other_end) noexcept nogil

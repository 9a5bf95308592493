cimport cython

from c45py.core.machine cimport Flag, Int, Longs, Word, Words

@cython.final
cdef class SkipIndex:
    cdef Words entries
    cdef Longs least, greatest
    cdef Int leaves

    cdef void refresh(self, Int start, Int stop) noexcept nogil
    cdef Int skip_above(self, Int start, Int stop, Word key) noexcept nogil
    cdef Int skip_below(self, Int start, Int stop, Word key) noexcept nogil
    cdef inline Int _skip(self, Int start, Int stop, Int key, Flag above) noexcept nogil
    cdef inline Flag _is_skipped(self, Int node, Int key, Flag above) noexcept nogil

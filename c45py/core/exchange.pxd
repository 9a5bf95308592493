cimport cython

from c45py.core.machine cimport Flag, Int, Longs, Word, Words

@cython.final
cdef class Exchanger:
    cdef Words entries
    cdef Longs unsorted
    cdef Int unsorted_count, part_start, part_stop, below_stop, above_start

    cpdef Int gather(self, Int start, Int stop, Word key) noexcept nogil
    cpdef void sort(self, Int start, Int stop) noexcept nogil
    cdef void begin_sort(self, Int start, Int stop) noexcept nogil
    cdef Flag next_part(self, Int least, Int most) noexcept nogil
    cdef inline void _partition(self, Int start, Int stop) noexcept nogil
    cdef inline void _keep(self, Int start, Int stop) noexcept nogil

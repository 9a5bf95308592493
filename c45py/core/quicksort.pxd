cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Longs, Word, Words
from c45py.core.skips cimport SkipIndex

@cython.final
cdef class Quicksort:
    cdef Words entries, held
    cdef SkipIndex index
    cdef Ints places, keys, plans
    cdef Longs unsorted
    cdef Int unsorted_count, part_start, part_stop, below_stop, above_start
    cdef Int equal_count, streak, indexed_start, indexed_stop

    cpdef Int gather(self, Int start, Int stop, Word key, Flag indexed) noexcept nogil
    cpdef void sort(self, Int start, Int stop) noexcept nogil
    cdef void begin_sort(self, Int start, Int stop) noexcept nogil
    cdef Flag next_part(self, Int least, Int most) noexcept nogil
    cdef inline Int _find(self, Int start, Int stop, Word key) noexcept nogil
    cdef Int _find_by_index(self, Int start, Int stop, Word key) noexcept nogil
    cdef inline void _partition(self, Int start, Int stop, Flag indexed) noexcept nogil
    cdef void _move_equals_back(self, Int stop, Word key) noexcept nogil
    cdef void _move_equals_back_by_index(self, Int start, Int stop, Word key) noexcept nogil
    cdef void _divide_long(self, Int start, Int stop) noexcept nogil
    cdef inline void _keep(self, Int start, Int stop) noexcept nogil
    cdef inline void _sort_few(self, Int start, Int count) noexcept nogil
    cdef Int _make_plan(self, Int start, Int count) noexcept nogil
    cdef void _sort_plainly(self, Int start, Int stop) noexcept nogil

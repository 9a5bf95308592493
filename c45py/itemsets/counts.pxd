cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Word, Words

@cython.final
cdef class Counts:
    cdef Words keys, slots
    cdef Word slot_count

    cdef Word key_of(self, Ints cells, Int row) noexcept nogil
    cdef void expect(self, Word key) noexcept nogil
    cdef Int _home(self, Word key) noexcept nogil
    cdef Int count_of(self, Word key) noexcept nogil
    cdef Int _slot(self, Word key) noexcept nogil
    cdef Flag _add(self, Ints cells) noexcept

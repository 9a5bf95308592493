cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Single, Singles, Text, Word, Words

@cython.final
cdef class Lexicon:
    cdef Text text
    cdef Ints slots, starts, statuses
    cdef Words keys
    cdef Singles values
    cdef Int count, shift, status
    cdef Single value

    cdef Flag recall(self, Int column, Int start, Int stop) noexcept nogil
    cdef inline Word _word(self, Int at, Int stop) noexcept nogil
    cdef inline Word _mixed(self, Word code, Word word) noexcept nogil
    cdef Int remember(self, Int column, Int start, Int stop) except -1
    cdef void _place(self, Int entry) noexcept
    cdef Int _make_slots(self, Int bits) except -1

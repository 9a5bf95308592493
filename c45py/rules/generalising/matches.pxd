cimport cython

from c45py.core.machine cimport Bytes, Int, Ints, Longs, Word, Words, WordTable
from c45py.rules.generalising.known cimport KnownCounts
from c45py.rules.generalising.path cimport RulePath

@cython.final
cdef class Matches:
    cdef RulePath path
    cdef KnownCounts known
    cdef WordTable classes
    cdef Int label, matched, errors, live_count, binding_count, last_idle, watched_count
    cdef Bytes live, is_watched
    cdef Ints binding, looser, tighter, watched, watched_rows, found, unknown, group_starts
    cdef Longs barred, barred_errors
    cdef Words once, twice, group_words, near, own, own_errors
    cdef Word padding

    cdef void start(self, Int label) noexcept nogil
    cdef void drop(self, Int step) noexcept nogil
    cdef Int write_cover(self, Ints places, Words words, Int start) noexcept nogil
    cdef void _watch(self, Int step) noexcept nogil
    cdef void _unwatch(self, Int step) noexcept nogil
    cdef void _skip_to_idle(self) noexcept nogil
    cdef void _summarise(self) noexcept nogil
    cdef void _count(self, Int dropped) noexcept nogil
    cdef Int _recall(self) noexcept nogil
    cdef inline void _bar(self, Int step, Int cases, Int errors) noexcept nogil
    cdef Int _list_words(self, Int row, Int dropped) noexcept nogil
    cdef Int _sift(self, Int count, Int dropped) noexcept nogil
    cdef void _pass_others(self, Int step, Int count, Int dropped) noexcept nogil
    cdef void _charge(self, Int step, Int count) noexcept nogil

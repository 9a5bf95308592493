cimport cython

from c45py.core.machine cimport Bytes, Flag, Int, Ints, Longs, Word, Words, WordTable

@cython.final
cdef class Coverage:
    cdef Longs starts, sharer_starts, found
    cdef Ints places, sharers, right, wrong, changed
    cdef Words words, sharer_words, positives
    cdef WordTable planes
    cdef Bytes chosen, heights, is_changed
    cdef Int true_positives, false_positives, changed_count

    cpdef void choose(self, Bytes chosen) noexcept nogil
    cpdef void toggle(self, Int rule) noexcept nogil
    cdef Int take_changed(self) noexcept nogil
    cdef inline void _note_change(self, Int rule) noexcept nogil
    cdef inline void _step(self, Int place, Word cases, Flag down) noexcept nogil
    cdef inline Word _crowded(self, Int place) noexcept nogil
    cdef inline void _tell_sharers(self, Int place, Int rule, Word bare, Word single, Int change) noexcept nogil
    cdef inline void _credit(self, Int rule, Int place, Word cases, Int change) noexcept nogil

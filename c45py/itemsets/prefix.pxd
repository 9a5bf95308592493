cimport cython

from c45py.core.machine cimport Bytes, Double, Flag, Int, Ints, Word, Words

cdef Int NONE, PARENT, STEP, END_COUNT, ENTRY_SIZE

@cython.final
cdef class PrefixStack:
    cdef object search
    cdef Flag closed, maximal, cut_short, absorbed
    cdef Int max_length, deepest, length, required, written, size, limit, closed_count
    cdef readonly Int longest
    cdef readonly Double found
    cdef Ints steps, entries, log
    cdef Bytes on_path
    cdef Words closed_sets

    cdef Flag enter(self, Int item, Word tally) noexcept nogil
    cdef void expect(self, Word tally) noexcept nogil
    cdef void add_optional(self, Int item) noexcept nogil
    cdef void _push(self, Int step) noexcept nogil
    cdef void back_to(self, Int length) noexcept nogil
    cdef Int record(self, Word tally) except -1 nogil
    cdef Flag is_within(self, Int entry) noexcept nogil
    cdef Flag _is_absorbed(self, Word tally) noexcept nogil
    cdef Double _itemsets_of_prefix(self) noexcept nogil
    cdef Int _remember(self, Word tally, Int entry) except -1 nogil
    cdef void _file(self, Word closed_set) noexcept nogil

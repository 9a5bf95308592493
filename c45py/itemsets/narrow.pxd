cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Word, Words, WordTable
from c45py.itemsets.prefix cimport PrefixStack

cdef Int WIDTH

@cython.final
cdef class NarrowSearch:
    cdef PrefixStack prefix
    cdef Word field, floor
    cdef Ints items, slots
    cdef Words masks, weights, known
    cdef WordTable tallies
    cdef Int known_count

    cdef Int reserve(self, Int rows) except -1 nogil
    cdef Int add_known(self, Word mask) except -1 nogil
    cdef Int _reserve_known(self, Int more) except -1 nogil
    cdef Int search(self, Int rows, Int item_count) except -1 nogil
    cdef Int _branch(self, Int depth, Int start, Int stop, Word tail, Word held, Int known_start) except -1 nogil
    cdef Int _visit(self, Int depth, Int start, Int stop, Int bit, Word tail, Word held, Int known_start) except -1 nogil
    cdef Int _rarest(self, Int depth, Word tail) noexcept nogil
    cdef Int _select(self, Int start, Int stop, Int bit) noexcept nogil
    cdef Word _tally(self, Int start, Int stop, Int bit) noexcept nogil
    cdef Int _merge(self, Int start, Int stop, Word keep) noexcept nogil
    cdef Flag _is_known(self, Int known_start, Word items) noexcept nogil

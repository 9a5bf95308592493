cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Singles, WordTable
from c45py.rules.selection.coverage cimport Coverage

@cython.final
cdef class Toggles:
    cdef Coverage coverage
    cdef Singles costs, right, wrong, sign, cost
    cdef Ints busy, stored, place_of, ranked, rank_of, next_cost
    cdef WordTable idle
    cdef Int busy_count, stored_count

    cdef void update(self) noexcept nogil
    cdef Int next_idle(self, Flag chosen, Int rank) noexcept nogil
    cdef inline void _mark_idle(self, Int rule, Flag chosen, Flag idle) noexcept nogil
    cdef inline void _store(self, Int rule, Int place) noexcept nogil

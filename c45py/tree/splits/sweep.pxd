cimport cython

from c45py.core.machine cimport Doubles, Flag, Int, Ints, Single, Singles
from c45py.tree.splits.samples cimport NodeSamples

@cython.final
cdef class Sweep:
    cdef NodeSamples samples
    cdef Int attribute, start, size, classes, block, position, counted_for
    cdef Ints ranking, origins, cursors, marks
    cdef Singles lower, upper, low
    cdef Doubles sums

    cdef Flag begin(self, Int attribute, Int start, Int size) noexcept nogil
    cdef void seek(self, Int position) noexcept nogil
    cdef Single value(self, Int position) noexcept nogil
    cdef Int count_candidates(self, Int first, Int last) noexcept nogil
    cdef inline void _mark(self, Int block) noexcept nogil
    cdef inline void _cross(self, Int first, Int last) noexcept nogil
    cdef void _count_cases(self) noexcept nogil
    cdef void _sum_weights(self) noexcept nogil
    cdef void _spread_weights(self) noexcept nogil
    cdef void _sum_class(self, Int label) noexcept nogil

cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Single, Singles
from c45py.tree.training.sequence cimport Sequence

@cython.final
cdef class Roster:
    cdef Sequence sequence
    cdef Int start, stop, class_count, calls
    cdef Single weight
    cdef Flag whole, keeps_absent_classes
    cdef Ints labels, class_sizes, renumbered
    cdef Singles weights

    cdef void call(self, Int start, Int stop, Flag whole, Single weight) noexcept nogil

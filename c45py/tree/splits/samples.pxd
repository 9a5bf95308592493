cimport cython

from c45py.core.machine cimport Doubles, Flag, Int, Ints, Single
from c45py.tree.training.order cimport CaseOrder

@cython.final
cdef class NodeSamples:
    cdef CaseOrder cases
    cdef Int start, stop, class_count, loads
    cdef Single weight
    cdef Flag unit_weights, whole_weights, keeps_absent_classes
    cdef Ints labels, class_sizes, renumbered
    cdef Doubles weights

    cdef void load(self, Int start, Int stop, Flag unit_weights, Single weight) noexcept nogil

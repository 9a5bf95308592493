cimport cython

from c45py.core.machine cimport Doubles, Int, Ints, Single, Singles, Words
from c45py.core.pessimism cimport PessimisticError
from c45py.model.nodes cimport Nodes
from c45py.tree.training.order cimport CaseOrder
from c45py.tree.training.partitioner cimport Partitioner

@cython.final
cdef class SubtreeRaiser:
    cdef CaseOrder cases
    cdef Nodes nodes
    cdef Partitioner partitioner
    cdef PessimisticError pessimism
    cdef Singles estimates
    cdef Words links
    cdef Doubles added
    cdef Ints last_added, subtree, batch, reached, moving

    cdef Single estimate_as_leaf(self, Single weight, Single errors) noexcept nogil
    cdef Single estimate_by_partitioning(self, Int parent, Int child) noexcept nogil
    cdef Single estimate_by_adding(self, Int parent, Int child, Int own_start, Int own_stop) noexcept nogil
    cdef void _add_cases(self, Int child, Int start, Int stop) noexcept nogil
    cdef Single _estimate_with_added(self, Int leaf) noexcept nogil
    cdef Single _estimate_tally(self, Single weight) noexcept nogil

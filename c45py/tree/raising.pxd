cimport cython

from c45py.core.machine cimport Doubles, Int, Ints, IntTable, Single, Singles
from c45py.core.pessimism cimport Pessimist
from c45py.model.nodes cimport Nodes
from c45py.tree.training.sequence cimport Sequence
from c45py.tree.training.walk cimport Walk

@cython.final
cdef class Raiser:
    cdef Sequence sequence
    cdef Nodes nodes
    cdef Walk walk
    cdef Pessimist pessimist
    cdef Singles estimates
    cdef IntTable added
    cdef Ints added_count, subtree, batch, reached, moving

    cdef Single estimate_as_leaf(self, Single weight, Single errors) noexcept nogil
    cdef Single estimate_by_walking(self, Int parent, Int child) noexcept nogil
    cdef Single estimate_by_adding(self, Int parent, Int child, Int own_start, Int own_stop) noexcept nogil
    cdef void _add_cases(self, Int child, Int start, Int stop) noexcept nogil
    cdef Single _estimate_with_added(self, Int leaf) noexcept nogil
    cdef Single _estimate_tally(self, Single weight) noexcept nogil

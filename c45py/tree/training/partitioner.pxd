cimport cython

from c45py.core.quicksort cimport Quicksort
from c45py.core.machine cimport Double, Doubles, Flag, Int, Ints, Single, Singles, Words
from c45py.model.nodes cimport Nodes
from c45py.tree.training.order cimport CaseOrder

@cython.final
cdef class Partitioner:
    cdef CaseOrder cases
    cdef Nodes nodes
    cdef Quicksort quicksort
    cdef Ints node, start, stop, unit_weights, unknown_stop, branch, branch_stop, indexed, waiting_floor, taken, block
    cdef Singles known
    cdef Ints sizes, waiting, moved
    cdef Int waiting_count, most_scans, spread_start, spread_stop, spread_branches, copied
    cdef Words spare
    cdef Doubles share, spare_weights

    cpdef void enter(self, Int level, Int node, Int start, Int stop, Flag unit_weights) noexcept nogil
    cdef Single tally(self, Int level) noexcept nogil
    cdef void apply_test(self, Int level) noexcept nogil
    cdef void retrace_test(self, Int level) noexcept nogil
    cdef void weigh_known(self, Int level, Flag needs_shares) noexcept nogil
    cdef void subtract_unknowns(self, Int level, Single weight) noexcept nogil
    cdef Flag has_unknowns(self, Int level) noexcept nogil
    cdef Flag halve(self, Int level) noexcept nogil
    cdef void restart(self, Int level) noexcept nogil
    cdef Flag next_branch(self, Int level, Flag needs_share) noexcept nogil
    cdef void _set_share(self, Int level, Double weight) noexcept nogil
    cdef void _count_tags(self, Int start, Int stop, Int branches) noexcept nogil
    cdef void _queue_branches(self, Int level) noexcept nogil
    cdef void _spread(self, Int start, Int stop, Int branches, Int last_tag) noexcept nogil
    cdef void _put_back(self, Int start, Int stop, Int first) noexcept nogil
    cdef void _leave_branch(self, Int level) noexcept nogil

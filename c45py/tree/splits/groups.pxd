cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Single
from c45py.tree.splits.contingency cimport Contingency
from c45py.tree.splits.mergers cimport Mergers
from c45py.tree.splits.best cimport BestSplits

@cython.final
cdef class GroupSearch:
    cdef Contingency table
    cdef BestSplits splits
    cdef Mergers mergers
    cdef Ints group_of
    cdef Int listed
    cdef Single gain, split_info, gain_ratio

    cdef void search(self, Int attribute, Ints values, Int value_count, Int min_cases) noexcept nogil
    cdef void _evaluate(self, Int min_cases) noexcept nogil
    cdef void _form_groups(self) noexcept nogil
    cdef Flag _merge_single_classes(self) noexcept nogil
    cdef Flag _is_all(self, Int group, Int label) noexcept nogil
    cdef void _merge_pairs(self, Int attribute, Ints values, Int min_cases) noexcept nogil
    cdef void _merge(self, Int x, Int y) noexcept nogil
    cdef void _trace_values(self, Int attribute) noexcept with gil
    cdef void _trace_groups(self, Flag final, Int rows) noexcept with gil
    cdef void _trace_merger(self, Int attribute, Ints values, Int x, Int y) noexcept with gil

cimport cython

from c45py.core.machine cimport Double, Doubles, Flag, Int, Ints, Single
from c45py.tree.splits.columns cimport Columns
from c45py.tree.splits.contingency cimport Contingency
from c45py.tree.splits.best cimport BestSplits
from c45py.tree.splits.bounds cimport GainBounds
from c45py.tree.splits.sweep cimport Sweep

@cython.final
cdef class ThresholdSplitter:
    cdef Columns columns
    cdef BestSplits splits
    cdef Contingency table
    cdef Sweep sweep
    cdef GainBounds bounds
    cdef Ints column_of
    cdef Doubles tolerances
    cdef Int class_count, ranking_length, first, last, best
    cdef Single cost, best_gain
    cdef Flag release8, cautious, copies_unknowns

    cdef void evaluate(self, Int attribute, Int min_cases) noexcept nogil
    cdef void _weigh_unknowns(self, Int attribute, Int start, Int size) noexcept nogil
    cdef void _begin_table(self, Int column) noexcept nogil
    cdef void _narrow(self, Single least, Single most) noexcept nogil
    cdef void _try_shortlist(self, Int min_cases) noexcept nogil
    cdef void _try_all(self, Int min_cases) noexcept nogil
    cdef Single _try(self, Int position, Int min_cases) noexcept nogil
    cdef void _fill_table(self, Int position) noexcept nogil
    cdef Single _midpoint(self, Int position) noexcept nogil
    cdef void _trace_cut(self, Int position, Single gain) noexcept with gil

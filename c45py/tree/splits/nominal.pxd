cimport cython

from c45py.core.machine cimport Doubles, Flag, Int, Ints, Single, Words
from c45py.tree.splits.columns cimport Columns
from c45py.tree.splits.contingency cimport Contingency
from c45py.tree.splits.groups cimport GroupSearch
from c45py.tree.splits.best cimport BestSplits
from c45py.tree.splits.samples cimport NodeSamples

@cython.final
cdef class NominalSplitter:
    cdef NodeSamples samples
    cdef Columns columns
    cdef BestSplits splits
    cdef Contingency table
    cdef GroupSearch groups
    cdef Ints attributes, roles, value_counts, offsets, values, counts
    cdef Doubles sums
    cdef Words seen
    cdef Int stride
    cdef Flag release8
    cdef Single range_weight

    cdef Int evaluate(self, Int first, Int last, Int column, Int min_cases) noexcept nogil
    cdef void _tabulate(self, Int first, Int last, Int column) noexcept nogil
    cdef inline Int _cell(self, Int case, Int listed) noexcept nogil
    cdef inline Int _position(self, Int step, Int column) noexcept nogil
    cdef Int _list_values(self, Int attribute) noexcept nogil
    cdef void _fill_table(self, Int attribute, Int offset) noexcept nogil
    cdef void _trace(self, Int attribute, bint evaluated) noexcept with gil

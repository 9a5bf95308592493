cimport cython

from c45py.core.machine cimport Doubles, Flag, Int, Ints, Single, Words
from c45py.tree.splits.columns cimport Columns
from c45py.tree.splits.contingency cimport Contingency
from c45py.tree.splits.groups cimport GroupSearch
from c45py.tree.splits.ratings cimport Ratings
from c45py.tree.splits.roster cimport Roster

@cython.final
cdef class NominalRater:
    cdef Roster roster
    cdef Columns columns
    cdef Ratings ratings
    cdef Contingency table
    cdef GroupSearch groups
    cdef Ints attributes, roles, value_counts, offsets, values, counts
    cdef Doubles sums
    cdef Words seen
    cdef Int stride
    cdef Flag release8
    cdef Single stretch_weight

    cdef Int rate(self, Int first, Int last, Int column, Int min_cases) noexcept nogil
    cdef void _tabulate(self, Int first, Int last, Int column) noexcept nogil
    cdef inline Int _cell(self, Int case, Int listed) noexcept nogil
    cdef inline Int _slot(self, Int position, Int column) noexcept nogil
    cdef Int _list_values(self, Int attribute) noexcept nogil
    cdef void _fill_table(self, Int attribute, Int offset) noexcept nogil
    cdef void _set_base(self) noexcept nogil
    cdef void _trace(self, Int attribute, bint rated) noexcept with gil

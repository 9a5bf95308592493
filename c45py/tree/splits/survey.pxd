cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Single
from c45py.tree.splits.columns cimport Columns
from c45py.tree.splits.crew cimport Crew
from c45py.tree.splits.hand cimport Hand
from c45py.tree.splits.ratings cimport Ratings
from c45py.tree.splits.roster cimport Roster

@cython.final
cdef class Survey:
    cdef Roster roster
    cdef Columns columns
    cdef Ratings ratings
    cdef readonly Crew crew
    cdef Hand hand
    cdef readonly list other_hands
    cdef Ints roles, column_of, averaged, tested, nominals
    cdef readonly Int min_cases
    cdef Int threads
    cdef Flag sharing, min_cases_may_fall
    cdef Single worth

    cdef Int best_attribute(self) noexcept nogil
    cdef void divide_rankings(self, Int level) noexcept nogil
    cdef void _rate_attributes(self) noexcept nogil
    cdef void _rate_nominals(self, Int first, Int last, Int column) noexcept nogil
    cdef void _rate_thresholds(self, Int attribute, Int previous) noexcept nogil
    cdef void _fetch(self, Int first) noexcept nogil
    cdef void _sort(self, Int start, Int stop) noexcept nogil
    cdef void _assign(self, Int kind, Int a, Int b, Int c, Int d) noexcept nogil
    cdef Single _average_gain(self) noexcept nogil
    cdef void _trace_thresholds(self, Int attribute) noexcept with gil
    cdef void _trace_rating(self, Int attribute, Flag enough_known) noexcept with gil
    cdef void _trace_average(self, Single gain) noexcept with gil

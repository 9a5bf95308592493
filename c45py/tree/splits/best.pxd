cimport cython

from c45py.core.machine cimport Int, Ints, Single, Singles

@cython.final
cdef class BestSplits:
    cdef Singles gain, split_info, midpoint
    cdef Ints branches, groupings, groupings_start
    cdef Int verbosity
    cdef readonly list trace

    cdef void clear(self) noexcept nogil
    cdef void record(self, Int attribute, Single gain, Single split_info, Single midpoint) noexcept nogil
    cdef void start_groups(self, Int attribute, Int groups, Int any_absent) noexcept nogil
    cdef void put_in_group(self, Int attribute, Int value, Int group) noexcept nogil

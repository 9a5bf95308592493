cimport cython

from c45py.core.machine cimport Int, Ints, Singles

@cython.final
cdef class Ratings:
    cdef Singles gain, split, midpoint
    cdef Ints branches, groupings, groupings_start
    cdef Int verbosity
    cdef readonly list trace

cimport cython

from c45py.core.machine cimport Int, Ints, Single, Text

@cython.final
cdef class Records:
    cdef object content
    cdef Text block
    cdef Int block_start
    cdef Ints value_counts
    cdef readonly Int at, end, attribute, branches
    cdef Int class_count
    cdef tuple attributes

    cpdef Int short(self) except -1
    cpdef Single figure(self, bint finite=*) except? -1
    cpdef Int label(self) except -1
    cpdef void test(self, Int kind)
    cpdef void groups(self, Ints branch_of, Int start)
    cdef void _read_block(self, Int size)
    cdef inline Int _advance(self, Int size) except -1

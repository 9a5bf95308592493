cimport cython

from c45py.core.machine cimport Double, Doubles, Int, Single, Text

@cython.final
cdef class Decimals:
    cdef Text text
    cdef Doubles powers
    cdef Int mark, point
    cdef Double digits
    cdef Single value

    cdef Int read(self, Int start) noexcept nogil
    cdef inline Int _digits(self, Int at, Int mark) noexcept nogil
    cdef Int _finish(self, Int start, Int at, Int places, Int minus) noexcept nogil

cimport cython

from c45py.core.machine cimport Double, Doubles, Int, Text

@cython.final
cdef class Decimals:
    cdef Text text
    cdef Doubles powers
    cdef Int mark, point, length, count
    cdef Double number

    cdef Int read(self, Int start) noexcept nogil
    cdef inline Int _piece(self, Int at, Int mark) noexcept nogil
    cdef inline Int _places(self, Int end) noexcept nogil
    cdef Int _finish(self, Int start, Int at, Double digits, Int minus) noexcept nogil

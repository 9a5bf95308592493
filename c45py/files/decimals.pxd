cimport cython

from c45py.core.machine cimport Double, Doubles, Int, Single, Text

@cython.final
cdef class Decimals:
    cdef Text text
    cdef Doubles powers
    cdef Int mark
    cdef Double digits
    cdef Single value

    cdef Int read(self, Int start) noexcept nogil
    cdef inline Int _append_digits(self, Int at) noexcept nogil
    cdef Int _finish(self, Int start, Int at, Int places, Double sign) noexcept nogil

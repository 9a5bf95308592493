cimport cython

from c45py.core.machine cimport Bytes, Double, Doubles, Int, Longs, Text

@cython.final
cdef class TextBuffer:
    cdef Text pieces
    cdef Longs starts
    cdef Doubles powers
    cdef Bytes text
    cdef Int size

    cdef bytes take(self)
    cdef Int width(self, Int piece) noexcept
    cdef void put(self, Int piece)
    cdef void repeat(self, Int piece, Int times)
    cdef void put_bytes(self, bytes text)
    cdef void put_tenths(self, Double figure)
    cdef void put_general(self, Double figure)
    cdef inline void _reserve(self, Int room)
    cdef inline void _put_decimal(self, Int units, Int decimals)

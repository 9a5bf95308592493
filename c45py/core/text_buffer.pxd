cimport cython

from c45py.core.machine cimport Bytes, Double, Int, Longs, Text

@cython.final
cdef class Pieces:
    cdef Text text
    cdef Longs starts

    cdef Int width(self, Int piece) noexcept nogil

# A method that returns an Int returns 0, or -1 if it runs out of memory.
@cython.final
cdef class TextBuffer:
    cdef Bytes text
    cdef Longs powers
    cdef Int size

    cdef Int put(self, Pieces pieces, Int piece) except -1 nogil
    cdef Int put_again(self, Int start, Int stop) except -1 nogil
    cdef Int repeat(self, Pieces pieces, Int piece, Int times) except -1 nogil
    cdef Int put_decimal(self, Int units, Int decimals, Int fewest, Int width) except -1 nogil
    cdef void put_bytes(self, bytes text)
    cdef void put_tenths(self, Double figure)
    cdef void put_general(self, Double figure)
    cdef inline Int _copy(self, Text source, Int start, Int stop) except -1 nogil
    cdef inline Int _reserve(self, Int room) except -1 nogil
    cdef Int _grow(self, Int room) except -1 with gil

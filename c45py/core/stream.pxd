cimport cython

from c45py.core.machine cimport Double, Int, Longs

@cython.final
cdef class RandomStream:
    cdef Longs recent
    cdef Int oldest

    cpdef Double draw(self) noexcept nogil

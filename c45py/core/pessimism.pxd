cimport cython

from c45py.core.machine cimport Double, Single

@cython.final
cdef class PessimisticError:
    cdef Double log_confidence
    cdef Double deviate_squared

    cpdef Single extra_errors(self, Single weight, Single errors) noexcept nogil

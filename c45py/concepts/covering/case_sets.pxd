cimport cython

from c45py.core.machine cimport Flag, Int, Words

@cython.final
cdef class CaseSet:
    cdef Words words

    cpdef Int count_common(self, CaseSet other)
    cpdef Flag meets(self, CaseSet other)
    cpdef Flag within(self, CaseSet other)
    cpdef Int next_from(self, Int case)
    cdef Flag holds(self, Int case) noexcept

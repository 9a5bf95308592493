cimport cython

from c45py.core.machine cimport Flag, Int, Ints, Word, Words

@cython.final
cdef class CaseSet:
    cdef Words words

    cpdef Int count_common(self, CaseSet other)
    cpdef Flag meets(self, CaseSet other)
    cpdef Flag within(self, CaseSet other)
    cdef CaseSet _combined(self, CaseSet other, Word invert_other, Word invert_rest)
    cdef Int list_into(self, Ints members) noexcept
    cdef Int first(self) noexcept
    cdef Flag holds(self, Int case) noexcept

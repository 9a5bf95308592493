# A float32 as the 32 bits that a saved model holds. singles.py has the same names.

from libc.string cimport memcpy

from c45py.core.machine cimport Int, Single

cdef inline Int bits_of(Single figure) noexcept nogil:
    cdef unsigned int bits
    memcpy(&bits, &figure, sizeof(bits))
    return bits

cdef inline Single single_of(unsigned int bits) noexcept nogil:
    cdef Single figure
    memcpy(&figure, &bits, sizeof(bits))
    return figure

# entries.py, as compiled kernels see it.

from libc.string cimport memcpy

from c45py.core.machine cimport Int, Single, Word

cdef inline Word make_entry(Word key, Int number) noexcept nogil:
    return key << 32 | <Word>number

cdef inline Word key_of(Word entry) noexcept nogil:
    return entry >> 32

cdef inline Int number_of(Word entry) noexcept nogil:
    return <unsigned int>entry

cdef inline Word sort_key(Single value) noexcept nogil:
    cdef int bits
    memcpy(&bits, &value, 4)
    return <unsigned int>(bits ^ (bits >> 31 | <int>0x80000000U)) if value == value else 0

cdef inline Single key_value(Word key) noexcept nogil:
    cdef int bits = <int>key ^ (~<int>key >> 31 | <int>0x80000000U)
    cdef Single value
    memcpy(&value, &bits, 4)
    return value

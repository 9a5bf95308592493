# The machine's types and instructions, as compiled kernels see them. machine.py has the same names.

from libc.math cimport exp, fabs, floor, isnan, log, sqrt

ctypedef Py_ssize_t Int
ctypedef unsigned long long Word
ctypedef float Single
ctypedef double Double
ctypedef bint Flag

ctypedef const unsigned char[::1] Text
ctypedef unsigned char[::1] Bytes
ctypedef unsigned short[::1] Shorts
ctypedef int[::1] Ints
ctypedef long long[::1] Longs
ctypedef unsigned long long[::1] Words
ctypedef float[::1] Singles
ctypedef double[::1] Doubles

ctypedef unsigned char[:, ::1] ByteTable
ctypedef int[:, ::1] IntTable
ctypedef long long[:, ::1] LongTable
ctypedef unsigned long long[:, ::1] WordTable
ctypedef float[:, ::1] SingleTable
ctypedef double[:, ::1] DoubleTable

cdef extern from * nogil:
    int count_ones "__builtin_popcountll" (Word)
    void __builtin_prefetch(const void *)
    int trailing_zeros "__builtin_ctzll" (Word)

cdef inline Single f32(Double x) noexcept nogil:
    return <Single>x

cdef inline Int trunc(Double x) noexcept nogil:
    return <Int>x

cdef packed struct LooseWord:
    Word bits

cdef extern from * nogil:
    const bint IS_BIG_ENDIAN "(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)"
    Word __builtin_bswap64(Word)

cdef inline void put_word(Bytes text, Int at, Word word) noexcept nogil:
    cdef LooseWord* place = <LooseWord*>(&text[at + 7] - 7)  # a checked build checks the last byte
    place.bits = __builtin_bswap64(word) if IS_BIG_ENDIAN else word

cdef inline Word get_word(Text text, Int at) noexcept nogil:
    cdef const unsigned char* b = &text[at + 7] - 7  # compilers make one load of this, in any byte order
    return (
        <Word>b[0] | <Word>b[1] << 8 | <Word>b[2] << 16 | <Word>b[3] << 24
        | <Word>b[4] << 32 | <Word>b[5] << 40 | <Word>b[6] << 48 | <Word>b[7] << 56
    )

cdef inline void prefetch(SingleTable table, Int row, Int column) noexcept nogil:
    __builtin_prefetch(&table[row, column])

cdef inline void prefetch_word(Words words, Int at) noexcept nogil:
    __builtin_prefetch(&words[at])

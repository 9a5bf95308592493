# The fields of a ranking's items, as compiled kernels see them. ranks.py has the same names.
from c45py.core.machine cimport Int

cdef inline Int make_rank(Int position, Int flags) noexcept nogil:
    return position << 2 | flags

cdef inline Int make_flags(Int differs, Int is_candidate) noexcept nogil:
    return is_candidate << 1 | differs

cdef inline Int position_of(Int rank) noexcept nogil:
    return rank >> 2

cdef inline Int flags_of(Int rank) noexcept nogil:
    return rank & 3

cdef inline Int differs(Int rank) noexcept nogil:
    return rank & 1

cdef inline Int is_candidate(Int rank) noexcept nogil:
    return rank >> 1 & 1

from c45py.core.machine cimport Double, Int, Single

cpdef Single exception_bits(Int cases, Int covered, Int false_positives, Int false_negatives) noexcept nogil
cdef Single _choice_bits(Int count, Int chosen, Double expected) noexcept nogil

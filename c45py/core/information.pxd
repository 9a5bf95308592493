from c45py.core.machine cimport Double

cpdef Double lg(Double x) noexcept nogil
